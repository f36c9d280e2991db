"""A row of tabs. It is one canvas, since a widget for each tab makes a dialog slow to open."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from textual.geometry import Region, Size

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span, bold, cells, plain, spans
from passgo.tui.widgets.window import shape_of


class TabBar(CanvasWidget):
    """Numbered tabs, on as many lines as they need. It takes no keys; `choose` gets a click."""

    DEFAULT_CSS = read_styles(__file__)
    paper = "bar"

    def __init__(self, choose: Callable[[int], object], before: Line = "", hint: str = "") -> None:
        super().__init__()
        self._choose, self._before, self.hint = choose, before, hint
        self._labels: Mapping[int, Line] = {}
        self._chosen = 0

    def show_labels(self, labels: Mapping[int, Line], chosen: int) -> None:
        before = self._rows(self.size.width)
        self._labels, self._chosen = labels, chosen
        if self._rows(self.size.width) != before:
            self.refresh(layout=True)
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._rows(width) + (not self._is_upright and not shape_of(self).short)

    def paint(self, canvas: Canvas) -> None:
        rows = self._rows(canvas.width)
        for y in range(1, rows, 2) if self._is_upright else range(rows, canvas.height):
            canvas.write(0, y, Span("━" * canvas.width, "rule"))
        canvas.write(0, 0, self._before)
        end = 0
        for number, area in self._places(canvas.width):
            label = self._labels[number]
            if number == self._chosen:  # the brackets show only where the fill cannot
                edges = [Span(edge, "gold", "gold") for edge in "[]"]
                line = [edges[0], Span(plain(label), fill="gold", bold=True), edges[1]]
            else:
                line = [Span(" "), *spans(label)]
            canvas.write(area.x, area.y, line)
            canvas.on_click(area, partial(self._choose, number))
            end = area.right if area.y == 0 else canvas.width
        if end + cells(self.hint) <= canvas.width:
            canvas.write(canvas.width - cells(self.hint), 0, bold(self.hint, "gold"))

    @property
    def _is_upright(self) -> bool:
        return self.is_attached and shape_of(self).upright

    def _rows(self, width: int) -> int:
        return max((area.bottom for _, area in self._places(width)), default=1)

    def _places(self, width: int) -> Iterator[tuple[int, Region]]:
        x, y, pitch = cells(self._before), 0, 1 + self._is_upright
        for number, label in self._labels.items():
            if x and x + cells(label) + 2 > width:
                x, y = 0, y + pitch
            yield number, Region(x, y, cells(label) + 2, pitch)
            x += cells(label) + 2
