"""A canvas's changes go straight to the terminal, which must then show what a repaint would."""

import asyncio
import random
import re
from contextlib import asynccontextmanager

import pytest
from textual.screen import ModalScreen
from textual.widgets import Static

from passgo.tui.terminal.app import TerminalApp
from passgo.tui.theme.app import ThemedApp
from passgo.tui.widgets.canvas import CanvasWidget
from passgo.tui.widgets.text import Span
from tests.tui.terminal.fakes import FakeTerminal, emulate
from tests.tui.terminal.test_app import painted


class Sign(CanvasWidget):
    lines = ("ready",)
    renders = 0

    def paint(self, canvas):
        for y, line in enumerate(self.lines):
            canvas.write(0, y, line)

    def render_lines(self, crop):
        self.renders += 1
        return super().render_lines(crop)

    def show(self, *lines):
        self.lines = lines
        self.redraw()


class Signs(ThemedApp, TerminalApp):
    CSS = """
    Screen { layers: below above; }
    Sign { layer: below; width: 16; height: 3; margin-left: 2; }
    Static { layer: above; offset: 6 1; width: 5; height: 1; }
    """

    def __init__(self, terminal, **theme):
        super().__init__()
        self.apply_theme(**theme)
        self.terminal, self.signs = terminal, (Sign(), Sign())

    def compose(self):
        yield from self.signs

    async def shown(self):
        for node in (*self.signs, self.screen):
            await painted(node)
        screen = emulate(self.terminal.output)
        return [[screen.buffer[y][x][:3] for x in range(20)] for y in range(6)]

    async def text(self):
        return ["".join(cell[0] for cell in row).strip() for row in await self.shown()]


@asynccontextmanager
async def signs(**theme):
    app = Signs(terminal := FakeTerminal("xterm-direct"), **theme)
    task = asyncio.create_task(app.run_remotely(terminal))
    try:
        await terminal.shows("ready")
        await app.shown()
        with app._context():
            yield app
    finally:
        terminal.send(b"")
        await task


async def test_only_changed_cells_are_sent_in_one_frame_and_without_the_compositor():
    async with signs() as app:
        renders, frames = [sign.renders for sign in app.signs], []
        app.terminal.write = frames.append
        app.signs[0].show("reedy")
        app.signs[1].show("ready", "go")
        await app.shown()
        assert [re.sub(rb"\x1b.*?[mH]", b"", frame) for frame in frames] == [b"ego"]
        assert [sign.renders for sign in app.signs] == renders


@pytest.mark.parametrize("ascii_only", [False, True])
async def test_after_any_changes_the_terminal_shows_what_a_repaint_would(ascii_only):
    rng = random.Random(1)

    def line():
        words = rng.choices(["a", "bc", "猫", "★", "─", "        "], k=rng.randrange(9))
        return [Span(word, "gold", rng.choice(["page", "tile"])) for word in words]

    def looks(rows):  # the colour of a blank's ink is never sent
        return [[(text, text.strip() and ink, paper) for text, ink, paper in row] for row in rows]

    async with signs(ascii_only=ascii_only) as app:
        for _ in range(12):
            for sign in rng.choices(app.signs, k=3):  # so some change twice in a frame
                sign.show(line(), line(), line())
            direct = await app.shown()
            app.terminal.output = b""
            app.refresh()
            assert looks(direct) == looks(await app.shown())


async def test_what_is_in_front_of_a_canvas_is_not_drawn_over():
    async with signs() as app:
        await app.mount(Static("toast"))
        await app.shown()
        app.signs[0].show("", "0123456789ab")
        assert (await app.text())[1] == "0123toast9ab"


async def test_a_canvas_behind_another_screen_is_drawn_only_once_that_has_gone():
    class Cover(ModalScreen):
        DEFAULT_CSS = "Cover { background: black; }"

    async with signs() as app:
        await app.push_screen(Cover())
        await app.shown()
        app.signs[0].show("later")
        assert "later" not in await app.text()
        await app.pop_screen()
        await app.terminal.shows("later")
