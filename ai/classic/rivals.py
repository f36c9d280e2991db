"""What a bot remembers of its dealings with one player."""

from typing import NamedTuple

from passgo.ai.classic.opponent_model import Evidence, OpponentModel
from passgo.ai.classic.trades import Swap
from passgo.ai.rejections import LONGEST_SILENCE


class Proposed(NamedTuple):
    swap: Swap
    price: int
    evidence: Evidence
    major: bool  # it finishes a set
    round: int


class Position(NamedTuple):
    """Where the two sides stand on one swap. A price is what the bot would pay."""

    own: int
    theirs: int | None  # None until they have named one


class Rival:
    def __init__(self) -> None:
        self.model = OpponentModel()
        self.awaited: Proposed | None = None
        self.passed_over: tuple[Swap, int] | None = None  # a fair offer that the bot countered
        # These two are for minor trades, and for those that finish a set.
        self.quiet_until: list[float] = [0, 0]  # a round
        self._refusals = [0, 0]  # since their last trade
        # The haggling of one turn.
        self.positions: dict[Swap, Position] = {}
        self.counters = 0
        self._turn = (0, 0)

    def start_turn(self, round_: int, turn: int) -> None:
        if self._turn != (round_, turn):
            self._turn, self.positions, self.counters = (round_, turn), {}, 0

    def position(self, round_: int, turn: int, swap: Swap) -> Position | None:
        return self.positions.get(swap) if self._turn == (round_, turn) else None

    def note_trade(self) -> None:
        self._refusals = [0, 0]

    def note_refusal(self, proposed: Proposed, persistence: float) -> None:
        """Every further refusal doubles the silence."""
        major = proposed.major
        self._refusals[major] += 1
        beyond = self._refusals[major] - persistence * major
        longest = max(LONGEST_SILENCE, proposed.round / 2)
        self.quiet_until[major] = proposed.round + min(2 ** max(beyond, 0), longest)
        self.quiet_until[not major] = max(self.quiet_until[not major], proposed.round + 1)
