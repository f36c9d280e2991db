"""A fixed, simple bot to measure the others against. It must never be improved.

It buys and builds while it keeps 200, swaps to finish sets, and bids up to the printed price.
"""

from passgo.ai.bot import Bot
from passgo.engine.classic import moves, speed_die
from passgo.engine.classic.auctions import least_bid
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction, Bus, Debt, FineOrChance, ForSale, TaxChoice
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.classic.values import deed_worth, lift_cost, raisable
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Roll

KEEPS = 200
RAISE = 10
ROLL, END = Roll(), End()


class Baseline(Bot[State]):
    def __init__(self, seat: int, seed: int) -> None:
        super().__init__(seat, seed)
        self._revision = -1
        self._jobs: list[tuple[int, Move]] = []  # what it would spend on, and the cost
        self._owners: list[int | None] = []
        self._streets: list[int] = []  # of its whole sets
        self._swaps: list[Offer] = []
        self._tried: set[Offer] = set()

    def decide(self, view: State) -> Move:
        if not view.agenda:
            if not view.must_roll:
                return END
            return self._leave_jail(view) if view.players[self.seat].jailed else ROLL
        spare = view.players[self.seat].cash - KEEPS
        match view.agenda[-1]:
            case ForSale(_, square):
                return (
                    moves.Buy() if view.edition.squares[square].price <= spare else moves.Decline()
                )
            case Auction() as auction:
                return self._bid(view, auction, spare)
            case Debt() as debt:
                return self._settle(view, debt)
            case FineOrChance() | TaxChoice():
                return Pay()
            case Bus():
                return moves.Ride(speed_die.rides(view)[-1])
        return moves.Advance(next((s for s in view.edition.deeds if view.owners[s] is None), 0))

    def volunteer(self, view: State) -> Move | None:
        if view.revision != self._revision:
            self._take_stock(view)
        if not (self._jobs or self._swaps):
            return None
        spare = view.players[self.seat].cash - KEEPS
        for offer in self._swaps:
            if offer.give.cash <= max(spare, 0) and not swap_refusal(view, self.seat, offer):
                self._swaps.remove(offer)
                self._tried.add(offer)
                return offer
        for cost, move in self._jobs:
            if cost <= spare and not refusal(view, self.seat, move):
                return move
        return None

    def answer(self, view: State, maker: int) -> Move:
        """Takes what finishes a set for it and is no loss at printed prices."""
        offer = view.offer_between(self.seat, maker)
        assert offer, "only asked about an open offer"
        gets, gives = offer.give, offer.take
        after = {*view.deeds_of(self.seat), *gets.deeds}.difference(gives.deeds)
        finishes = any(
            view.edition.squares[deed].color and after.issuperset(view.edition.set_of[deed])
            for deed in gets.deeds
        )
        fair = _printed_worth(view, gets) >= _printed_worth(view, gives)
        affordable = gives.cash <= max(view.players[self.seat].cash - KEEPS, 0)
        plain = not (gives.immunity or gives.promise)
        if (
            finishes
            and fair
            and affordable
            and plain
            and not refusal(view, self.seat, Accept(maker))
        ):
            return Accept(maker)
        return Reject(maker)

    def _leave_jail(self, view: State) -> Move:
        player = view.players[self.seat]
        if player.jail_cards:
            return moves.UseCard()
        return (
            Bail() if self._deeds_left(view) and player.cash - view.edition.bail >= KEEPS else ROLL
        )

    def _deeds_left(self, view: State) -> bool:
        return view.owners.count(None) > len(view.owners) - len(view.edition.deeds)

    def _bid(self, view: State, auction: Auction, spare: int) -> Move:
        limit = min(view.edition.squares[auction.square].price, spare)
        if auction.piece or least_bid(view) > limit or view.debt_of(self.seat):
            return moves.Pass()
        # It goes halfway to its limit each time, which ends as creeping would, but sooner.
        return moves.Bid(min(limit, max(auction.high_bid + RAISE, (auction.high_bid + limit) // 2)))

    def _settle(self, view: State, debt: Debt) -> Move:
        if view.players[self.seat].cash >= debt.amount:
            return Pay()
        if raisable(view, self.seat) < debt.amount:
            return moves.Bankrupt()
        deeds = view.deeds_of(self.seat)
        for deed in deeds:
            if not (view.mortgaged[deed] or view.set_is_built_on(deed)):
                return moves.Mortgage(deed)
        return moves.Sell(max(deeds, key=view.buildings.__getitem__))

    def _take_stock(self, view: State) -> None:
        self._revision = view.revision
        if view.owners != self._owners:
            self._owners = view.owners.copy()
            self._sort_sets(view)
        owners, buildings, seat = view.owners, view.buildings, self.seat
        self._jobs = []
        if True in view.mortgaged:
            pledged = [s for s in view.edition.deeds if view.mortgaged[s] and owners[s] == seat]
            self._jobs = [(lift_cost(view, square), moves.Lift(square)) for square in pledged]
        for square in sorted(self._streets, key=buildings.__getitem__):
            short = view.houses == 0 and buildings[square] < view.rules.hotel_after
            if buildings[square] < HOTEL and not short:
                self._jobs.append((view.edition.building_cost[square], moves.Build(square)))

    def _sort_sets(self, view: State) -> None:
        """Find its whole sets, and the swaps of one deed for one that finish a set for both."""
        seat, squares = self.seat, view.edition.squares
        wanted, spare = [], []
        self._streets = []
        for streets in view.edition.sets.values():
            owners = [view.owners[street] for street in streets]
            if seat not in owners or None in owners or not squares[streets[0]].color:
                continue
            others = [owner for owner in owners if owner != seat]
            if not others:
                self._streets += streets
                continue
            if len(others) == 1:
                wanted.append((others[0], streets[owners.index(others[0])]))
            if others.count(others[0]) == len(streets) - 1:
                spare.append((others[0], streets[owners.index(seat)]))
        offers = [
            _at_printed_prices(view, partner, given, taken)
            for partner, taken in wanted
            for other, given in spare
            if partner is not None and partner == other and given not in view.edition.set_of[taken]
        ]
        self._swaps = [offer for offer in offers if offer not in self._tried]


def _at_printed_prices(view: State, partner: int, given: int, taken: int) -> Offer:
    difference = deed_worth(view, taken) - deed_worth(view, given)
    give = Goods(cash=max(difference, 0), deeds=(given,))
    return Offer(partner, give, Goods(cash=max(-difference, 0), deeds=(taken,)))


def _printed_worth(view: State, goods: Goods) -> int:
    deeds = sum(deed_worth(view, deed) for deed in goods.deeds)
    return goods.cash + deeds + goods.cards * view.edition.bail
