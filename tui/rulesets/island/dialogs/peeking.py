"""What lets a holder peek from within a dialog."""

from collections.abc import Iterable, Mapping

from passgo.engine.island.state import IslandState
from passgo.tui.dialogs.base import SeatDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.dialog import KeyButton


class PeekingDialog(SeatDialog[IslandState]):
    cover: SecretMask

    @property
    def seen(self) -> IslandState:
        return self.cover.seen(self.view)

    def peek_buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("p", "Peek", "peek")

    def peek_offered(self) -> Mapping[str, tuple[str, bool]]:
        return {"peek": (self.cover.label(self.view), True)} if self.cover.shared else {}

    def redraw(self) -> None:
        self.cover.set_seats(self.client.seats, self.seat)
        super().redraw()

    def action_peek(self) -> None:
        self.cover.toggle(self.view)
        self.catch_up()
