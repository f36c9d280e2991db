"""The container that places the board, the players, a hand and the log."""

from collections.abc import Callable
from functools import partial

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.widget import Widget

from passgo.tui.base_app import app_of
from passgo.tui.board.board import Board
from passgo.tui.board.layout import layout_for
from passgo.tui.board.panes import HandPane, LogPane, PlayersPane
from passgo.tui.board.ring import PANES_WIDTH
from passgo.tui.board.view_state import ViewState
from passgo.tui.widgets.canvas import CanvasWidget
from passgo.tui.widgets.styles import read_styles

_PROMPT_HEIGHT = 4  # a question and its buttons, under a pane that covers the board


class BoardView(Widget):
    """The callbacks are for clicks and the wheel. It redraws itself after them."""

    DEFAULT_CSS = read_styles(__file__)

    class Rearranged(Message):
        """The state has a new `layout`."""

    def __init__(
        self,
        state: ViewState,
        pick_square: Callable[[int], object],
        pick_player: Callable[[int], object],
        scroll_log: Callable[[int], object],
    ) -> None:
        self.state, self._pick_player, self._scroll_log = state, pick_player, scroll_log
        self.ring = Board(state, partial(self._handle, pick_square))
        self.hand = HandPane(state, self.redraw)
        self._players = PlayersPane(state, partial(self._handle, self._click_player))
        self._log_pane = LogPane(state, self.redraw)
        self._placed: dict[CanvasWidget, Region] = {}
        self._placer = _Placer(self._place)
        super().__init__(self.ring, self._players, self.hand, self._log_pane)

    @property
    def layout(self) -> Layout:
        return self._placer

    def redraw(self) -> None:
        places = self._places()
        if places != self._placed:
            self.ring.refresh(layout=True, repaint=False)  # only a child clears the cached places
        for widget in places:
            widget.redraw()

    def on_board_view_rearranged(self) -> None:
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._handle(self._scroll_log, -2)

    def on_mouse_scroll_down(self) -> None:
        self._handle(self._scroll_log, 2)

    def _handle(self, callback: Callable[[int], object], value: int) -> None:
        callback(value)
        self.redraw()

    def _click_player(self, seat: int) -> None:
        state = self.state
        if self.hand in self._placed and state.layout.panes:
            self._pick_player(seat)
        else:  # the hand has no place of its own, so the click opens and closes it
            shown = state.enlarged == "hand" and state.hand_seat == seat
            state.enlarged = None if shown else "hand"
            state.show_hand(state.viewer if shown else seat)

    def _place(self, size: Size) -> dict[CanvasWidget, Region]:
        layout = layout_for(len(self.state.tiles), size)
        layout = layout._replace(touch=layout.touch or app_of(self).capabilities.touch)
        if layout != self.state.layout:
            self.state.layout = layout
            self.post_message(self.Rearranged())
        self._placed = self._places()
        return self._placed

    def _places(self) -> dict[CanvasWidget, Region]:
        layout = self.state.layout
        board, panes = layout.board, layout.panes
        enlarged = {"hand": self.hand, "log": self._log_pane}.get(self.state.enlarged or "")
        places: dict[CanvasWidget, Region] = {self.ring: board}
        if layout.too_small:
            return places
        if not panes:
            lines = self._players.brief_height(board.width)
            places[self._players], places[self.ring] = rest = board.split_horizontal(lines)
            if enlarged:
                places[enlarged], places[self.ring] = rest[1].split_horizontal(-_PROMPT_HEIGHT)
            return places
        below = panes.y > 0
        if below and not enlarged:
            left = max(PANES_WIDTH, panes.width // 2)
            panes, places[self._log_pane] = panes.split_vertical(left)
        gap = int(panes.height - len(self.state.labels) >= 22)
        lines = 1 + len(self.state.labels) + gap
        if below and (enlarged or lines > panes.height):
            lines = self._players.brief_height(panes.width)
        places[self._players], rest_of_panes = panes.split_horizontal(lines)
        if enlarged or below:
            if rest_of_panes.height > 1:
                places[enlarged or self.hand] = rest_of_panes
        else:
            lines = self.hand.fit(panes.width, (rest_of_panes.height + 2 - gap) // 2) + gap
            places[self.hand], places[self._log_pane] = rest_of_panes.split_horizontal(lines)
        return places


class _Placer(Layout):
    """Puts each child where a function says, and leaves out the rest."""

    name = "placer"

    def __init__(self, place: Callable[[Size], dict[CanvasWidget, Region]]) -> None:
        self._place = place

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget)
            for widget, region in self._place(size).items()
        ]
