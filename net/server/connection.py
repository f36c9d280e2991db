"""A client's connection: who it is, its preferences, and sending to it."""

from dataclasses import dataclass

from passgo.engine.errors import Refused
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import Edition, HouseRules
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import Link
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.protocol.views import encode
from passgo.net.server.access import Identity


@dataclass(eq=False)
class Connection:
    """It lasts from table to table. Only its session sets its fields."""

    identity: Identity
    link: Link
    chat_limiter: RateLimiter  # for chat, and for all else that interrupts everyone
    pace: wire.Pace | None = None  # if not the table's
    bids_in_turn: bool = False
    wants_countdown: bool = False
    wants_proof: bool = False
    revision: int = 0

    def check_revision(self, edition: Edition, rules: HouseRules) -> None:
        """Refuse a game that would send this client a value that it rejects."""
        if ruleset_of(edition).revision_needed(edition, rules) > self.revision:
            raise Refused("That game needs a newer passgo: upgrade yours, or join with plain ssh.")

    def send(self, message: wire.Message) -> None:
        self.link.send(encode(message))

    def hang_up(self, reason: str, *, retry: bool = False) -> None:
        self.send(wire.Goodbye(reason, retry))
        self.link.close()
