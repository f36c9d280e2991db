"""What people have asked of a table for the moment: holds and seat claims."""

from passgo.net.protocol.messages import SeatClaim
from passgo.net.server.table.clocks import now


class PlayerChoices:
    """These last for one game, and each ends when the person who made it disconnects."""

    def __init__(self) -> None:
        # A person is named by their rejoin code.
        self.holding_since: dict[str, float] = {}
        self.claims: dict[str, SeatClaim] = {}

    def set_hold(self, code: str, on: bool) -> None:
        since = self.holding_since.pop(code, now())
        if on:
            self.holding_since[code] = since

    def drop_claim(self, code: str) -> None:
        self.claims.pop(code, None)

    def forget(self, code: str) -> None:
        self.set_hold(code, False)
        self.drop_claim(code)
