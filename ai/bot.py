"""The base class of every bot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from passgo.engine.events import Event
from passgo.engine.moves import Move, Reject
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import State

S = TypeVar("S", bound=State)


class Bot(ABC, Generic[S]):
    """Plays one seat of one game, seeing only what a person in that seat would see."""

    def __init__(self, seat: int, seed: int) -> None:
        self.seat = seat
        self.seed = seed
        self.remark = ""  # a short reason for its last move, which the table may repeat
        self.faults: list[str] = []  # what went wrong, until the table or arena reports it

    @abstractmethod
    def decide(self, view: S) -> Move:
        """A move towards the decision that this seat owes: in debt, it may sell before it pays."""

    def volunteer(self, view: S) -> Move | None:
        """An optional move, such as building or an offer, at a fixed point of its own turn."""
        return None

    def answer(self, view: S, maker: int) -> Move:
        """Accept, reject or counter the offer from `maker`."""
        self.remark = "I do not trade."
        return Reject(maker)

    def observe(self, events: Sequence[Event]) -> None:
        """Called with what has happened, in order, as this seat may see it."""

    @property
    def observes(self) -> bool:
        """Whether `observe` needs calling. Skipping it keeps simulations fast."""
        return type(self).observe is not Bot.observe

    def legal_moves(self, view: S) -> list[Move]:
        """This seat's legal moves but new offers. One that takes an amount is listed at a bound."""
        return ruleset_of(view.edition).legal_moves(view, self.seat)

    def parse(self, view: S, words: str) -> Move:
        """The move that a scenario would write so, such as "bid 120"."""
        return ruleset_of(view.edition).parse(view, self.seat, words)
