"""The table screen's model: what is shown, and who at this keyboard is playing."""

from passgo.engine.moves import Move
from passgo.net.client.client import Client
from passgo.tui.board.presenter import Choice
from passgo.tui.board.view_state import ViewState


class TableState(ViewState):
    """The keyboard goes to whoever owes the decision, but anyone else here may step in."""

    def __init__(self, client: Client) -> None:
        super().__init__(client.view)
        self.client = client
        self.here: list[int] = []  # the seats at this keyboard that are still in the game
        self.reconnecting = False
        self._decision: object = None

    @property
    def shared(self) -> bool:
        return len(self.here) > 1

    def sync_seat(self) -> None:
        """Give the keyboard to whoever the shown view waits for, if that has changed."""
        view, seats = self.view, self.client.seats
        self.here = [seat for seat in sorted(seats) if not view.players[seat].out]
        if self.seat not in self.here:
            self.seat, self._decision = next(iter(self.here), None), None
        decision = (view.round, view.turn, view.decision, view.owing)
        if decision != self._decision:
            self._decision = decision
            self.hand_back()
            if self.seat in view.owing:
                self.cursor, self.remark = None, ""  # they would hide the new question's cards
        self.presenter.set_seats(seats, self.seat)

    def hand_back(self) -> None:
        """Pass the keyboard round to the next player here who owes the decision, if any does."""
        self.seat = next((s for s in self._from_current() if s in self.view.owing), self.seat)

    def switch(self, step: int = 1) -> None:
        if self.here:
            self.seat = self._from_current()[step % len(self.here)]

    def refusal(self, choice: Choice, seat: int | None) -> str | None:
        if seat is None or not isinstance(choice.do, Move):
            return None
        return self.ruleset.refusal(self.view, seat, choice.do)

    def _from_current(self) -> list[int]:
        start = self.here.index(self.seat) if self.seat in self.here else 0
        return self.here[start:] + self.here[:start]
