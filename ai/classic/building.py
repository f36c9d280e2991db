"""Spending at the end of a turn: buildings, mortgages lifted and loans repaid.

A building is worth putting up now, and not next turn, if the rent that it earns in a round
outweighs the chance that the next roll forces it to be sold at half price.
"""

from passgo.ai.classic.bills import next_bills
from passgo.ai.classic.board_stats import squares_in
from passgo.ai.classic.build_plan import BuildStep
from passgo.ai.classic.funds import mortgageable
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.style import Style
from passgo.ai.classic.valuation import DISTANT, rounds_left
from passgo.engine.classic.moves import Borrow, Build, Lift, Mortgage, Repay
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, lift_cost
from passgo.engine.moves import Move

_LOAN_SLOPE = 0.02  # a bank loan's interest for a round
_SOON = 2  # turns: a promise due within so many is saved up for
_BUYING_RESERVE = 200  # kept for buying while the bank has deeds
_INTEREST = 0.1
_SMALL_BILL = 100  # a bill up to this is left to the reserve
_RARE = 0.04  # a bill less likely than this keeps nobody from lifting a mortgage


def spending_plan(ownership: Ownership, view: State, seat: int, style: Style) -> list[Move]:
    mine, player = ownership.owned[seat], view.players[seat]
    steps = ownership.build_plan_for(seat).steps
    if not (steps or mine & ownership.mortgaged or player.loan):
        return []
    spare = ownership.spare(mine) if steps and style.leverage else 0
    board, reserve = ownership.board, style.reserve
    reserve += _BUYING_RESERVE if ownership.free and not steps else 0
    least = (steps[0].cost if steps else board.least_lift) + reserve * board.unit
    if player.cash + spare < least and not view.rules.bank_loans:
        return []  # the usual case, settled quickly
    return _Spending(ownership, view, seat, style, spare).plan(steps)


