"""Apps that share one process. With test_input_decoder.py, this covers textual_internals.py."""

import ast
import asyncio
import gc
import io
import re
import signal
import sys
import weakref
import webbrowser
from contextvars import ContextVar
from pathlib import Path

import pytest
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

import passgo.tui
from passgo.engine.errors import PassgoError
from passgo.tui.terminal import driver, gc_tuning
from passgo.tui.terminal.app import TerminalApp
from passgo.tui.terminal.driver import ENTER, LEAVE
from tests.tui.terminal.fakes import Echo, FakeTerminal, running
from tests.waiting import eventually


async def painted(node):
    done = asyncio.Event()
    node.call_after_refresh(done.set)
    await done.wait()


async def test_each_guest_gets_their_own_colours_whatever_the_host_has(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    basic, indexed, direct = map(FakeTerminal, ["xterm", "xterm-256color", "xterm-direct"])
    async with running(basic), running(indexed), running(direct):
        assert b"38;" not in basic.output and re.search(rb"[\[;]33[;m]", basic.output)
        assert b"38;5;208" in indexed.output and b"38;2;" not in indexed.output
        assert b"38;2;255;128;0" in direct.output


async def test_a_setting_overrules_the_terminal_and_repaints():
    terminal = FakeTerminal("xterm")
    async with running(terminal) as app:
        app.use_colours("truecolor")
        await eventually(lambda: b"38;2;255;128;0" in terminal.output)


async def test_a_departed_guests_app_is_freed():
    terminal = FakeTerminal()
    async with running(terminal) as app:
        terminal.send(b"\x1b[1;5A")
        await terminal.shows("key ctrl+up")
    departed = weakref.ref(app)
    del app
    await eventually(lambda: gc.collect() is None or departed() is None)


async def test_departed_apps_do_not_pile_up_between_rare_collections(monkeypatch):
    monkeypatch.setattr(gc_tuning, "APPS_PER_COLLECTION", 2)
    departed = []
    for _ in range(6):
        async with running(FakeTerminal()) as app:
            departed.append(weakref.ref(app))
    assert departed[0]() is None


async def test_full_collections_are_made_rare():
    async with running(FakeTerminal()) as app:
        await eventually(lambda: gc.get_threshold()[2] == 1000 and gc.get_freeze_count())
        assert not app.PAUSE_GC_ON_SCROLL


async def test_the_loop_is_left_without_eager_tasks():
    asyncio.get_running_loop().set_task_factory(
        lambda loop, job, **options: asyncio.Task(job, loop=loop, **options)
    )
    async with running(FakeTerminal()):
        assert asyncio.get_running_loop().get_task_factory() is None


async def test_guests_leave_the_processs_streams_and_signals_alone():
    def process_state():
        return sys.stdout, sys.stderr, [signal.getsignal(n) for n in signal.Signals]

    before = process_state()
    first, second = FakeTerminal(), FakeTerminal()
    async with running(first) as app, running(second):
        assert process_state() == before
        first.send(b"q")
        await eventually(lambda: not app.is_running)
    assert process_state() == before


async def test_an_app_inherits_no_context_and_its_keys_come_from_itself():
    callers = ContextVar("callers", default="")
    callers.set("something of the host's")
    seen = []

    class Spy(TerminalApp):
        def on_key(self, event):
            seen.append((callers.get(), event._sender))
            self.exit()

    app, terminal = Spy(), FakeTerminal()
    terminal.send(b"a")
    await app.run_remotely(terminal)
    assert seen == [("", app)]


async def test_a_crash_ends_one_app_with_a_sentence_and_restores_its_terminal(capfd, caplog):
    unlucky, other = FakeTerminal(), FakeTerminal()
    async with running(other):
        unlucky.send(b"x")
        with pytest.raises(PassgoError, match="The screen failed"):
            await Echo().run_remotely(unlucky)
        other.send(b"a")
        await other.shows("key a")
    assert unlucky.output.endswith(LEAVE.encode())
    assert "RuntimeError" in caplog.text
    assert capfd.readouterr() == ("", "")


async def test_an_app_that_fails_as_it_starts_still_restores_the_terminal():
    class Broken(Echo):
        def compose(self):
            raise RuntimeError

    terminal = FakeTerminal()
    with pytest.raises(PassgoError):
        await Broken().run_remotely(terminal)
    assert terminal.output.endswith(LEAVE.encode())


def test_nothing_that_a_guest_runs_can_exit_or_block_the_process():
    folder = Path(passgo.tui.__file__).parent
    sources = [path for path in folder.rglob("*.py") if path.parent.name != "cli"]
    calls = {
        f"{path.name}: {ast.unparse(node.func)}"
        for path in sources
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("sys.exit", "exit", "SystemExit", "time.sleep", "input")
    }
    assert sources and not calls


async def test_keys_that_arrive_together_act_in_order(monkeypatch):
    monkeypatch.setattr(driver, "HANDLING_SECONDS", 600)  # or a slow machine would time out

    class Form(TerminalApp[str]):
        def compose(self):
            yield Input()

        def on_input_submitted(self, event):
            self.exit(event.value)

    terminal = FakeTerminal()
    terminal.send(b"Bx\x7fo\x1b[D\x1b[DJim\r")
    assert await Form().run_remotely(terminal) == "JimBo"


async def test_only_the_cells_that_changed_are_sent_and_no_wide_character_is_split():
    class Row(Widget):
        parts = ("unchanged ", "猫猫", " a tail")

        def render_line(self, y):
            return Strip([Segment(part, Style(color="red")) for part in self.parts])

    class OneRow(TerminalApp):
        def compose(self):
            yield row

    row, terminal = Row(), FakeTerminal(size=(40, 1))
    task = asyncio.create_task(OneRow().run_remotely(terminal))
    await terminal.shows("unchanged 猫猫 a tail")
    await painted(row)
    sent = len(terminal.output)
    row.parts = ("unchanged ", "犬猫", " b tail")
    row.refresh(Region(11, 0, 5, 1))
    await terminal.shows("unchanged 犬猫 b tail")
    assert re.sub(r"\x1b.*?[mH]", "", terminal.output[sent:].decode()) == "犬猫 b"
    terminal.send(b"")
    await task


async def test_a_lone_escape_reaches_the_app():
    terminal = FakeTerminal()
    async with running(terminal):
        terminal.send(b"\x1b")
        await terminal.shows("key escape")


async def test_the_window_follows_a_resize_up_to_300_by_100():
    terminal = FakeTerminal(size=(0, 0))
    async with running(terminal) as app:
        assert app.size == (80, 24)
        terminal.size = (2000, 2000)
        terminal.resized.set()
        await eventually(lambda: app.screen.size == (300, 100))


async def test_only_clicks_and_pastes_are_asked_for_and_every_mode_is_undone():
    terminal = FakeTerminal()
    terminal.send(b"q")
    assert await Echo().run_remotely(terminal) == "goodbye"
    modes = re.findall(r"\x1b\[\?(\d+)([hl])", terminal.output.decode())
    assert {mode for mode, _ in modes} == {"1049", "25", "7", "1000", "1006", "2004"}
    assert len(modes) == len(set(modes)) == 12
    assert terminal.output.startswith(ENTER.encode())


async def test_frames_are_dropped_for_a_guest_who_is_behind_and_made_up_for_after():
    terminal = FakeTerminal()
    async with running(terminal) as app:
        terminal.flowing.clear()
        sent = len(terminal.output)
        terminal.send(b"a", b"b")
        await eventually(lambda: app.keys == ["a", "b"])
        await painted(app)
        assert len(terminal.output) == sent
        terminal.flowing.set()
        await terminal.shows("key b")


async def test_a_guest_cannot_reach_the_hosts_browser_disk_or_job_control(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    terminal = FakeTerminal()
    async with running(terminal) as app:
        terminal.send(b"\x10", b"a")  # Ctrl-P would open the palette, which takes screenshots
        await terminal.shows("key a")
        app.open_url("file:///")
        picture = io.BytesIO(b"picture")
        app.deliver_binary(picture, save_directory=tmp_path, save_filename="picture")
        assert not app._driver.can_suspend
    assert picture.closed and not (tmp_path / "picture").exists()
    assert not opened
