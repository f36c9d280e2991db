"""What the sparring styles share: rules of thumb, with none of the product's judgement.

Money is counted as on the US and UK boards, where they play.
"""

from random import Random
from typing import NamedTuple

from passgo.ai.bot import Bot
from passgo.engine.classic import moves
from passgo.engine.classic.auctions import least_bid
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.rent import rent
from passgo.engine.classic.values import lift_cost, raisable
from passgo.engine.moves import Accept, Bail, End, Pay, Reject, Roll

# What players' guides say of each colour, against an average set.
QUALITY = {
    "brown": 0.5, "light_blue": 1.05, "pink": 1.0, "orange": 1.4,
    "red": 1.15, "yellow": 1.1, "green": 0.85, "dark_blue": 1.1,
}  # fmt: skip
ROLL, END = Roll(), End()


class Terms(NamedTuple):
    """A trade from the sparring bot's side. `price` is what it pays."""

    partner: int
    gives: tuple[int, ...]
    gets: tuple[int, ...]
    price: int

    def offer(self):
        give = Goods(cash=max(self.price, 0), deeds=self.gives)
        return Offer(self.partner, give, Goods(cash=max(-self.price, 0), deeds=self.gets))


class SparringBot(Bot):
    """Buys nearly everything, builds to three houses first, and refuses every trade."""

    reserve = 60
    fear = 0.25  # the share of the highest rent that it also keeps back
    mortgages = True  # to buy and to build
    most_buildings = 5
    bids = (1.0, 1.5, 2.0)  # times the printed price: for any deed, to block a set, to finish one
    offers_in_a_turn = 1

    def __init__(self, seat, seed):
        super().__init__(seat, seed)
        self.random = Random(seed)
        self.refused = {}  # how often each trade was offered, by its partner and deeds
        self._owners, self._revision, self._turn, self._offers = None, -1, 0, 0
        self._countered = None

    def proposals(self, view):
        """The trades that it wants, best first."""
        return ()

    def accepts(self, view, terms):
        return False

    def counter(self, view, terms):
        return None

    def decide(self, view):
        if not view.agenda and not view.must_roll:
            return END
        me = view.players[self.seat]
        if view.decision == "roll" and not me.jailed:
            return ROLL
        self._survey(view)
        match view.decision:
            case "roll" if self.wants_out(view):
                if me.jail_cards:
                    return moves.UseCard()
                return ROLL if refusal(view, self.seat, Bail()) else Bail()
            case "roll":
                return ROLL
            case "buy":
                price = view.edition.squares[me.at].price
                if self.limit(view, me.at) < price and me.cash < price + self.reserve:
                    return moves.Decline()
                return moves.Buy() if me.cash >= price else self._mortgage(view) or moves.Decline()
            case "bid":
                return self._bid(view, view.auction)
            case "debt":
                return self._settle(view, view.pending)
        return self.legal_moves(view)[0] if view.decision != "choose" else Pay()

    def volunteer(self, view):
        self._survey(view)
        if self._turn != view.round:
            self._turn, self._offers = view.round, 0
        if self._offers < self.offers_in_a_turn:
            self._offers += 1
            for terms in self.proposals(view):
                if not refusal(view, self.seat, offer := terms.offer()):
                    self.refused[terms[:3]] = self.refused.get(terms[:3], 0) + 1
                    return offer
            self._offers = self.offers_in_a_turn
        return self._spend(view) if self._work else None

    def answer(self, view, maker):
        self._survey(view)
        offer = view.offer_between(self.seat, maker)
        terms = Terms(maker, offer.take.deeds, offer.give.deeds, offer.take.cash - offer.give.cash)
        if self.accepts(view, terms) and not refusal(view, self.seat, Accept(maker)):
            return Accept(maker)
        if self._countered != (turn := (view.round, view.turn, maker)):
            self._countered = turn
            if (reply := self.counter(view, terms)) and not refusal(view, self.seat, reply.offer()):
                return reply.offer()
        return Reject(maker)

    def wants_out(self, view):
        return not any(view.buildings[s] for s in view.edition.deeds if s not in self.deeds)

    def limit(self, view, square):
        """The most that it pays the bank for a deed."""
        others = {view.owners[s] for s in view.edition.set_of[square] if s != square}
        times = self.bids[0]
        if len(others) == 1 and None not in others and view.edition.squares[square].color:
            times = self.bids[2] if self.seat in others else self.bids[1]
        spare = self.funds(view, self.seat) if self.mortgages else self.cash(view) - self.reserve
        return min(int(view.edition.squares[square].price * times), spare)

    def cash(self, view, seat=None):
        return view.players[self.seat if seat is None else seat].cash

    def funds(self, view, seat):
        """Cash, and what the deeds outside whole sets would raise."""
        return self.cash(view, seat) + sum(
            view.edition.squares[s].price // 2 for s in self.loose[seat] if not view.mortgaged[s]
        )

    def printed(self, view, deeds):
        return sum(view.edition.squares[s].price // (1 + view.mortgaged[s]) for s in deeds)

    def finished(self, view, seat, gets, gives=()):
        """The colours that this seat would finish."""
        return [
            color
            for color in dict.fromkeys(view.edition.squares[s].color for s in gets)
            if color
            and all(
                s in gets or (view.owners[s] == seat and s not in gives)
                for s in view.edition.sets[color]
            )
        ]

    def breaks_set(self, view, gives):
        return any(view.edition.squares[s].color in self.sets[self.seat] for s in gives)

    def _survey(self, view):
        if view.revision == self._revision:
            return
        self._revision = view.revision
        if view.owners != self._owners:
            self._owners = view.owners.copy()
            self._sort_deeds(view)
        buildings = view.buildings
        self._work = any(map(view.mortgaged.__getitem__, self.deeds)) or any(
            buildings[s] < 5 for color in self.sets[self.seat] for s in view.edition.sets[color]
        )
        self._highest_rent = None

    def _sort_deeds(self, view):
        """`shared` holds each colour that it and one rival own between them, best first."""
        seat, owners = self.seat, view.owners
        self.deeds, self.shared = view.deeds_of(seat), []
        self.sets, self.loose = [[] for _ in view.players], [[] for _ in view.players]
        for name, squares in sorted(view.edition.sets.items(), key=lambda p: -QUALITY.get(p[0], 0)):
            holders = {owners[s] for s in squares}
            if name in QUALITY and len(holders) == 1 and None not in holders:
                self.sets[holders.pop()].append(name)
                continue
            for square in squares:
                if owners[square] is not None:
                    self.loose[owners[square]].append(square)
            if name in QUALITY and len(holders) == 2 and seat in holders and None not in holders:
                mine = tuple(s for s in squares if owners[s] == seat)
                theirs = tuple(s for s in squares if owners[s] != seat)
                self.shared.append((name, owners[theirs[0]], mine, theirs))

    def swaps(self):
        """Each trade that finishes a set for both: its colour, theirs, and the terms."""
        for color, partner, _, gets in self.shared:
            for other, holder, gives, _ in self.shared:
                if holder == partner and other != color:
                    yield color, other, Terms(partner, gives, gets, 0)

    def _bid(self, view, auction):
        if view.debt_of(self.seat):
            return moves.Pass()
        if auction.piece:
            bid = next((m for m in self.legal_moves(view) if m.word == "bid"), None)
            cheap = bid and bid.amount <= 1.5 * view.edition.building_cost[bid.square]
            if not cheap or bid.amount + 20 > self.cash(view) - self.reserve:
                return moves.Pass()
            return moves.Bid(bid.amount + 20, bid.square)
        least, limit = least_bid(view), self.limit(view, auction.square)
        if least > limit:
            return moves.Pass()
        if least > self.cash(view):
            return self._mortgage(view) or moves.Pass()
        return moves.Bid(min(least + 9 + (limit - least) // 4, limit, self.cash(view)))

    def _mortgage(self, view, streets_only=False):
        """Streets go before railroads and utilities, which earn more."""
        squares = view.edition.squares
        clear = [s for s in self.loose[self.seat] if not view.mortgaged[s]]
        square = min(clear, key=lambda s: (not squares[s].color, s), default=None)
        if square is None or (streets_only and not squares[square].color):
            return None
        return moves.Mortgage(square)

    def _settle(self, view, debt):
        if self.cash(view) >= debt.amount:
            return Pay()
        if raisable(view, self.seat) < debt.amount:
            return moves.Bankrupt()
        if move := self._mortgage(view):
            return move
        for square in self.deeds:
            if not (view.mortgaged[square] or view.set_is_built_on(square)):
                return moves.Mortgage(square)
        for color in reversed(self.sets[self.seat]):
            square = max(view.edition.sets[color], key=view.buildings.__getitem__)
            if view.buildings[square]:
                return moves.Sell(square)
        return moves.Bankrupt()

    def _spend(self, view):
        if self._highest_rent is None:
            built = [s for s in view.edition.deeds if view.buildings[s] and s not in self.deeds]
            self._highest_rent = max((rent(view, s) for s in built), default=0)
        keep = self.reserve + self.fear * self._highest_rent
        cash, funds = self.cash(view), self.funds(view, self.seat)
        for height in (3, self.height(view)):
            for color in self.sets[self.seat]:
                streets = view.edition.sets[color]
                square = min(
                    reversed(streets), key=lambda s: (not view.mortgaged[s], view.buildings[s])
                )
                built, cost = view.buildings[square], view.edition.building_cost[square]
                if view.mortgaged[square]:
                    move, cost = moves.Lift(square), lift_cost(view, square)
                elif built < height and (view.hotels if built == 4 else view.houses):
                    move = moves.Build(square)
                else:
                    continue
                if (funds if self.mortgages else cash) - cost < keep:
                    return None
                return move if cash >= cost else self._mortgage(view, streets_only=height > 3)
        pledged = [s for s in self.deeds if view.mortgaged[s]]
        square = min(pledged, key=lambda s: bool(view.edition.squares[s].color), default=None)
        if square is not None and cash - lift_cost(view, square) >= keep + 200:
            return moves.Lift(square)
        return None

    def height(self, view):
        """How many buildings it wants on a street."""
        return self.most_buildings
