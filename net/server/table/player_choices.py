"""What people have asked of a table: autoplay, holds, rematch votes and seat claims."""

from collections.abc import Collection

from passgo.net.protocol.messages import SeatClaim
from passgo.net.server.table.clocks import now


class PlayerChoices:
    """These last for one game, and each ends when the person who made it disconnects."""

    def __init__(self) -> None:
        # A person is named by their rejoin code.
        self.autoplay: dict[int, str] = {}  # by seat: who asked
        self.rematch_votes: set[str] = set()
        self.holding_since: dict[str, float] = {}
        self.claims: dict[str, SeatClaim] = {}

    def stop_autoplay(self, seats: Collection[int]) -> None:
        self.autoplay = {seat: code for seat, code in self.autoplay.items() if seat not in seats}

    def vote_for_rematch(self, code: str) -> None:
        self.rematch_votes.add(code)

    def set_hold(self, code: str, on: bool) -> None:
        since = self.holding_since.pop(code, now())
        if on:
            self.holding_since[code] = since

    def drop_claim(self, code: str) -> None:
        self.claims.pop(code, None)

    def keep_seats(self, kept: list[int]) -> None:
        """Follow a renumbering, in which only these seats remain."""
        self.autoplay = {kept.index(seat): code for seat, code in self.autoplay.items()}
        self.claims.clear()

    def forget(self, code: str) -> None:
        self.autoplay = {seat: each for seat, each in self.autoplay.items() if each != code}
        self.rematch_votes.discard(code)
        self.set_hold(code, False)
        self.drop_claim(code)
