"""The widgets beside the board: the players, a hand and the log."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region, Size, clamp
from textual.reactive import Reactive

from passgo.tui.board.players import player_rows
from passgo.tui.board.view_state import PaneName, ViewState
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, clip, muted, player_name

_MIN_WIDTH = 20  # narrower only while the board says that the window is too small


class Pane(CanvasWidget):
    """A heading over rows. It draws its own margins, since Textual's padding is slow to draw."""

    # It never scrolls by Textual's means, which would lay the screen out again after each resize.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, state: ViewState, redraw_all: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.state, self._redraw_all = state, redraw_all

    def paint(self, canvas: Canvas) -> None:
        if canvas.width >= _MIN_WIDTH:
            self.paint_inside(canvas, _inside(canvas.area))

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        raise NotImplementedError

    def _gap(self, column_height: int) -> int:
        """Blank lines between panes."""
        return int(column_height - len(self.state.labels) >= 22)

    def _enlarge_button(self, canvas: Canvas, pane: PaneName, key: str, more: str) -> Line:
        """Make the heading clickable, and return its right end."""

        def enlarge() -> None:
            self.state.enlarge(pane)
            self._redraw_all()

        canvas.on_click(Region(0, 0, canvas.width, 1), enlarge)
        arrow = muted("▴" if self.state.enlarged else "▾")
        return Span(f" {more}", "gold") if more else [bold(f" {key}", "gold"), arrow]


class PlayersPane(Pane):
    def __init__(self, state: ViewState, pick_player: Callable[[int], object]) -> None:
        super().__init__(state)
        self._pick_player = pick_player

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + len(self.state.labels) + self._gap(container.height)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        rows, inset = player_rows(self.state, area.width)
        _draw(canvas, area, Row(bold("Players")), rows)
        if inset:
            name = self.state.ruleset.score_name
            canvas.write(area.right - inset - len(name) - 1, 0, muted(f" {name} "))
        for seat in range(len(rows)):
            row = Region(area.x, 1 + seat, area.width, 1)
            canvas.on_click(row, partial(self._pick_player, seat))


class HandPane(Pane):
    """As tall as its rows, up to half of the room below the players, unless it is enlarged."""

    _column = Size(0, 0)  # as last laid out
    _top = 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._column = Size(width, container.height)
        return self._height()

    def redraw(self) -> None:
        if self.display and self._height() != self.size.height:
            self.refresh(layout=True, repaint=False)
        super().redraw()

    def scroll_rows(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        event.stop()
        self.scroll_rows(-2)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        event.stop()
        self.scroll_rows(2)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        rows, height = self._rows(), self._max_rows()
        self._top = clamp(self._top, 0, max(0, len(rows) - height))
        below = len(rows) - self._top - height
        name = clip(player_name(self.state.view, self.state.hand_seat), area.width - 12)
        button = self._enlarge_button(canvas, "hand", "w", f"▼{below}" if below > 0 else "")
        _draw(canvas, area, Row([*name, bold("'s hand")], button), rows[self._top :][:height])

    def _max_rows(self) -> int:
        gap = self._gap(self._column.height)
        room = self._column.height - len(self.state.labels) - 1 - gap
        return max(0, (room if self.state.enlarged else (room + 2 - gap) // 2) - 1)

    def _rows(self) -> Sequence[Row]:
        state, width = self.state, _inside(self._column.region).width
        return state.presenter.hand(state.view, state.hand_seat, width, self._max_rows())

    def _height(self) -> int:
        if self.state.enlarged or self._column.width < _MIN_WIDTH:
            return 1 + self._max_rows()
        return 1 + min(self._max_rows(), len(self._rows())) + self._gap(self._column.height)


class LogPane(Pane):
    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        log = self.state.log
        rows = log.window(self.state.view, area.width, area.height - 1)
        button = self._enlarge_button(canvas, "log", "l", f"▼{log.back} End" if log.back else "")
        _draw(canvas, area, Row(bold("Log"), button), rows)


def _inside(area: Region) -> Region:
    return area.shrink((0, int(area.width > 26), 0, 1))


def _draw(canvas: Canvas, area: Region, heading: Row, rows: Sequence[Row]) -> None:
    for y, row in enumerate([heading, *rows]):
        canvas.justify(area, y, row)
    rule = "─" * (area.width - cells(heading.left) - cells(heading.right) - 1)
    canvas.write(area.x + cells(heading.left) + 1, 0, Span(rule, "rule"))
