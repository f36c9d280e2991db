"""The container that lays out the board, the players, a hand and the log."""

from collections.abc import Callable
from functools import partial

from textual.widget import Widget

from passgo.tui.board.board import Board
from passgo.tui.board.panes import HandPane, LogPane, PlayersPane
from passgo.tui.board.view_state import ViewState
from passgo.tui.widgets.styles import read_styles


class BoardView(Widget):
    """The callbacks are for clicks and the wheel. It redraws itself after them."""

    DEFAULT_CSS = read_styles(__file__)

    def __init__(
        self,
        state: ViewState,
        pick_square: Callable[[int], object],
        pick_player: Callable[[int], object],
        scroll_log: Callable[[int], object],
    ) -> None:
        self.state, self._scroll_log = state, scroll_log
        self.ring = Board(state, partial(self._handle, pick_square))
        self.hand = HandPane(state, self.redraw)
        self._players = PlayersPane(state, partial(self._handle, pick_player))
        self._log_pane = LogPane(state, self.redraw)
        super().__init__(self.ring, self._players, self.hand, self._log_pane)

    def redraw(self) -> None:
        self.hand.display = self.state.enlarged != "log"
        self._log_pane.display = self.state.enlarged != "hand"
        for widget in (self.ring, self._players, self.hand, self._log_pane):
            widget.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._handle(self._scroll_log, -2)

    def on_mouse_scroll_down(self) -> None:
        self._handle(self._scroll_log, 2)

    def _handle(self, callback: Callable[[int], object], value: int) -> None:
        callback(value)
        self.redraw()
