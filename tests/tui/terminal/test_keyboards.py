"""The real game, from a terminal's bytes: other layouts and scripts, stray output, and noise."""

import asyncio
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest

from passgo.net.client.client import Client
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.app import PassgoApp
from passgo.tui.settings import Settings
from passgo.tui.terminal import input_decoder
from tests.tui.terminal.fakes import PIECES, FakeTerminal, emulate
from tests.waiting import eventually

MIXED_SCRIPTS = "می\u200cخواهم 👩\u200d💻 你好\u3000世界"


@dataclass
class Keyboard:
    terminal: FakeTerminal
    client: Client
    app: PassgoApp
    running: asyncio.Task

    async def type(self, keys: str, *, until: str) -> None:
        self.terminal.send(keys.encode())
        await self.terminal.shows(until)


@pytest.fixture
def playing(tmp_path):
    """Ann and Bo share a keyboard. Ann's first roll takes her to Baltic Avenue."""

    @asynccontextmanager
    async def playing():
        scenario = tmp_path / "start.toml"
        scenario.write_text('players = ["Ann", "Bo"]\ndice = [1, 2]')
        setup = Setup(seats=(SeatSetup("here"),) * 2, pace="instant")
        async with Server() as server:
            game = await server.open(setup, seed=1, scenario=scenario)
            async with await server.connect(Identity(table=game, owner=True)) as client:
                terminal = FakeTerminal(size=(80, 24))
                app = PassgoApp(client, settings=Settings(pace="instant"))
                running = asyncio.create_task(app.run_remotely(terminal))
                await terminal.shows("Roll")
                try:
                    yield Keyboard(terminal, client, app, running)
                finally:
                    terminal.send(b"")
                    await running

    return playing


@pytest.mark.parametrize("b", ["и", "Β", "ｂ"])
async def test_a_key_is_known_by_its_place_in_another_layout(playing, b):
    async with playing() as ann:
        await ann.type("\n", until="Buy $60")
        ann.terminal.send(b.encode())
        await eventually(lambda: ann.client.view.players[0].cash == 1440)


async def test_a_script_with_no_known_layout_is_named_as_the_cause(playing):
    async with playing() as ann:
        await ann.type("ก", until="Latin letters")


@pytest.mark.parametrize("typed", ["４２", "\x1b[200~٤٢\x1b[201~"])
async def test_an_amount_may_be_typed_in_any_digits(playing, typed):
    async with playing() as ann:
        await ann.type(" ", until="Buy $60")
        await ann.type("a", until="No bid yet")
        await ann.type(f"n{typed}\r", until="bids $42")


@pytest.mark.parametrize("form", ["{}", "\x1b[200~{}\x1b[201~"], ids=["typed", "pasted"])
async def test_chat_keeps_other_scripts_with_their_joiners_and_wide_spaces(playing, form):
    async with playing() as ann:
        ann.terminal.send(f"/и{form.format(MIXED_SCRIPTS)}\r".encode())
        await eventually(lambda: ann.client.lines)
        assert ann.client.lines[-1].text == f"и{MIXED_SCRIPTS}"


async def test_the_terminals_cursor_is_in_the_field_where_an_input_method_draws(playing):
    def text_before_cursor():
        screen = emulate(ann.terminal.output)
        return screen.display[screen.cursor.y][: screen.cursor.x].rstrip()

    async with playing() as ann:
        ann.terminal.send(b"/")
        await eventually(lambda: text_before_cursor().endswith("Say"), text_before_cursor)
        ann.terminal.send(b"hello\x1b[D\x1b[D")
        await eventually(lambda: text_before_cursor().endswith("hel"), text_before_cursor)


async def test_ctrl_l_redraws_after_stray_output(playing):
    async with playing() as ann:
        await ann.type("?", until="Esc")
        ann.terminal.write(b"\x1b[2J\x1b[5;9r\x1b[Hbroadcast message")
        ann.terminal.send(b"\x0c")
        await eventually(lambda: ann.terminal.output.count(b"\x1b[2J") == 2)
        await ann.terminal.shows("Esc")
        screen = emulate(ann.terminal.output)
        assert "broadcast" not in screen.display[0] and screen.margins is None


@pytest.mark.parametrize("seed", range(2))
async def test_no_bytes_crash_or_wedge_a_screen(playing, monkeypatch, seed):
    monkeypatch.setattr(input_decoder, "EVENT_BURST", 10_000)
    chance = random.Random(seed)
    clicks = [b"\x1b[<0;%d;%dM\x1b[<0;%d;%dm" % ((x, x // 4) * 2) for x in range(0, 400, 7)]
    keys = [bytes([byte]) for byte in range(256) if byte not in b"qQ\x03\x11\x0c"]  # none leaves
    noise = [b"".join(chance.choices([*PIECES * 4, *clicks, *keys], k=8)) for _ in range(40)]
    async with playing() as ann:
        ann.terminal.send(*noise, b"\x1b[201~\x0c")
        await eventually(lambda: b"\x1b[2J" in ann.terminal.output or ann.running.done())
        assert ann.app.is_running and not ann.client.closed
