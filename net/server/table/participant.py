"""One connection, as a table or the lobby knows it."""

from collections import deque
from dataclasses import dataclass, field

from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import Link
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.protocol.views import Fields, encode
from passgo.net.server.access import Identity


def recent_lines() -> deque[wire.Line]:
    return deque(maxlen=100)


@dataclass(eq=False)
class Participant:
    """A new one is made each time that a connection enters a table."""

    identity: Identity
    link: Link
    chatter: RateLimiter  # for chat, and for all else that interrupts everyone
    pace: wire.Pace | None = None  # if not the table's
    wants_proof: bool = False

    code: str = ""  # their rejoin code, which is what holds seats
    name: str = ""  # as a spectator
    auto: set[int] = field(default_factory=set)
    holding_since: float | None = None
    knock: wire.SeatClaim | None = None
    rematch: bool = False

    # What they have been sent.
    scene: object = None
    info: wire.TableInfo | None = None
    fields: Fields = field(default_factory=dict)
    lines: deque[wire.Line] = field(default_factory=recent_lines)
    proven: str = ""

    def send(self, message: wire.Message) -> None:
        self.link.send(encode(message))

    def notify(self, text: str) -> None:
        self.send(wire.Line("notice", text))

    def hang_up(self, reason: str, *, retry: bool = False) -> None:
        self.send(wire.Goodbye(reason, retry))
        self.link.close()
