"""The keys that a table has in every ruleset. The footer, its menu and the help follow them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol, TypeVar

from passgo.engine.moves import Move, Resign
from passgo.engine.rulesets import import_part
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import BaseApp
from passgo.tui.board.board import ARROWS, Board
from passgo.tui.board.presenter import Choice, TableActions
from passgo.tui.screens.table.people import may_resume
from passgo.tui.screens.table.state import TableState
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.text import bold

T = TypeVar("T")

_ALL_PAGES = 10**5


class ScreenActions(TableActions, Protocol):
    """What the commands may ask of the screen, beyond what a presenter may."""

    def browse(self, dialog: Dialog[T], closed: Callable[[T | None], None] | None = None) -> None:
        """Show a dialog that keeps nobody else waiting."""

    def scroll_pages(self, pages: int) -> None: ...
    def show_help(self) -> None: ...
    def show_more(self) -> None: ...


class Commands:
    def __init__(
        self, state: TableState, actions: ScreenActions, app: BaseApp, ring: Board
    ) -> None:
        self._state, self._actions, self._app, self._ring = state, actions, app, ring
        self.results_seen = False
        self.statistics = Choice(
            "s", "Stats", self.show_statistics, about="Standings, plots and the dice so far"
        )
        self.leave = Choice("q", "Leave", app.action_leave, about="The game is saved as it goes")
        about = "Take back your last move"
        self.undo = Choice("backspace ctrl+z", "Undo", self._undo, printed="Bksp", about=about)
        self.more = Choice(
            ".", "More", actions.show_more, about="The keys that have no room on the bottom line"
        )

    def navigation(self) -> Iterator[Choice]:
        """The keys that have no button."""
        scroll = self._actions.scroll_pages
        about = "Put away a card, another's hand, an enlarged pane or unread chat."
        yield Choice("escape", "", self._reset_view, about=about)
        about = "Scroll the log, as the wheel does. Home and End go to its ends."
        yield Choice("pageup", "", partial(scroll, -1), printed="PgUp PgDn", about=about)
        for key, pages in (("pagedown", 1), ("home", -_ALL_PAGES), ("end", _ALL_PAGES)):
            yield Choice(key, "", partial(scroll, pages))
        for key in ("left", "up", "down"):
            yield Choice(key, "", partial(self._ring.move_cursor, *ARROWS[key]))
        yield Choice("shift+tab", "", partial(self._state.switch, -1))

    def on_footer(self) -> Iterator[Choice]:
        """The most useful first."""
        state, actions, seat, view = self._state, self._actions, self._state.seat, self._state.view
        if not state.layout.ring:
            label = "Back" if state.enlarged == "board" else "Board"
            yield Choice("v", label, partial(state.enlarge, "board"), about="Show every square")
        if state.shared and not view.over:
            about = "Step in to bid, build or trade out of turn"
            yield Choice("tab", "Switch", state.switch, about=about)
        if seat is not None and not view.over:
            yield from state.presenter.actions(actions, view, seat)
            if state.client.table.hints:
                about = "What the best bot would do, and why"
                hint, warning = partial(self._hint, seat), state.presenter.hint_warning(view)
                yield Choice("h", "Hint", hint, confirm=warning, about=about)
        about = "Keys, how to play, and the rules in force"
        yield Choice("?", "Help", actions.show_help, about=about)
        yield Choice("/", "Chat", self._app.chat.open, about="Say something to the table")
        yield self.statistics
        yield Choice("o", "Table", self._app.action_table_menu, about="Seats, invite, settings")
        yield self.leave
        inspect = partial(self._ring.move_cursor, *ARROWS["right"])
        about = "Arrows or a click show any square's card"
        yield Choice("right", "Inspect", inspect, printed="←→", about=about)
        yield Choice("+", "Faster", partial(self._pace, -1), about="Quicken dice, tokens and bots")
        yield Choice("-", "Slower", partial(self._pace, 1), about="Slow them down again")

    def in_menu(self) -> Iterator[Choice]:
        state, enlarge, hand = self._state, self._state.enlarge, self._next_hand
        table = state.client.table
        if state.seat is not None and not state.view.over:
            yield self.undo
        yield Choice("l", "Log", partial(enlarge, "log"), about="Enlarge or shrink the log")
        yield Choice("w", "Whole hand", partial(enlarge, "hand"), about="List all that is held")
        yield Choice("]", "Next hand", partial(hand, 1), about="See what others hold")
        yield Choice("[", "Last hand", partial(hand, -1), about="Go back to the one before")
        if not state.view.over and (may_resume(table) or not table.paused):
            yield self.pause()
        if table.host and not state.view.over:
            yield Choice("#", "Finish", self._finish, about="Call the last round, or set a clock")
        if state.seat is not None and not state.view.over:
            yield self.autoplay(state.seat)
            name = state.view.players[state.seat].name
            question = f"{name} leaves the game for good and gives up everything. Resign?"
            yield Choice("!", "Resign", Resign(), confirm=question, about="Give up")

    def pause(self) -> Choice:
        paused = self._state.client.table.paused
        label = "Resume" if paused else "Pause"
        return Choice(
            "z",
            label,
            partial(self._pause, not paused),
            about="Stop the game and its clocks for all",
        )

    def autoplay(self, seat: int) -> Choice:
        auto = self._state.client.table.seats[seat].auto
        toggle = partial(self._request, wire.Auto(seat, not auto))
        label = "Take over" if auto else "Autoplay"
        return Choice("=", label, toggle, about="A bot plays until you take over")

    def show_statistics(self) -> None:
        from passgo.tui.dialogs import StatisticsDialog

        def closed(leave: object) -> None:
            self.results_seen |= client.view.over  # it may have ended while they were open
            if leave:
                self._app.action_leave()

        client = self._state.client
        pages = import_part("passgo.tui.rulesets", client.ruleset.name, "dialogs").PAGES
        self._actions.browse(StatisticsDialog(client, pages, self._review), closed)

    def _review(self) -> None:
        from passgo.tui.screens.replay import review_at_table

        self._app.push_screen(review_at_table(self._state.client))

    def _request(self, request: wire.Request) -> None:
        self._actions.attempt(self._state.client.request(request))

    def _pause(self, on: bool) -> None:
        self._actions.attempt(self._state.client.pause(on, self._state.seat))

    def _finish(self) -> None:
        from passgo.tui.dialogs.finishing import FinishPanel

        self._actions.browse(FinishPanel(self._state.client))

    def _undo(self) -> None:
        """While a request stands, the key opens it."""
        client = self._state.client

        async def ask() -> None:
            await client.request(wire.Undo())
            if (asked := client.table.undo) and not set(asked.waiting).isdisjoint(client.seats):
                self.show_undo(asked)  # to the others at this keyboard

        if client.table.undo:
            self.show_undo(client.table.undo)
        else:
            self._actions.attempt(ask())

    def show_undo(self, asked: wire.UndoRequest) -> None:
        from passgo.tui.dialogs.undo import UndoPanel

        self._actions.open(UndoPanel(self._state.client, asked))

    def _reset_view(self) -> None:
        state = self._state
        state.cursor = state.other_hand = state.enlarged = None
        state.log.back = 0
        self._app.chat.mark_read()

    def _hint(self, seat: int) -> None:
        async def ask() -> None:
            advice = await self._state.client.hint(seat)
            move = f"{self._move_name(advice.move)}. " if advice.move else ""
            self._actions.tell([bold(f"Hint: {move}", "gold"), advice.text])

        self._actions.attempt(ask())

    def _move_name(self, move: Move) -> str:
        state = self._state
        labels = (choice.label for choice in state.prompt.choices if choice.do == move)
        return next(labels, None) or state.presenter.name_move(state.view, move)

    def _pace(self, step: int) -> None:
        index = wire.PACES.index(self._app.settings.pace) + step
        pace = wire.PACES[max(0, min(index, len(wire.PACES) - 1))]
        self._app.change_settings(pace=pace)
        self._actions.tell(["Pace: ", bold(pace, "gold")])

    def _next_hand(self, step: int) -> None:
        state, seats = self._state, self._state.view.seats_in()
        index = seats.index(state.hand_seat) if state.hand_seat in seats else 0
        state.show_hand(seats[(index + step) % len(seats)])
