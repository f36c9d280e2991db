"""The island ruleset's presenter for the table screen."""

from collections.abc import Sequence
from functools import partial

from passgo.engine.events import Event
from passgo.engine.island import events
from passgo.engine.island.secrets import as_others_see
from passgo.engine.island.state import IslandState
from passgo.engine.sentences import counted
from passgo.tui.board.presenter import (
    ANY_WIDTH,
    Card,
    Choice,
    Die,
    PlayerSummary,
    Prompt,
    RulesetPresenter,
    TableActions,
)
from passgo.tui.dialogs.trade import Drafts
from passgo.tui.rulesets.island import board, cards, pieces, prompts
from passgo.tui.rulesets.island.dialogs import IslandTrade
from passgo.tui.rulesets.island.guide import GUIDE
from passgo.tui.rulesets.island.hand import hand_rows
from passgo.tui.rulesets.island.homes import street
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.text import Line, Row


class IslandPresenter(RulesetPresenter[IslandState]):
    guide = GUIDE
    centre_colour = "sea"
    always_scored = True
    emblem = (
        r"     .--. .--.     ",
        r"    / .--Y--. \    ",
        r"      '  |  '      ",
        r"~ ~ _.---'---._ ~ ~",
    )

    tiles = staticmethod(board.tiles)
    milestone = staticmethod(cards.milestone_card)
    landings = staticmethod(board.landings)
    square_card = staticmethod(board.square_card)

    def __init__(self) -> None:
        self.mask = SecretMask()
        self._drafts: Drafts = {}

    def set_seats(self, seats: Sequence[int], seat: int | None) -> None:
        self.mask.set_seats(seats, seat)

    def hint_warning(self, view: IslandState) -> str:
        warning = "A hint may tell of your chips' values and your tasks. Have the others look away."
        return warning if self.mask.hides(view) else ""

    def money(self, view: IslandState, amount: int, room: int = ANY_WIDTH) -> str:
        return f"{view.edition.numbers.fit(amount, room - 1)}b"

    def player_summary(self, view: IslandState, seat: int) -> PlayerSummary:
        player = view.players[seat]
        return PlayerSummary(
            player.bells, "home" if player.finished else "", f"✿{len(player.decorations)}"
        )

    def status(self, view: IslandState) -> Sequence[str]:
        stage = "settling" if view.decision == "settle" else "LAST LAP" if view.last_lap else ""
        facts = [stage, f"{counted(view.stock, 'Decoration')} in stock"]
        return [] if view.over else [fact for fact in facts if fact]

    def hand(self, view: IslandState, seat: int, width: int, height: int) -> Sequence[Row]:
        return hand_rows(self.mask.seen(view), seat, width, height)

    def holdings(self, view: IslandState, width: int, height: int) -> Sequence[Line]:
        homes = street(view, range(len(view.players)), width)
        return homes if len(homes) <= height else ()

    def dice(self, view: IslandState, event: Event) -> Sequence[Die]:
        if not isinstance(event, events.Rolled):
            return ()
        if event.cranny is None:
            return [Die(event.number)]
        return [Die(event.number), Die(event.cranny, pieces.FILLS[event.cranny])]

    def event_card(self, view: IslandState, event: Event) -> Card | None:
        if isinstance(event, events.DrewChance):
            return cards.chance_card(view, event.card)
        if isinstance(event, events.Resigned):
            return cards.resigned_card(view, event.seat)
        if isinstance(event, events.DrewMiles):
            # It stays on the board for longer than any peek lasts.
            return cards.miles_card(as_others_see(event.card) if self.mask.shared else event.card)
        return None

    def onlooker_prompt(self, view: IslandState) -> Prompt:
        return prompts.onlooker_prompt(self.mask.seen(view))

    def prompt(self, table: TableActions, view: IslandState, seat: int) -> Prompt:
        return prompts.SeatPrompts(table, self.mask, view, seat).prompt()

    def actions(self, table: TableActions, view: IslandState, seat: int) -> Sequence[Choice]:
        trade = partial(self.open_trade, table, seat, None)
        peek = partial(self.mask.toggle, view)
        choices = [
            Choice("p", self.mask.label(view), peek, about="Show or cover your chips and tasks"),
            prompts.SeatPrompts(table, self.mask, view, seat).cards_choice(),
            Choice("t", "Trade", trade, about="Trade chips and Bells"),
        ]
        return choices if self.mask.shared else choices[1:]

    def open_trade(self, table: TableActions, seat: int, partner: int | None) -> None:
        table.open(IslandTrade(table.client, seat, self.mask.lend(), self._drafts, partner))


PRESENTER = IslandPresenter
