"""Spending at the end of a turn: buildings, mortgages lifted and loans repaid.

A building is worth putting up now, and not next turn, if the rent that it earns in a round
outweighs the chance that the next roll forces it to be sold at half price.
"""

from passgo.ai.classic.board import USUAL_PIPS, Board, squares_in
from passgo.ai.classic.funds import pawnable
from passgo.ai.classic.holdings import Survey
from passgo.ai.classic.ladder import Rung
from passgo.ai.classic.style import Style
from passgo.ai.classic.valuation import DISTANT, rounds_left
from passgo.engine.classic.moves import Borrow, Build, Lift, Mortgage, Repay
from passgo.engine.classic.rent import immunity, is_due, rent
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, lift_cost
from passgo.engine.moves import Move

_LOAN_SLOPE = 0.02  # a bank loan's interest for a round
_RARE = 0.04  # a bill less likely than this keeps nobody from lifting a mortgage


def bill(view: State, seat: int, square: int) -> int:
    """What landing here would cost this player."""
    if view.owners[square] is None:
        return view.edition.squares[square].amount
    if not is_due(view, seat, square) or (view.immunities and immunity(view, seat, square)):
        return 0
    return rent(view, square, USUAL_PIPS)


def next_bills(board: Board, view: State, seat: int) -> list[tuple[int, float]]:
    """What the next roll may cost, with the chance of each amount."""
    player = view.players[seat]
    moving = 1 / 6 if player.jailed and player.tries + 1 < view.rules.jail_tries else 1
    owners, squares = view.owners, view.edition.squares
    return [
        (bill(view, seat, square), chance * moving)
        for square, chance in board.reach[player.at].items()
        if owners[square] != seat and (owners[square] is not None or squares[square].amount)
    ]


class Spending:
    """One player's plan for this turn's money, in `moves`."""

    def __init__(self, survey: Survey, view: State, seat: int, style: Style) -> None:
        self.survey, self.view, self.seat, self.style = survey, view, seat, style
        self.board = survey.board
        self.moves: list[Move] = []
        self.cash = view.players[seat].cash
        self.rivals = len(view.seats_in()) - 1
        self.bills = next_bills(self.board, view, seat)
        owed = sum(loan.amount for loan in view.loans if loan.debtor == seat and loan.turns <= 2)
        self.reserve = style.reserve * self.board.unit + owed
        self.pawns = pawnable(self.board, view, survey.owned[seat]) if style.leverage else []
        self.spare = sum(self.board.prices[square] // 2 for _, square in self.pawns)
        self.credit = credit(view, seat) // 2 if style.leverage else 0  # the rest is for a bad day
        if self._climb() and not self.moves:
            self._settle_up()

    def _climb(self) -> bool:
        """Build for as long as it pays, and say whether nothing is left to save up for."""
        view, survey = self.view, self.survey
        rungs = survey.ladder(survey.sets_in(survey.owned[self.seat])).rungs
        houses, hotels = (view.houses, view.hotels) if view.rules.building_limit else (999, 999)
        stuck, content = 0, True
        for rung in self._in_order(rungs):
            if stuck >> rung.square & 1:
                continue
            if rung.houses > houses or (rung.houses < 0 and (not hotels or self._hoards(houses))):
                stuck |= self.board.group_at[rung.square].mask
            elif self._pays(rung) and self._fund(rung):
                self.moves.append((Build if rung.houses else Lift)(rung.square))
                houses, hotels = houses - rung.houses, hotels - (rung.houses < 0)
            else:
                content = rung.slope <= 0
                break
        return content

    def _in_order(self, rungs: list[Rung]) -> list[Rung]:
        """The rungs, with the sets that rivals are about to reach counting for more."""
        timing = self.style.timing
        if not (timing and rungs):
            return rungs
        groups = {self.board.group_at[rung.square] for rung in rungs}
        boost = {group: 1 + timing * (self._approach(group.squares) - 1) for group in groups}
        timed = [r._replace(slope=r.slope * boost[self.board.group_at[r.square]]) for r in rungs]
        return sorted(timed, key=lambda rung: -rung.slope)

    def _approach(self, squares: tuple[int, ...]) -> float:
        """How likely rivals are to land here on their next rolls, against the usual."""
        board, hits = self.board, 0.0
        for seat, player in enumerate(self.view.players):
            if seat != self.seat and not player.out:
                reach = board.reach[player.at]
                hits += sum(reach.get(s, 0) for s in squares) * (0.4 if player.jailed else 1)
        usual = self.rivals * sum(board.traffic[square] for square in squares)
        return hits / usual if usual else 1

    def _hoards(self, houses: int) -> bool:
        """A hotel frees its houses, which is a gift to a rival who is waiting for some."""
        if houses >= self.style.hoard:
            return False
        survey, most = self.survey, self.view.rules.hotel_after
        return any(
            survey.buildings[square] < most
            for seat, deeds in enumerate(survey.owned)
            if seat != self.seat
            for group in survey.sets_in(deeds)
            for square in group.squares
        )

    def _pays(self, rung: Rung) -> bool:
        left = self.cash + self.spare + self.credit - rung.cost
        return left >= self.reserve and rung.slope * self.rivals > self.style.caution * self._risk(
            left
        )

    def _risk(self, money: float) -> float:
        return sum([chance for amount, chance in self.bills if amount > money])

    def _fund(self, rung: Rung) -> bool:
        """Find the cash, from loans and loose deeds that earn less than the rung will."""
        raised: list[Move] = []
        cash, pawned, limit = self.cash, 0, rung.slope * self.style.leverage
        loan = min(self.credit, max(rung.cost - cash, 0)) if limit > _LOAN_SLOPE else 0
        if loan:
            raised.append(Borrow(loan))
        for slope, square in self.pawns:
            if cash + loan >= rung.cost or slope >= limit:
                break
            cash += self.board.prices[square] // 2
            pawned += 1
            raised.append(Mortgage(square))
        if cash + loan < rung.cost:
            return False
        self.moves += raised
        self.spare -= cash - self.cash
        self.credit -= loan
        self.cash = cash + loan - rung.cost
        del self.pawns[:pawned]
        return True

    def _settle_up(self) -> None:
        """With nothing to build, repay the bank and lift mortgages, the best earners first."""
        view, board, survey = self.view, self.board, self.survey
        likely = [amount for amount, _ in self.bills if self._risk(amount - 1) > _RARE]
        keep = self.reserve + max(likely, default=0) + (200 * board.unit if survey.free else 0)
        if (repaid := min(view.players[self.seat].loan, int(self.cash - keep))) > 0:
            self.moves.append(Repay(repaid))
            self.cash -= repaid
        mine = survey.owned[self.seat]
        turns = rounds_left(view) * self.rivals
        slopes = {s: self._slope_if_lifted(s, mine) for s in squares_in(mine & survey.mortgaged)}
        for square in sorted(slopes, key=lambda square: -slopes[square]):
            pays_back = turns >= DISTANT * self.rivals or slopes[square] * turns > 0.1
            if pays_back and self.cash - lift_cost(view, square) >= keep:
                self.cash -= lift_cost(view, square)
                self.moves.append(Lift(square))

    def _slope_if_lifted(self, square: int, mine: int) -> float:
        group = self.board.group_at[square]
        index = 0 if group.streets else (mine & group.mask).bit_count() - 1
        return self.board.rent(square, index) / max(self.board.prices[square] // 2, 1)
