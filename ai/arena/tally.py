"""The results of games, which add up to the same whatever order they come in."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, Self

from msgspec import Struct

_WIN = 840  # a win in whole parts, so that a tie among up to eight divides exactly
_Z_95 = 1.959964


class Tally(Struct):
    win_parts: list[int]  # by entrant
    lead_parts: list[int]  # of the games that were stopped
    faults: list[int]
    first_faults: dict[int, tuple[int, str]] = {}  # an entrant's earliest: its game, and what
    games: int = 0
    turns: int = 0
    lengths: list[int] = []  # in rounds, of each game that finished
    records: dict[int, Any] = {}  # by game: what a watcher kept

    @classmethod
    def empty(cls, entrants: int) -> Self:
        return cls([0] * entrants, [0] * entrants, [0] * entrants)

    @property
    def finished(self) -> int:
        return len(self.lengths)

    def add_game(self, turns: int, rounds: int, winners: Sequence[int]) -> None:
        self.games += 1
        self.turns += turns
        if winners:
            self.lengths.append(rounds)
        for entrant in winners:
            self.win_parts[entrant] += _WIN // len(winners)

    def add_leaders(self, leaders: Sequence[int]) -> None:
        for entrant in leaders:
            self.lead_parts[entrant] += _WIN // len(leaders)

    def add_faults(self, entrant: int, number: int, faults: Sequence[str]) -> None:
        if faults:
            self.faults[entrant] += len(faults)
            self._keep_earliest(entrant, (number, faults[0]))

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.turns += other.turns
        self.lengths += other.lengths
        self.records |= other.records
        for entrant, parts in enumerate(other.win_parts):
            self.win_parts[entrant] += parts
            self.lead_parts[entrant] += other.lead_parts[entrant]
            self.faults[entrant] += other.faults[entrant]
        for entrant, fault in other.first_faults.items():
            self._keep_earliest(entrant, fault)

    def wins(self, entrant: int) -> float:
        return _games(self.win_parts[entrant])

    def leads(self, entrant: int) -> float:
        """How many of the stopped games it was leading."""
        return _games(self.lead_parts[entrant])

    def share(self, entrant: int) -> float:
        return self.wins(entrant) / self.games

    def interval(self, entrant: int) -> tuple[float, float]:
        return wilson_interval(self.share(entrant), self.games)

    def length(self, percentile: int) -> int | None:
        """The rounds within which this share of the finished games ended."""
        if not self.lengths:
            return None
        return sorted(self.lengths)[max(0, -(-self.finished * percentile // 100) - 1)]

    def _keep_earliest(self, entrant: int, fault: tuple[int, str]) -> None:
        self.first_faults[entrant] = min(fault, self.first_faults.get(entrant, fault))


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% interval for a share of so many trials."""
    slack = _Z_95**2 / trials
    middle = (share + slack / 2) / (1 + slack)
    reach = sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def _games(parts: int) -> float:
    """A whole number, unless ties were shared."""
    return parts / _WIN if parts % _WIN else parts // _WIN
