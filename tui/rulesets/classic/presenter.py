"""The classic ruleset's presenter for the table screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from passgo.engine.classic import moves
from passgo.engine.classic.events import Rolled, ThrewForRent
from passgo.engine.classic.narration import goods_parts
from passgo.engine.classic.state import State
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.sentences import Who, counted, say
from passgo.tui.board.presenter import (
    ANY_WIDTH,
    Choice,
    Die,
    PlayerSummary,
    Prompt,
    RulesetPresenter,
    TableActions,
    Tile,
)
from passgo.tui.rulesets.classic import prompts
from passgo.tui.rulesets.classic.amounts import fit_money
from passgo.tui.rulesets.classic.auction import BidPrompts, auction_for_onlooker
from passgo.tui.rulesets.classic.cards import event_card, first_set_card, square_card
from passgo.tui.rulesets.classic.hand import hand_rows
from passgo.tui.rulesets.classic.holdings import holdings
from passgo.tui.rulesets.classic.tiles import landings, tile

if TYPE_CHECKING:
    from passgo.tui.dialogs.trade import Drafts

_SPEED_DIE = "#d92b2b"
_SPEED_FACES: dict[int | str, str] = {"bus": "BUS", "monopoly": "Mr. M"}


class ClassicPresenter(RulesetPresenter[State]):
    guide = (
        (
            "The aim",
            "Be the last player with any money. If the game has a limit, the richest wins when it "
            "runs out: that is the worth beside each player's cash.",
        ),
        (
            "A turn",
            "Space rolls, and Space ends the turn. Doubles roll again; a third pair means jail. "
            "Buy the deed that you land on, or it goes to auction. Rent, tax and salary pay "
            "themselves.",
        ),
        (
            "Reading the board",
            "A letter on a bright block is where a player stands, and yours is between arrows. An "
            "owned square has its owner's colour and name, and its rent; the colour is stronger "
            "where the rent is high. ▲ or a digit counts houses, H is a hotel and × a mortgage. "
            "Before you roll, a red figure on white is what landing there would cost you, and a "
            "green one is a deed that you could buy.",
        ),
        (
            "Sets and houses",
            "Owning every street of a colour doubles its rent, and lets you build there with m. "
            "Rent leaps at the third house. Trade with t for the deeds that you lack.",
        ),
        (
            "Auctions",
            "Anyone may bid, in any order. Give a limit with u and the table bids for you, as "
            "little as it must. A pass is final.",
        ),
        (
            "Debt",
            "When you cannot pay, m proposes the least harmful way to raise the money. You are "
            "never bankrupt until you say so.",
        ),
    )

    hand = staticmethod(hand_rows)
    square_card = staticmethod(square_card)
    event_card = staticmethod(event_card)
    landings = staticmethod(landings)
    holdings = staticmethod(holdings)
    milestone = staticmethod(first_set_card)

    def __init__(self) -> None:
        self._sites: dict[int, int] = {}
        self._drafts: Drafts = {}

    def name_move(self, view: State, move: Move) -> str:
        edition, verb = view.edition, move.word.capitalize()
        match move:
            case moves.Build(square) | moves.Sell(square):
                return f"{verb} on {edition.squares[square].name}"
            case moves.Mortgage(square) | moves.Lift(square):
                return f"{verb} {edition.squares[square].name}"
            case moves.Bid(amount) | moves.Borrow(amount) | moves.Repay(amount):
                return f"{verb} {edition.money(amount)}"
            case moves.Offer(partner, give, take):
                terms = [*goods_parts(edition, give), " for ", *goods_parts(edition, take)]
                return say("Offer ", Who(partner), " ", *terms).text(view)
            case moves.Ride(steps):
                return f"Ride {counted(steps, 'square')}"
            case moves.Advance(square):
                return f"Go to {edition.squares[square].name}"
            case moves.PayPercent():
                return "Pay the percentage"
        return verb

    def tiles(self, view: State) -> Sequence[Tile]:
        return [tile(view, at) for at in range(len(view.owners))]

    def money(self, view: State, amount: int, room: int = ANY_WIDTH) -> str:
        return fit_money(view.edition, amount, room)

    def player_summary(self, view: State, seat: int) -> PlayerSummary:
        player = view.players[seat]
        return PlayerSummary(player.cash, "skips" if player.turns_to_miss else "")

    def status(self, view: State) -> Sequence[str]:
        facts = [f"pot {view.edition.money(view.pot)}"] if view.rules.parking_jackpot else []
        if view.rules.building_limit:
            facts.append(f"bank {counted(view.houses, 'house')}, {counted(view.hotels, 'hotel')}")
        return facts

    def dice(self, view: State, event: Event) -> Sequence[Die]:
        if not isinstance(event, Rolled | ThrewForRent):
            return ()
        speed = event.speed_face if isinstance(event, Rolled) else None
        third = [] if speed is None else [Die(_SPEED_FACES.get(speed, speed), _SPEED_DIE)]
        return [*map(Die, event.dice), *third]

    def onlooker_prompt(self, view: State) -> Prompt:
        if view.auction:
            return auction_for_onlooker(view, view.auction)
        return prompts.onlooker_prompt(view)

    def prompt(self, table: TableActions, view: State, seat: int) -> Prompt:
        if view.auction:
            return BidPrompts(table, view, seat, view.auction, self._sites).prompt()
        return prompts.seat_prompt(view, seat, _manage(table, seat), self._trade(table, seat))

    def actions(self, table: TableActions, view: State, seat: int) -> Sequence[Choice]:
        choices = [_manage(table, seat), self._trade(table, seat)]
        if view.auction and view.auction.high_bidder == seat:
            choices.append(BidPrompts(table, view, seat, view.auction, self._sites).limit())
        return choices

    def _trade(self, table: TableActions, seat: int) -> Choice:
        about = "Make or answer an offer; the bots wait for you"
        return Choice("t", "Trade", lambda: self.open_trade(table, seat, None), about=about)

    def open_trade(self, table: TableActions, seat: int, partner: int | None) -> None:
        from passgo.tui.rulesets.classic.dialogs import ClassicTrade

        table.open(ClassicTrade(table.client, seat, self._drafts, partner))


def _manage(table: TableActions, seat: int) -> Choice:
    def manage() -> None:
        from passgo.tui.rulesets.classic.dialogs import ManageDialog

        table.open(ManageDialog(table.client, seat, table.cursor))

    return Choice("m", "Manage", manage, about="Build, sell and mortgage; the bots wait for you")


PRESENTER = ClassicPresenter
