"""A deal between two bots, held back while people have a chance to beat it."""

from dataclasses import dataclass
from typing import Any, cast

from msgspec.structs import replace

from passgo.ai.outbidding import AgreedDeal
from passgo.engine.moves import Proposal
from passgo.engine.state import OpenOffer, State
from passgo.net.protocol.messages import Pace
from passgo.net.server.table.live_game import LiveGame

SECONDS_TO_BID: dict[Pace, float] = {"slow": 20.0, "normal": 12.0, "fast": 8.0, "instant": 6.0}
MOST_EXTENSIONS = 3  # each of the seller's counters, and each undo, starts the time again


@dataclass
class HeldDeal:
    game: LiveGame
    deal: AgreedDeal[Any]
    invited: dict[int, int]  # each person's seller
    scores: list[int]  # the two parties', when they agreed
    seconds: float
    deadline: float = 0.0  # by the game's stopwatch, which a pause stops
    extensions: int = -1

    def restart_time(self) -> None:
        if self.extensions < MOST_EXTENSIONS:
            self.extensions += 1
            self.deadline = self.game.stopwatch.seconds + self.seconds

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.game.stopwatch.seconds

    @property
    def is_open(self) -> bool:
        return any(offer.id == self.deal.offer.id for offer in self.game.state.offers)

    def open_invitations(self) -> list[OpenOffer]:
        return [o for o in self.game.state.offers if self.invited.get(o.partner) == o.maker]

    def is_rival_bid(self, view: State, bidder: int, bid: Proposal) -> bool:
        sells = bid.partner in self.invited.values()
        return sells and self.is_open and self.deal.is_rival_bid(view, bidder, bid)

    def bid_in(self, view: State, seat: int, maker: int, offer: Proposal) -> Proposal | None:
        """The rival bid that this seat would make by sending the offer, or by accepting it."""
        bid: Any = offer
        if maker != seat:
            bid = replace(bid, partner=maker, give=bid.take, take=bid.give)
        return cast(Proposal, bid) if self.is_rival_bid(view, seat, bid) else None

    def invited_bid(self, view: State, seat: int) -> Proposal | None:
        for offer in self.open_invitations():
            if offer.partner == seat:
                return self.bid_in(view, seat, offer.maker, self.game.codec.proposal(offer))
        return None


def parties_scores(game: LiveGame, view: State, offer: OpenOffer) -> list[int]:
    scores = game.ruleset.scores(view)
    return [scores[offer.maker], scores[offer.partner]]
