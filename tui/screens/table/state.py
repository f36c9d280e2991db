"""The table screen's model: what is shown, and who at this keyboard is playing."""

from passgo.engine.moves import Move
from passgo.net.client.client import Client
from passgo.tui.board.presenter import Choice
from passgo.tui.board.view_state import ViewState
from passgo.tui.screens.table.hot_seat import HotSeat


class TableState(ViewState):
    def __init__(self, client: Client) -> None:
        super().__init__(client.view)
        self.client = client
        self.hot_seat = HotSeat()
        self.reconnecting = False

    def sync_seat(self) -> None:
        """Give the keyboard to whoever the shown view waits for."""
        seats = self.client.seats
        if self.hot_seat.follow(self.view, seats) and self.hot_seat.seat in self.view.owing:
            self.cursor, self.remark = None, ""  # they would hide the new question's cards
        self.seat = self.hot_seat.seat
        self.presenter.set_seats(seats, self.seat)

    def refusal(self, choice: Choice, seat: int | None) -> str | None:
        if seat is None or not isinstance(choice.do, Move):
            return None
        return self.ruleset.refusal(self.view, seat, choice.do)
