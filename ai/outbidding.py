"""A person's chance to beat a deal that two bots have agreed, for rulesets that have one."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from importlib.util import find_spec
from typing import Generic, NamedTuple

from passgo.ai.bot import S
from passgo.ai.ruleset_ai import Quote, Rating
from passgo.engine.moves import Move, Proposal
from passgo.engine.rulesets import import_part
from passgo.engine.state import OpenOffer


class Invitation(NamedTuple):
    """The seller's offer to a person, on terms that just beat the deal."""

    seller: int
    offer: Proposal
    remark: str


class AgreedDeal(ABC, Generic[S]):
    """An open offer that its partner has decided to accept."""

    def __init__(self, offer: OpenOffer) -> None:
        self.offer = offer

    @abstractmethod
    def invitations(
        self, view: S, sellers: Collection[int], persons: Collection[int]
    ) -> list[Invitation]:
        """At most one for each person: none unless the deal matters and they could beat it."""

    @abstractmethod
    def is_rival_bid(self, view: S, bidder: int, bid: Proposal) -> bool:
        """Whether this offer competes with the deal, and so is judged against it."""

    @abstractmethod
    def answer(self, view: S, bidder: int, bid: Proposal) -> tuple[Move, str]:
        """The seller's answer to a rival bid, and its reason."""

    @abstractmethod
    def quote(self, view: S, bidder: int, bid: Proposal) -> Quote:
        """The rival bid with the least cash that beats the deal."""

    @abstractmethod
    def rate(self, view: S, bidder: int, bid: Proposal) -> Rating:
        """The rival bid for its bidder, against letting the deal close."""


def agreed_deal(view: S, offer: OpenOffer) -> AgreedDeal[S] | None:
    """The `DEAL` in RULESET/outbidding.py, if the ruleset has that file."""
    name = view.edition.ruleset
    if find_spec(f"passgo.ai.{name}.outbidding") is None:
        return None
    deal: AgreedDeal[S] = import_part("passgo.ai", name, "outbidding").DEAL(offer)
    return deal
