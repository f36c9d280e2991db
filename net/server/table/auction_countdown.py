"""Going, going, gone: the countdown that closes an auction for which others are waiting."""

from passgo.net.protocol.messages import Pace
from passgo.net.server.table.presence import Presence

SECONDS: dict[Pace, float] = {"slow": 25.0, "normal": 15.0, "fast": 12.0, "instant": 12.0}


class AuctionCountdown:
    def __init__(self) -> None:
        self.deadline: float | None = None  # on the table's stopwatch
        self._high_bid: tuple[int, int] | None = None

    def stop(self) -> None:
        self.deadline = None

    def has_run_out(self, presence: Presence, high_bid: tuple[int, int] | None) -> bool:
        """Start, restart or stop the countdown, as the table now stands. Each bid restarts it."""
        seconds = presence.game.stopwatch.seconds
        if high_bid is None or not _applies(presence):
            self.deadline = None
        elif self.deadline is None or high_bid != self._high_bid:
            self.deadline, self._high_bid = seconds + SECONDS[presence.pace], high_bid
        return self.deadline is not None and self.deadline <= seconds


def _applies(presence: Presence) -> bool:
    """Whether all who owe a bid have asked for a countdown, and someone else waits for them.

    One who holds the bots is typing a bid or raising cash, and a hold has its own limit.
    """
    owing, holds = set(presence.game.state.owing), presence.holds()
    counted: set[int] = set()
    someone_waits = False
    for player in presence.players():
        seats = presence.seats_of(player)
        if owing.isdisjoint(seats):
            someone_waits |= presence.is_in_game(player.code)
        elif player.connection.wants_countdown and player not in holds:
            counted.update(seats)
    allowed = presence.game.seating.auction_countdown
    return allowed and someone_waits and owing <= counted & presence.human_seats()
