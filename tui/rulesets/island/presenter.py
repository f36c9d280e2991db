"""The island game, as the table screen meets it."""

from collections.abc import Sequence
from functools import partial

from passgo.engine.events import Event
from passgo.engine.island import events
from passgo.engine.island.secrets import as_others_see
from passgo.engine.island.state import IslandState
from passgo.engine.sentences import counted
from passgo.tui.board.presenter import (
    Card,
    Choice,
    Die,
    PlayerSummary,
    Prompt,
    RulesetPresenter,
    TableActions,
    Tile,
)
from passgo.tui.dialogs import Page
from passgo.tui.dialogs.trade import Drafts
from passgo.tui.rulesets.island import board, cards, pieces, prompts, statistics
from passgo.tui.rulesets.island.dialogs import IslandTrade
from passgo.tui.rulesets.island.guide import GUIDE
from passgo.tui.rulesets.island.hand import hand_rows
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.text import Row


class IslandPresenter(RulesetPresenter[IslandState]):
    guide = GUIDE
    felt = "sea"
    always_scored = True
    emblem = (
        r"     .--. .--.     ",
        r"    / .--Y--. \    ",
        r"      '  |  '      ",
        r"~ ~ _.---'---._ ~ ~",
    )

    def __init__(self) -> None:
        self.cover = SecretMask()
        self._drafts: Drafts = {}

    def set_seats(self, seats: Sequence[int], seat: int | None) -> None:
        self.cover.set_seats(seats, seat)

    def hint_warning(self, view: IslandState) -> str:
        warning = "A hint may tell of your chips' values and your tasks. Have the others look away."
        return warning if self.cover.hides(view) else ""

    def pages(self) -> Sequence[Page]:
        return statistics.pages()

    def tiles(self, view: IslandState) -> Sequence[Tile]:
        return board.tiles(view)

    def money(self, view: IslandState, amount: int) -> str:
        return f"{amount:,}b"

    def standing(self, view: IslandState, seat: int) -> PlayerSummary:
        player = view.players[seat]
        return PlayerSummary(player.bells, "home" if player.finished else "")

    def status(self, view: IslandState) -> Sequence[str]:
        stage = "settling" if view.decision == "settle" else "LAST LAP" if view.last_lap else ""
        facts = [stage, f"{counted(view.stock, 'Decoration')} in stock"]
        return [] if view.over else [fact for fact in facts if fact]

    def hand(self, view: IslandState, seat: int, width: int, height: int) -> Sequence[Row]:
        return hand_rows(self.cover.seen(view), seat, width, height)

    def inspect(self, view: IslandState, seat: int, square: int) -> Card:
        return board.square_card(view, seat, square)

    def dice(self, view: IslandState, event: Event) -> Sequence[Die]:
        if not isinstance(event, events.Rolled):
            return ()
        if event.cranny is None:
            return [Die(event.number)]
        return [Die(event.number), Die(event.cranny, pieces.FILLS[event.cranny])]

    def drawn(self, view: IslandState, event: Event) -> Card | None:
        if isinstance(event, events.DrewChance):
            return cards.chance_card(view, event.card)
        if isinstance(event, events.DrewMiles):
            # It stays on the felt for longer than any peek lasts.
            return cards.miles_card(as_others_see(event.card) if self.cover.shared else event.card)
        return None

    def watch(self, view: IslandState) -> Prompt:
        return prompts.watch(self.cover.seen(view))

    def prompt(self, desk: TableActions, view: IslandState, seat: int) -> Prompt:
        return prompts.Asker(desk, self.cover, view, seat).prompt()

    def actions(self, desk: TableActions, view: IslandState, seat: int) -> Sequence[Choice]:
        trade = partial(self._trade, desk, seat, None)
        peek = partial(self.cover.toggle, view)
        choices = [
            Choice("p", self.cover.label(view), peek, about="Show or cover your chips and tasks"),
            prompts.Asker(desk, self.cover, view, seat).cards_choice(),
            Choice("t", "Trade", trade, about="Trade chips and Bells"),
        ]
        return choices if self.cover.shared else choices[1:]

    def open_offer(self, desk: TableActions, view: IslandState, seat: int, maker: int) -> None:
        self._trade(desk, seat, maker)

    def _trade(self, desk: TableActions, seat: int, partner: int | None) -> None:
        desk.open(IslandTrade(desk.client, seat, self.cover.lend(), self._drafts, partner))


PRESENTER = IslandPresenter
