"""The line of the set-up screen that gives a seat extra money to start with."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from passgo.engine.numbers import MOST_MONEY
from passgo.tui.screens.setup.seats import SeatRow
from passgo.tui.widgets.fields import NumberPicker, Picker, PickerOption
from passgo.tui.widgets.panel import TextBlock

_SHARES = (0, 1 / 15, 2 / 15, 1 / 5, 1 / 3, 1 / 2, 2 / 3, 1, 4 / 3, 2)  # of the usual money
_ABOUT = "Extra starting money, say for a child. Step it, or type a number"


class ExtraMoney(Horizontal):
    """A seat and its amount. Each row keeps its own, so that several seats can have some."""

    def __init__(self, rows: Sequence[SeatRow]) -> None:
        super().__init__()
        self._rows, self._usual = rows, 0
        given = next((row.index for row in rows if row.extra_money), 0)
        self.seat = Picker("", [PickerOption(given, "")], given, id="extra-seat")
        self.amount = NumberPicker(
            "", _ABOUT, (), 0, bounds=(0, MOST_MONEY), zero="none", id="extra-money"
        )

    def compose(self) -> ComposeResult:
        yield from (TextBlock("Extra money"), self.seat, self.amount)

    def on_picker_changed(self, event: Picker.Changed) -> None:
        if event.picker is self.amount:
            self._rows[self.seat.value].extra_money = self.amount.value

    def follow(self, usual: int) -> None:
        """Offer the seats as they now are, and sums that suit a start with `usual`."""
        if self._usual not in (0, usual):  # the same sum means something else on another board
            for row in self._rows:
                row.extra_money = round(row.extra_money * usual / self._usual)
        self._usual = usual
        taken = [row for row in self._rows if row.who.value] or self._rows[:1]
        options = [
            PickerOption(row.index, f"seat {number}", "The seat that gets extra money")
            for number, row in enumerate(taken, 1)
        ]
        self.seat.offer(options, self.seat.value)
        self.amount.suggest([int(float(f"{usual * share:.2g}")) for share in _SHARES])
        self.amount.offer((), self._rows[self.seat.value].extra_money)
