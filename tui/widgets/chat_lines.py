"""How chat is written: a line, the latest lines, and the mark of those that are unread."""

from collections.abc import Callable, Iterable, Sequence

from textual.geometry import Region

from passgo.net.protocol import messages as wire
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Span, bold, cells, clip, muted, wrap

_COUNT_IN_WORDS_FROM = 50  # columns


def chat_line(line: wire.Line) -> list[Span]:
    """Speech is in quotes, so that it cannot pass for the game's own words."""
    if line.kind == "notice":
        return [Span(line.text, "gold")]
    if line.earlier:
        return [muted(f"Last game, {line.name}: “{line.text}”")]
    colour = "muted" if line.seat is None else seat_colour(line.seat)
    return [bold(f"{line.name}: ", colour), Span(f"“{line.text}”", colour)]


def paint_unread(
    canvas: Canvas, area: Region, unread: Sequence[wire.Line], open_chat: Callable[[], object]
) -> None:
    """How many lines are unread, and as much of the latest as fits."""
    count = f"{len(unread)} unread" if area.width >= _COUNT_IN_WORDS_FROM else len(unread)
    mark = [Span(f" / {count} ", fill="gold", bold=True), Span(" ")]
    canvas.write(area.x, area.y, [*mark, *clip(chat_line(unread[-1]), area.width - cells(mark))])
    canvas.on_click(area, open_chat)


class UnreadBar(CanvasWidget):
    DEFAULT_CSS = "UnreadBar { dock: top; height: 1; }"
    paper = "bar"

    def __init__(
        self, unread: Callable[[], Sequence[wire.Line]], open_chat: Callable[[], object]
    ) -> None:
        super().__init__()
        self._unread, self._open_chat = unread, open_chat

    def on_mount(self) -> None:
        self._holder = self.screen.add_class("with-unread")

    def on_unmount(self) -> None:
        self._holder.remove_class("with-unread")

    def paint(self, canvas: Canvas) -> None:
        if unread := self._unread():
            paint_unread(canvas, canvas.area.shrink((0, 1, 0, 1)), unread, self._open_chat)


class ChatLog(CanvasWidget):
    """The latest lines, with the newest at the foot."""

    def __init__(self, paper: str = "page") -> None:
        super().__init__()
        self.paper = paper
        self._lines: list[wire.Line] = []
        self._back = 0  # rows below those shown

    def show(self, lines: Iterable[wire.Line]) -> None:
        self._lines = list(lines)
        self.redraw()

    def scroll_rows(self, rows: int) -> None:
        self._back = max(0, self._back - rows)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(1)

    def paint(self, canvas: Canvas) -> None:
        rows = rows_of(self._lines[-canvas.height - self._back :], canvas.width)
        self._back = max(0, min(self._back, len(rows) - canvas.height))
        rows = rows[: len(rows) - self._back][-canvas.height :]
        for y, row in enumerate(rows, canvas.height - len(rows)):
            canvas.write(1, y, row)


def rows_of(lines: Iterable[wire.Line], width: int) -> list[list[Span]]:
    return [row for line in lines for row in wrap(chat_line(line), max(1, width - 2))]
