"""The line above a dialog's buttons, which says that there is more to see and scrolls to it."""

from functools import partial

from textual.widget import Widget

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import bold
from passgo.tui.widgets.window import shape_of


def lines_in_sight(part: Widget) -> int:
    """How many lines of what it scrolls are shown, clear of anything docked over them."""
    docked = sum(child.outer_size.height for child in part.children if child.styles.is_docked)
    return part.scrollable_content_region.height - docked


class Pager(CanvasWidget):
    """On a small window it takes the place of scroll bars, which are too thin for a thumb."""

    paper = "bar"

    def __init__(self, box: Widget) -> None:
        super().__init__(id="pager")
        self._box = box

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())

    def scrollable(self, way: int) -> list[Widget]:
        """The parts of the dialog that have more above (-1) or below (1)."""
        return [
            part
            for part in self._box.walk_children(Widget, with_self=True)
            if part.allow_vertical_scroll
            and (part.scroll_y > 0 if way < 0 else part.scroll_y < part.max_scroll_y)
            and part.region
        ]

    def scroll_lines(self, lines: int) -> None:
        for part in self.scrollable(lines):
            part.scroll_relative(y=lines, animate=False, immediate=True)

    def turn_page(self, way: int) -> None:
        for part in self.scrollable(way):
            lines = max(1, lines_in_sight(part) - 1)
            part.scroll_relative(y=way * lines, animate=False, immediate=True)

    def paint(self, canvas: Canvas) -> None:
        if not shape_of(self).small:
            return
        halves = canvas.area.split_vertical(canvas.width // 2)
        for way, half, words in zip((-1, 1), halves, ("▲ more above", "▼ more below"), strict=True):
            if self.scrollable(way):
                canvas.centre(half, canvas.height - 1, bold(words, "gold"))
                canvas.on_click(half, partial(self.turn_page, way))