class _Spending:
    """One player's money, as their plan for this turn spends it."""

    def __init__(
        self, ownership: Ownership, view: State, seat: int, style: Style, spare: int
    ) -> None:
        self.ownership, self.view, self.seat, self.style = ownership, view, seat, style
        self.board = board = ownership.board
        self.moves: list[Move] = []
        self.cash, self.spare = view.players[seat].cash, spare
        self.credit = credit(view, seat) // 2 if style.leverage else 0  # the rest is for a bad day
        self.rivals = len(view.seats_in()) - 1
        self.reserve = style.reserve * board.unit
        for loan in view.loans:
            self.reserve += loan.amount if loan.debtor == seat and loan.turns <= _SOON else 0
        self.bills = next_bills(board, view, seat, over=_SMALL_BILL * board.unit)
        self.mortgage_order: list[tuple[float, int]] | None = None

    def plan(self, steps: list[BuildStep]) -> list[Move]:
        if self._build_steps(steps) and not self.moves:
            self._settle_up()
        return self.moves

    def _build_steps(self, steps: list[BuildStep]) -> bool:
        """Build for as long as it pays, and say whether nothing is left to save up for."""
        view = self.view
        houses, hotels = (view.houses, view.hotels) if view.rules.building_limit else (999, 999)
        stuck, content = 0, True
        for step in self._in_order(steps):
            if stuck >> step.square & 1:
                continue
            if step.houses > houses or (step.houses < 0 and (not hotels or self._hoards(houses))):
                stuck |= self.board.group_at[step.square].mask
            elif self._pays(step) and self._fund(step):
                self.moves.append((Build if step.houses else Lift)(step.square))
                houses, hotels = houses - step.houses, hotels - (step.houses < 0)
            else:
                content = step.slope <= 0
                break
        return content

    def _hoards(self, houses: int) -> bool:
        """Whether a hotel would give the bank back houses that a rival is waiting for."""
        if houses >= self.style.hoards:
            return False
        ownership, view = self.ownership, self.view
        theirs = sum(ownership.sets_in(d) for s, d in enumerate(ownership.owned) if s != self.seat)
        wanted = sum(max(view.rules.hotel_after - view.buildings[s], 0) for s in squares_in(theirs))
        return wanted > houses

    def _in_order(self, steps: list[BuildStep]) -> list[BuildStep]:
        """The steps, with the sets that rivals are about to reach counting for more."""
        timing = self.style.timing
        if not (timing and steps):
            return steps
        groups = {self.board.group_at[step.square] for step in steps}
        boost = {group: 1 + timing * (self._approach(group.squares) - 1) for group in groups}
        timed = [r._replace(slope=r.slope * boost[self.board.group_at[r.square]]) for r in steps]
        return sorted(timed, key=lambda step: -step.slope)

    def _approach(self, squares: tuple[int, ...]) -> float:
        """How likely rivals are to land here on their next rolls, against the usual."""
        board, hits = self.board, 0.0
        for seat, player in enumerate(self.view.players):
            if seat != self.seat and not player.out:
                reach = board.reach[player.at]
                hits += sum(reach.get(s, 0) for s in squares) * (0.4 if player.jailed else 1)
        usual = self.rivals * sum(board.traffic[square] for square in squares)
        return hits / usual if usual else 1

    def _pays(self, step: BuildStep) -> bool:
        left = self.cash + self.spare + self.credit - step.cost
        risk = self.style.caution * self._risk(left)
        return left >= self.reserve and step.slope * self.rivals > risk

    def _risk(self, money: float) -> float:
        return sum([chance for amount, chance, _ in self.bills if amount > money])

    def _fund(self, step: BuildStep) -> bool:
        """Find the cash, from loans and loose deeds that earn less than the step will."""
        if self.cash >= step.cost:
            self.cash -= step.cost
            return True
        if self.mortgage_order is None:
            self.mortgage_order = mortgageable(
                self.board, self.view, self.ownership.owned[self.seat]
            )
        raised: list[Move] = []
        cash, mortgaged, limit = self.cash, 0, step.slope * self.style.leverage
        loan = min(self.credit, step.cost - cash) if limit > _LOAN_SLOPE else 0
        if loan:
            raised.append(Borrow(loan))
        for slope, square in self.mortgage_order:
            if cash + loan >= step.cost or slope >= limit:
                break
            cash += self.board.mortgage_values[square]
            mortgaged += 1
            raised.append(Mortgage(square))
        if cash + loan < step.cost:
            return False
        self.moves += raised
        self.spare -= cash - self.cash
        self.credit -= loan
        self.cash = cash + loan - step.cost
        del self.mortgage_order[:mortgaged]
        return True

    def _settle_up(self) -> None:
        """With nothing to build, repay the bank and lift mortgages, the best earners first."""
        view, board, ownership = self.view, self.board, self.ownership
        mine = ownership.owned[self.seat]
        if not (mine & ownership.mortgaged or view.players[self.seat].loan):
            return
        likely = [amount for amount, _, _ in self.bills if self._risk(amount - 1) > _RARE]
        keep = (
            self.reserve
            + max(likely, default=0)
            + (_BUYING_RESERVE * board.unit if ownership.free else 0)
        )
        if (repaid := min(view.players[self.seat].loan, int(self.cash - keep))) > 0:
            self.moves.append(Repay(repaid))
            self.cash -= repaid
        if self.cash <= keep:
            return
        turns = rounds_left(view) * self.rivals
        slopes = {s: self._slope_if_lifted(s, mine) for s in squares_in(mine & ownership.mortgaged)}
        for square in sorted(slopes, key=lambda square: -slopes[square]):
            pays_back = turns >= DISTANT * self.rivals or slopes[square] * turns > _INTEREST
            if pays_back and self.cash - lift_cost(view, square) >= keep:
                self.cash -= lift_cost(view, square)
                self.moves.append(Lift(square))

    def _slope_if_lifted(self, square: int, mine: int) -> float:
        group = self.board.group_at[square]
        index = 0 if group.streets else (mine & group.mask).bit_count() - 1
        return self.board.rent(square, index) / max(self.board.mortgage_values[square], 1)
