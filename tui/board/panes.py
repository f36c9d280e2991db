"""The widgets beside the board: the players, a hand and the log."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from textual import events
from textual.geometry import Region, Size, clamp
from textual.reactive import Reactive

from passgo.tui.board.players import brief_rows, player_rows
from passgo.tui.board.view_state import PaneName, ViewState
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, clip, muted, player_name

_MIN_WIDTH = 20  # narrower only for a moment, while the window is resized
_HAND_STEP = 3  # lines by which a hand grows, since each change lays the screen out again
_BRIEF_WIDTH = 11  # of a player, where they are listed side by side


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

    def brief_height(self, width: int) -> int:
        """The lines that it needs to list the players side by side, with no heading."""
        return ceil(len(self.state.labels) / max(1, width // _BRIEF_WIDTH))

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        if area.height <= len(self.state.labels):
            self._paint_brief(canvas)
            return
        rows, headings = player_rows(self.state, area.width)
        _draw(canvas, area, Row(bold("Players"), muted(headings and f" {headings}")), rows)
        for seat in range(len(rows)):
            row = Region(area.x, 1 + seat, area.width, 1)
            canvas.on_click(row, partial(self._pick_player, seat))

    def _paint_brief(self, canvas: Canvas) -> None:
        across = ceil(len(self.state.labels) / canvas.height)
        width = canvas.width // across
        for seat, row in enumerate(brief_rows(self.state, width)):
            area = Region(seat % across * width, seat // across, width, 1)
            canvas.write(area.x, area.y, row)
            canvas.on_click(area, partial(self._pick_player, seat))


class HandPane(Pane):
    _top = 0

    def fit(self, width: int, most: int) -> int:
        """The lines that it would use, given at most so many."""
        rows = len(self._rows(_inside(Region(0, 0, width, 1)).width, most - 1))
        return min(most, 1 + ceil(rows / _HAND_STEP) * _HAND_STEP)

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
        height = area.height - 1
        rows = self._rows(area.width, height)
        self._top = clamp(self._top, 0, max(0, len(rows) - height))
        below = len(rows) - self._top - height
        name = clip(player_name(self.state.view, self.state.hand_seat), area.width - 12)
        button = self._enlarge_button(canvas, "hand", "w", f"▼{below}" if below > 0 else "")
        _draw(canvas, area, Row([*name, bold("'s hand")], button), rows[self._top :][:height])

    def _rows(self, width: int, height: int) -> Sequence[Row]:
        return self.state.presenter.hand(self.state.view, self.state.hand_seat, width, height)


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
