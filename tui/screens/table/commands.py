"""The keys that a table has in every ruleset."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from passgo.engine.moves import Move, Resign
from passgo.net.protocol import messages as wire
from passgo.tui.board.presenter import Choice
from passgo.tui.screens.table.choice_menu import ChoiceMenu
from passgo.tui.screens.table.prompts import prompt_for
from passgo.tui.widgets.dialog import key_name
from passgo.tui.widgets.text import Line, bold, muted

if TYPE_CHECKING:
    from passgo.tui.screens.table.screen import TableScreen

_LOOKING = (
    ("Space", "The safe thing: roll, or end the turn. Any key skips an animation."),
    ("Esc", "Put away a card, another's hand or an enlarged pane."),
    ("PgUp PgDn", "Scroll the log, as the wheel does. Home and End go to its ends."),
)


class Commands:
    def __init__(self, screen: TableScreen) -> None:
        self.screen, self.client = screen, screen.client
        self.results_seen = False

    def on_bar(self) -> list[Choice]:
        """For the key bar, the most useful first."""
        screen, seat, view = self.screen, self.screen.keyboard.seat, self.screen.view
        choices, inspect = [], partial(screen.top.move_cursor, 1, 0)
        if screen.keyboard.shared and not view.over:
            about = "Step in to bid, build or trade out of turn"
            choices.append(Choice("tab", "Switch", screen.keyboard.pass_on, about=about))
        if seat is not None and not view.over:
            choices += screen.face.actions(screen, view, seat)
            if self.client.table.hints:
                about = "What the best bot would do, and why"
                hint, warning = partial(self.hint, seat), screen.face.hint_warning(view)
                choices.append(Choice("h", "Hint", hint, confirm=warning, about=about))
        return [
            *choices,
            Choice("?", "Help", self.help, about="Keys, how to play, and the rules in force"),
            Choice("/", "Chat", screen.keys.chat, about="Say something to the table"),
            Choice("s", "Stats", self.statistics, about="Standings, plots and the dice so far"),
            Choice("o", "Table", screen.passgo.action_table_menu, about="Seats, invite, settings"),
            Choice("q", "Leave", screen.passgo.action_leave, about="The game is saved as it goes"),
            Choice("right", "Inspect", inspect, about="Arrows or a click show any square's card"),
            Choice("+", "Faster", partial(self.pace, -1), about="Quicken dice, tokens and bots"),
            Choice("-", "Slower", partial(self.pace, 1), about="Slow them down again"),
        ]

    def others(self) -> list[Choice]:
        seat, table, panes = self.screen.keyboard.seat, self.client.table, self.screen.top.panes
        choices = [
            Choice("l", "Log", partial(panes.enlarge, "log"), about="Enlarge or shrink the log"),
            Choice(
                "w", "Whole hand", partial(panes.enlarge, "hand"), about="List all that is held"
            ),
            Choice("]", "Next hand", partial(self.other_hand, 1), about="See what others hold"),
            Choice(
                "[", "Last hand", partial(self.other_hand, -1), about="Go back to the one before"
            ),
        ]
        if self.screen.view.over:
            return choices
        if table.host:
            pause = partial(self.screen.request, wire.Pause(not table.paused))
            label = "Resume" if table.paused else "Pause"
            choices.append(Choice("z", label, pause, about="Stop the game and its clocks for all"))
        if seat is not None:
            auto, name = table.seats[seat].auto, self.screen.view.players[seat].name
            toggle = partial(self.screen.request, wire.Auto(seat, not auto))
            label = "Take over" if auto else "Autoplay"
            choices.append(Choice("=", label, toggle, about="A bot plays until you take over"))
            question = f"{name} leaves the game for good and gives up everything. Resign?"
            choices.append(Choice("!", "Resign", Resign(), confirm=question, about="Give up"))
        return choices

    def more(self) -> Choice:
        return Choice(".", "More", self.menu, about="The keys that have no room on the bottom line")

    def menu(self) -> None:
        unseen = [choice for choice in self.on_bar() if choice.key not in self.screen.keys.shown]
        choices = [*unseen, *self.others()]
        self.screen.browse(ChoiceMenu("More", choices), self.screen.choose)

    def help(self) -> None:
        from passgo.tui.dialogs import HelpDialog

        choices = [*prompt_for(self.screen).choices, *self.on_bar(), *self.others(), self.more()]
        keys = [(key_name(choice.key), _explained(choice)) for choice in choices]
        guide, table = self.screen.face.guide, self.client.table
        self.screen.browse(HelpDialog(self.screen.view, [*_LOOKING, *keys], guide, table))

    def statistics(self) -> None:
        from passgo.tui.dialogs import StatisticsDialog

        def closed(result: object) -> None:
            self.results_seen = self.client.view.over  # it may have ended while they were open
            if result:
                self.screen.passgo.action_leave()

        if self.screen.is_active:
            dialog = StatisticsDialog(self.client, self.screen.face.pages())
            self.screen.app.push_screen(dialog, closed)

    def hint(self, seat: int) -> None:
        async def ask() -> None:
            advice = await self.client.hint(seat)
            move = f"{self._name(advice.move)}. " if advice.move else ""
            self.screen.tell([bold(f"Hint: {move}", "gold"), advice.text])

        self.screen.attempt(ask())

    def pace(self, step: int) -> None:
        app = self.screen.passgo
        index = wire.PACES.index(app.settings.pace) + step
        pace = wire.PACES[max(0, min(index, len(wire.PACES) - 1))]
        app.change_settings(pace=pace)
        self.screen.tell(["Pace: ", bold(pace, "gold")])

    def other_hand(self, step: int) -> None:
        top, seats = self.screen.top, self.screen.view.seats_in()
        index = seats.index(top.shown_hand) if top.shown_hand in seats else 0
        top.show_hand(seats[(index + step) % len(seats)])

    def _name(self, move: Move) -> str:
        screen = self.screen
        labels = (choice.label for choice in prompt_for(screen).choices if choice.do == move)
        return next(labels, None) or screen.face.name_move(screen.view, move)


def _explained(choice: Choice) -> Line:
    return [f"{choice.label:<11} ", muted(choice.about)]
