"""Board statistics: the turns and income of a lap, computed once for each edition."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from statistics import fmean

from passgo.engine.island.edition import (
    GO,
    JAIL_TRIES,
    KINDS,
    Advance,
    Charge,
    Collect,
    GoToJail,
    IslandEdition,
    Task,
)
from passgo.engine.island.state import HIDDEN, Chip
from passgo.engine.rng import NUMBER_DIE

_HOME, _JAILED = -1, -2  # where a turn can end, besides on a square
_LONGEST_CHAIN = 4  # of Chance cards and flights, beyond which the rest is too unlikely to count
_MOST_SWEEPS = 60
_OVERSHOOT = 0.5  # the part of a turn by which a lap starts beyond GO
Odds = dict[int, float]


class LapStats:
    """Each list is by square. `turns`, `finds` and `income` look from there as far as GO."""

    def __init__(self, edition: IslandEdition) -> None:
        self.edition = edition
        board = range(len(edition.squares))
        self.usual = [edition.usual_value(at) if at in edition.kinds else 0.0 for at in board]
        self.lowest = [min(edition.pile(at), default=0) for at in board]
        self.ease = [_ease(edition, at) for at in board]

        self.turns, landings = _Lap(edition, self.usual).solve()
        self.lap = self.turns[GO] - _OVERSHOOT
        # From each square, the Bells to be had by taking one chip at each landing on an island.
        worth = [usual * ease for usual, ease in zip(self.usual, self.ease, strict=True)]
        self.finds = [[odds * worth[at] for at, odds in enumerate(row)] for row in landings]
        self.income = [sum(row) for row in self.finds]

        faces = len(edition.cranny_die)
        self.wild = edition.cranny_die.count("wild") / faces
        self.named = (1 - self.wild) / len(KINDS)  # the chance that the die names a given kind
        self.cost = fmean(card.cost for card in edition.decorations)
        self.miles = fmean(card.miles for card in edition.decorations) or 1.0
        self.most_miles = max(card.miles for card in edition.decorations)
        self.tasks = [card for card in edition.miles if isinstance(card, Task)]
        self.windfall = _windfall(edition)

    def value(self, chip: Chip) -> float:
        """In Bells, taking a chip that is face down as usual for its pile."""
        return self.usual[chip.pile] if chip.value == HIDDEN else chip.value

    def worth(self, chips: Iterable[Chip]) -> float:
        """Their value, less for those that are hard to sell."""
        return sum([self.ease[chip.pile] * self.value(chip) for chip in chips])


@lru_cache(maxsize=16)
def lap_stats(edition: IslandEdition) -> LapStats:
    return LapStats(edition)


@cache
def jail_wait(tries: int) -> float:
    """The turns that a jailed player expects to lose by rolling. The last try always frees."""
    failure = 1 - 1 / len(NUMBER_DIE)
    return sum(failure**turn for turn in range(1, JAIL_TRIES - tries))


def _ease(edition: IslandEdition, at: int) -> float:
    """How readily an island's chips sell: under 1 if the Cranny die slights their kind."""
    die = edition.cranny_die
    faces = {kind: die.count(kind) + die.count("wild") for kind in KINDS}
    return faces[edition.kinds[at]] / max(faces.values()) if at in edition.kinds else 0


def _windfall(edition: IslandEdition) -> float:
    """What a Chance card pays on average."""
    won = sum(card.amount for card in edition.chance if isinstance(card, Collect))
    lost = sum(card.amount for card in edition.chance if isinstance(card, Charge))
    return (won - lost) / max(1, len(edition.chance))


class _Lap:
    """The walk to GO of a player who rolls out of jail and tends to fly to rich islands."""

    def __init__(self, edition: IslandEdition, usual: list[float]) -> None:
        self.edition, self.usual, self.size = edition, usual, len(edition.squares)
        self._resolved: dict[tuple[int, int], Odds] = {}

    def solve(self) -> tuple[list[float], list[list[float]]]:
        """From each square: the turns to go, and the landings on each square."""
        jail, board = self.edition.jail, range(self.size)
        moves = [self._roll(at) for at in board]
        turns = [0.0] * self.size
        landings = [[0.0] * self.size for _ in board]
        # Only jail leads backwards, so sweeping from the far end settles quickly.
        for _ in range(_MOST_SWEEPS):
            before = turns[GO]
            for at in reversed(board):
                wait, row = 1 + moves[at].get(_JAILED, 0) * jail_wait(0), [0.0] * self.size
                for end, odds in moves[at].items():
                    if end != _HOME:
                        to = jail if end == _JAILED else end
                        wait += odds * turns[to]
                        row = [a + odds * b for a, b in zip(row, landings[to], strict=True)]
                        row[to] += odds
                turns[at], landings[at] = wait, row
            if turns[GO] - before < 0.001:
                break
        return turns, landings

    def _roll(self, at: int) -> Odds:
        return _mix([(1.0, self._move(at, steps, 0)) for steps in NUMBER_DIE])

    def _move(self, at: int, steps: int, chain: int) -> Odds:
        to = at + steps
        if to >= self.size:
            return {_HOME: 1.0}
        if (to, chain) not in self._resolved:
            self._resolved[to, chain] = self._resolve(to, chain + 1)
        return self._resolved[to, chain]

    def _resolve(self, at: int, chain: int) -> Odds:
        edition, kind = self.edition, self.edition.squares[at].kind
        if kind == "go_to_jail":
            return {_JAILED: 1.0}
        ways: list[tuple[float, Odds]] = []
        if kind == "dodo" and chain < _LONGEST_CHAIN:
            ways = [
                (self.usual[to] ** 2, self._move(at, edition.steps(at, to), chain))
                for to in edition.flights[at]
                if to in edition.kinds
            ]
        elif kind == "chance" and chain < _LONGEST_CHAIN:
            for card, copies in Counter(edition.chance).items():
                if isinstance(card, Advance):
                    steps = edition.steps(at, edition.target(card))
                    ways.append((copies, self._move(at, steps, chain)))
                else:
                    ways.append((copies, {_JAILED if isinstance(card, GoToJail) else at: 1.0}))
        return _mix(ways) if ways else {at: 1.0}


def _mix(ways: list[tuple[float, Odds]]) -> Odds:
    whole = sum(weight for weight, _ in ways)
    mixed: Odds = defaultdict(float)
    for weight, odds in ways:
        for end, chance in odds.items():
            mixed[end] += chance * weight / whole
    return mixed
