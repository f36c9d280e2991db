"""A plan for one player's deeds: how each should stand, and the moves that lead there.

A deed has a level: mortgaged, bare, its houses, a hotel. Only the level to end on is planned,
so a house that is added and taken away again costs nothing.
"""

from collections.abc import Callable, Iterable, Mapping

from passgo.engine.classic.moves import Borrow, Build, Lift, Mortgage, Repay, Sell
from passgo.engine.classic.preview import preview
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction
from passgo.engine.classic.values import credit, levels
from passgo.engine.errors import Refused
from passgo.engine.moves import Move

MORTGAGED = -1  # the lowest level
LOAN = -1  # stands for the bank's loan, among squares

_OVERDRAFT = 10**15  # lets a plan be drawn up first, and paid for afterwards


def deeds_by_set(view: State, owner: int | None = None) -> list[int]:
    deeds = (square for each in view.edition.sets.values() for square in each)
    return [square for square in deeds if owner in (None, view.owners[square])]


def level(view: State, square: int) -> int:
    return MORTGAGED if view.mortgaged[square] else levels(view, square)


def top_level(view: State, seat: int, square: int) -> int:
    buildable = view.edition.squares[square].color and view.owns_set(seat, square)
    return view.rules.hotel_after + 1 if buildable else 0


class Plan:
    """It is never changed. One that the rules refuse, for any reason but cash, is `Refused`."""

    def __init__(
        self, view: State, seat: int, targets: Mapping[int, int] | None = None, loan: int = 0
    ) -> None:
        self.view, self.seat = view, seat
        self._top = view.rules.hotel_after + 1
        self.targets = {
            square: wanted
            for square, wanted in (targets or {}).items()
            if view.owners[square] == seat and wanted != level(view, square)
        }
        self.loan = loan  # to borrow; to repay, if negative
        self.moves: list[Move] = []
        self.takings = dict.fromkeys(self.targets, 0)  # the cash that each deed brings or costs
        self.after = view.copy()
        self._raise_cash()
        self.after.players[seat].cash += _OVERDRAFT
        self._spend()
        self.after.players[seat].cash -= _OVERDRAFT

    @classmethod
    def of(cls, view: State, seat: int, moves: Iterable[Move]) -> "Plan":
        after = preview(view, seat, moves)
        targets = {square: level(after, square) for square in view.deeds_of(seat)}
        return cls(view, seat, targets, after.players[seat].loan - view.players[seat].loan)

    @property
    def auction(self) -> Auction | None:
        """The one that it opens, if its last building is so scarce that others may bid for it."""
        return None if self.view.auction else self.after.auction

    @property
    def cash(self) -> int:
        """What would be left, less any opening bid. It is negative if the plan costs too much."""
        return self.after.players[self.seat].cash - (self.auction.high_bid if self.auction else 0)

    def on(self, view: State) -> "Plan":
        """The same plan in a later position."""
        owed = self.after.players[self.seat].loan
        return Plan(
            view, self.seat, self.targets, self.loan and owed - view.players[self.seat].loan
        )

    def with_loan(self, loan: int) -> "Plan":
        return Plan(self.view, self.seat, self.targets, loan)

    def stepped(self, square: int, way: int) -> "Plan":
        """One level up (1) or down (-1): here, or wherever in the set must come first."""
        if square == LOAN:
            return self._loan_stepped(way)
        return self._raised(square) if way > 0 else self._lowered(square)

    def _loan_stepped(self, way: int) -> "Plan":
        loan = self.loan + way * self.view.edition.step(50)
        if loan * self.loan < 0:
            loan = 0  # stop at no change on the way from borrowing to repaying
        loan = max(-self.view.players[self.seat].loan, min(loan, credit(self.view, self.seat)))
        if loan == self.loan:
            raise Refused("The bank will lend no more." if way > 0 else "Nothing is left to repay.")
        return self.with_loan(loan)

    def _raised(self, square: int) -> "Plan":
        square = self._first(square, 1)
        wanted = self._wanted(square) + 1
        if wanted > self._top:
            raise Refused(f"{self.view.edition.squares[square].name} has a hotel already.")
        plan = Plan(self.view, self.seat, {**self.targets, square: wanted}, self.loan)
        # A hotel sold to a short bank comes down several levels, and takes as many to put back.
        return plan._raised(square) if plan.moves == self.moves else plan

    def _lowered(self, square: int) -> "Plan":
        square = self._first(square, -1)
        standing = self._wanted(square) if self._rising(square) else level(self.after, square)
        if standing == MORTGAGED:
            raise Refused(f"{self.view.edition.squares[square].name} is mortgaged already.")
        return Plan(self.view, self.seat, {**self.targets, square: standing - 1}, self.loan)

    def _wanted(self, square: int) -> int:
        return self.targets.get(square, level(self.view, square))

    def _rising(self, square: int) -> bool:
        return self._wanted(square) > level(self.view, square)

    def _first(self, square: int, way: int) -> int:
        """The deed that must move before this one can go up (1) or down (-1)."""
        view, streets = self.view, self.view.edition.set_of[square]
        now = {s: self._wanted(s) if self._rising(s) else level(self.after, s) for s in streets}
        if not top_level(view, self.seat, square) or max(now.values()) + way < 0:
            return square
        if way > 0 and now[square] == MORTGAGED:
            return square
        if not view.rules.even_build and (min(now.values()) >= 0 if way > 0 else now[square] > 0):
            return square
        # Undo what is planned before planning the opposite, or a house is sold to build another.
        undone = [s for s in streets if (self._wanted(s) - level(view, s)) * way < 0]
        return min(undone or streets, key=lambda s: (now[s] * way, s != square, -s * way))

    def _raise_cash(self) -> None:
        if self.loan > 0:
            self._make(Borrow(self.loan))
        # Houses go back to the bank first, so that it has them to break hotels into.
        for streets in self._sets(first=lambda s: level(self.view, s) < self._top, of=all):
            while over := [s for s in streets if levels(self.after, s) > max(0, self.targets[s])]:
                self._make(Sell(max(over, key=lambda s: levels(self.after, s))))
        for square, wanted in self.targets.items():
            if wanted == MORTGAGED:
                self._make(Mortgage(square))

    def _spend(self) -> None:
        if self.loan < 0:
            self._make(Repay(-self.loan))
        for square in self.targets:
            if self.view.mortgaged[square]:
                self._make(Lift(square))
        # Hotels go up first, so that the houses they replace can be built again.
        for streets in self._sets(first=lambda s: self.targets[s] == self._top, of=any):
            storeys = [
                (storey, square)
                for square in filter(self._rising, streets)
                for storey in range(levels(self.after, square), self.targets[square])
            ]
            for _, square in sorted(storeys):
                self._make(Build(square))

    def _sets(self, first: Callable[[int], bool], of: Callable[..., bool]) -> list[list[int]]:
        """The planned deeds, by set. Sets with `all` or `any` deeds that pass `first` lead."""
        sets = [[s for s in each if s in self.targets] for each in self.view.edition.sets.values()]
        return sorted(sets, key=lambda each: of(map(first, each)), reverse=True)

    def _make(self, move: Move) -> None:
        if self.auction:
            piece = self.auction.piece
            raise Refused(f"The bank is short of {piece}s, so they are auctioned one at a time.")
        before = self.after.players[self.seat].cash
        self.after = preview(self.after, self.seat, [move])
        self.moves.append(move)
        if isinstance(move, Build | Sell | Mortgage | Lift):
            self.takings[move.square] += self.after.players[self.seat].cash - before
