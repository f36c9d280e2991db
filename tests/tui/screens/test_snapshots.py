"""Each screen as text. After changing one: `pytest -n0 --snapshot-update` on this file."""

import random
import re

import pytest

from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup
from passgo.net.server.access import Identity
from tests.tui.screens.harness import (
    ANN,
    BOT,
    OPEN,
    at_title,
    guest,
    invited,
    new_local_host,
    setup_of,
    ssh_line,
)

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 30)], ids=["80x24", "120x30"])
CROWD = (ANN, SeatSetup("bot", "田中さん"), SeatSetup("bot", "Wolfeschlegelste"), BOT, BOT, BOT)


@pytest.fixture(autouse=True)
def fixed_words(monkeypatch):
    """Invites, rejoin codes, games' ids and a lobby's dice are drawn at random."""
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)
    monkeypatch.setattr("secrets.choice", random.Random(1).choice)


@SIZES
async def test_the_title_and_where_it_leads(size, snapshot):
    async with new_local_host() as local_host:
        await local_host.open(setup_of(*CROWD))
    async with at_title(size) as ann:
        await ann.sees("round 1")
        assert ann.text() == snapshot(name="title")
        for key, name in zip(
            "nhcj?s", ["new", "host", "continue", "join", "how", "settings"], strict=True
        ):
            await ann.press(key)
            assert re.sub(r"\d\d:\d\d", "12:00", ann.text()) == snapshot(name=name)
            await ann.press("escape")


@SIZES
async def test_a_guests_way_in_and_out(size, snapshot, server):
    server.lines = lambda word: [ssh_line(word)]
    game = await server.open(setup_of(*CROWD, OPEN, OPEN), seed=1)
    async with (
        await server.connect(Identity(table=game, owner=True)) as ann,
        guest(server, invited(server, game), size) as bo,
    ):
        await bo.sees("Your name")
        await bo.type("Bo")
        assert bo.text() == snapshot(name="arrival")
        await bo.press("enter")
        await ann.say("Cy is on the way")
        await bo.sees("on the way")
        await bo.settle()
        assert bo.text() == snapshot(name="waiting")
        await bo.press("o")
        assert bo.text() == snapshot(name="menu")
        await bo.press("q")
        assert bo.text() == snapshot(name="leaving")


@SIZES
async def test_the_lobby(size, snapshot, server):
    async with (
        await server.connect(Identity(lobby=True)) as ann,
        guest(server, Identity(lobby=True), size) as bo,
    ):
        await ann.request(wire.Open(setup_of(*CROWD, OPEN)))
        await bo.sees("1 seat open")
        await bo.settle()
        assert bo.text() == snapshot


@pytest.mark.parametrize("seed", [1, 2])
async def test_random_keys_clicks_and_resizes_never_crash_a_guests_screens(seed, server):
    """As a guest, since the local user's screens could open a port to the network."""
    keys = [*"acensiotpl/?5[", *["enter"] * 3, "escape", "tab", "backspace", "space"]
    keys += ["up", "down", "left", "right"] * 2
    dice, seen = random.Random(seed), set()
    async with guest(server, Identity(lobby=True)) as bo:
        for _ in range(40):
            bo.send(*dice.choices(keys, k=3))
            await bo.settle()
            if dice.random() < 0.1:
                await bo.resize(dice.randint(1, 60), dice.randint(1, 20))
                await bo.resize(dice.randint(44, 140), dice.randint(18, 45))
            elif dice.random() < 0.2:
                await bo.click((bo.app.size.width // 2, dice.randrange(bo.app.size.height)))
            seen.add(type(bo.app.screen))
        assert bo.app.crash is None
        assert len(seen) >= 3
