"""The valuation of version 0.1.0, frozen for the bots that exploit it. Never improve it."""

from functools import lru_cache
from typing import NamedTuple

from passgo.ai.classic.bills import next_bills
from passgo.ai.classic.board_stats import squares_in
from passgo.ai.classic.build_plan import PLENTY, build_plan_of
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.promises import standing_claims
from passgo.engine.classic.values import interest


class Weights(NamedTuple):
    """The defaults are `hard`'s."""

    horizon: float = 14.8
    spending: float = 0.88
    growth: float = 0.079
    bricks: float = 1.26
    near_set: float = 0.524
    network: float = 0.386
    fade: float = 0.009
    ruin: float = 2.5
    sharpness: float = 2.62
    next_roll: float = 0.63
    margin: float = 0.12
    envy: float = 0.4
    greed: float = 4
    wariness: float = 10


NORMAL = Weights(13, 0.9, 0.165, 1.85, 0.43, 0.3, 0.004, 0.7, 3.05, 0, 0.05, 0.4, 0.4)
PATIENCE = 60


@lru_cache(maxsize=2048)
def _unfinished(board, deeds, mortgaged):
    """The rent that unfinished groups would bring: by share, by share cubed, and of railroads."""
    parts = [
        _part(board, g, deeds & g.mask, mortgaged & g.mask) for g in board.groups if deeds & g.mask
    ]
    return tuple(map(sum, zip((0, 0, 0), *parts, strict=True)))


@lru_cache(maxsize=2048)
def _part(board, group, held, mortgaged):
    size, count = len(group.squares), held.bit_count()
    share = count / size
    if not group.streets:
        whole = sum(board.rent(square, size - 1) for square in group.squares)
        return 0, 0, whole * share - sum(board.rent(s, count - 1) for s in squares_in(held))
    if count == size:
        return 0, 0, 0
    pledged = sum(board.mortgage_values[square] for square in squares_in(mortgaged))
    plan = build_plan_of(board, group.mask, 0, (0,) * size, PLENTY)
    prize = sum(plan.rent_with(budget * board.unit - pledged) for budget in (500, 1100)) / 2
    return prize * share, prize * share**3, 0


def next_roll_swings(board, view):
    """By seat, what everyone's next roll is likely to move, and the salary drawing near."""
    swings = [view.edition.salary * player.at / len(view.owners) for player in view.players]
    for seat in view.seats_in():
        for amount, chance, square in next_bills(board, view, seat):
            swings[seat] -= amount * chance
            if (owner := view.owners[square]) is not None:
                swings[owner] += amount * chance
    return swings


class Valuation:
    def __init__(self, ownership, view, weights):
        self.ownership, self.view, self.weights = ownership, view, weights
        self.seats, self.work, self.restless = view.seats_in(), 0, False
        self.cash = standing_claims(ownership.board, view)
        if weights.next_roll:
            swings = next_roll_swings(ownership.board, view)
            self.cash = [c + weights.next_roll * s for c, s in zip(self.cash, swings, strict=True)]
        self._rents = [holding.build_plan.rent for holding in ownership.holdings()]
        self._all_rents = sum(self._rents)
        self._hope = 1 / (1 + weights.fade * self._all_rents / ownership.board.unit)
        self.odds = [0.0] * len(self.cash)
        for seat in self.seats:
            self.odds[seat] = self.odds_with(
                seat, self.held(ownership.owned[seat]), self.cash[seat]
            )
        self.total = sum(self.odds)

    def held(self, deeds):
        ownership, weights = self.ownership, self.weights
        part, near, network = _unfinished(ownership.board, deeds, deeds & ownership.mortgaged)
        hopes = 0.26 * part + weights.near_set * near + weights.network * network
        return ownership.holding(deeds), self._hope * hopes

    def odds_with(self, seat, held, cash):
        self.work += 1
        (holding, hopes), weights = held, self.weights
        plan, least = holding.build_plan, 100 * self.ownership.board.unit
        rent = holding.rent_with((cash + holding.spare) * weights.spending)
        means = cash + holding.spare + weights.bricks * plan.raisable
        if means < least:
            means = least * least / (2 * least - means)
        rent += weights.growth * (plan.top_rent + holding.loose_rent - rent)
        strength = means + weights.horizon * len(self.seats) * (rent + hopes)
        survival = means / (means + weights.ruin * (self._all_rents - self._rents[seat]))
        return (strength * survival / least) ** weights.sharpness


class Trade:
    """A swap `(partner, given, taken)` as `seat` sees it. A price is what `seat` would pay."""

    def __init__(self, valuation, seat, swap):
        self.valuation, self.swap = valuation, swap
        partner, given, taken = swap
        ownership, view = valuation.ownership, valuation.view
        self.seats, self.moved = (seat, partner), given | taken
        self._held = [valuation.held(ownership.owned[s] ^ self.moved) for s in self.seats]
        self._fees = [interest(view, squares_in(d & ownership.mortgaged)) for d in (taken, given)]
        self.highest = view.players[seat].cash - self._fees[0]
        self.lowest = self._fees[1] - view.players[partner].cash
        self._others = valuation.total - valuation.odds[seat] - valuation.odds[partner]
        self.chances = [valuation.odds[s] / valuation.total for s in self.seats]
        self._gains = {}

    def gains(self, price):
        valuation, (seat, partner) = self.valuation, self.seats
        if price in self._gains:
            valuation.work += 2
            return self._gains[price]
        cash, held, fees = valuation.cash, self._held, self._fees
        mine = valuation.odds_with(seat, held[0], cash[seat] - fees[0] - price)
        theirs = valuation.odds_with(partner, held[1], cash[partner] - fees[1] + price)
        total = mine + theirs + self._others
        self._gains[price] = mine / total - self.chances[0], theirs / total - self.chances[1]
        return self._gains[price]

    def surplus(self, price, envy, side=0):
        valuation, gains = self.valuation, self.gains(price)
        weights, ownership = valuation.weights, valuation.ownership
        chance, rival, rival_gain = self.chances[side], self.chances[1 - side], gains[1 - side]
        if rival > 0.5:
            alarm = weights.wariness * (rival - 0.5)
            rival_gain += min(alarm, 1) * max(self.gains(0)[1 - side] - rival_gain, 0)
            envy *= 1 + alarm
        if valuation.restless and all(
            ownership.sets_in(ownership.owned[s] ^ self.moved) & self.moved for s in self.seats
        ):
            return gains[side] + 0.02
        least = weights.margin * chance * (1 - chance) + envy * max(rival_gain, 0)
        return gains[side] - least * min(max(2 - valuation.view.round / PATIENCE, 0.1), 1)

    def most_i_would_pay(self, envy):
        return self._last_price(lambda p: self.surplus(p, envy), self.lowest, self.highest)

    def least_they_would_take(self):
        greed = self.valuation.weights.greed
        paid = self._last_price(lambda p: self.surplus(-p, greed, 1), -self.highest, -self.lowest)
        return None if paid is None else -paid

    def _last_price(self, surplus, low, high):
        if low > high or surplus(low) <= 0:
            return None
        step = self.valuation.ownership.board.step
        price = max(int(break_even(surplus, low, high, step) // step) * step, low)
        return price if surplus(price) > 0 else low
