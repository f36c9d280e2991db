"""The interface that each ruleset's bots and coach implement."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, Generic, Literal

from msgspec import Struct

from passgo.ai.bot import Bot, S
from passgo.ai.levels import Level, Weights
from passgo.engine.moves import Accept, Move, Proposal
from passgo.engine.rulesets import import_part


class Hint(Struct, frozen=True):
    move: Move
    reason: str


class Rating(Struct, frozen=True):
    """An offer as one of its two sides should see it."""

    verdict: Literal["good", "fair", "poor"]
    reason: str


class Quote(Struct, frozen=True):
    """Terms that a bot would accept, as an offer for the asker to make; None if there are none."""

    offer: Proposal | None
    reason: str


def advice_on_offer(answer: Move) -> str:
    """The plain words with which a hint on an open offer begins."""
    return "This deal helps you." if isinstance(answer, Accept) else "You can do better than this."


class RulesetAI(ABC, Generic[S]):
    """One ruleset's bots, and the advice that coach.py describes. Its one instance is `AI`."""

    @abstractmethod
    def make(self, level: Level, seat: int, seed: int) -> Bot[S]:
        """The bot that the level's `bot` names, with its weights."""

    @abstractmethod
    def hint(self, view: S, seat: int) -> Hint | None: ...

    @abstractmethod
    def rate_offer(self, view: S, seat: int, maker: int, offer: Proposal) -> Rating: ...

    @abstractmethod
    def asking_price(self, view: S, asker: int, offer: Proposal, level: str) -> Quote: ...

    @abstractmethod
    def as_haggled(self, bot: Bot[S], view: S, asker: int, quote: Quote) -> Quote:
        """The quote, or a better price that this bot has named for those goods in this turn."""

    @abstractmethod
    def chances(self, view: S, weights: Weights) -> list[float]:
        """Each seat's chance of winning, as a bot with these weights sees it."""

    @abstractmethod
    def raise_cash(self, view: S, seat: int) -> list[Move]: ...


@cache
def ruleset_ai(ruleset_name: str) -> RulesetAI[Any]:
    found: RulesetAI[Any] = import_part("passgo.ai", ruleset_name, "ruleset_ai").AI
    return found
