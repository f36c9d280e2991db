"""The base of the island's dialogs, where a player at a shared keyboard can peek at secrets."""

from collections.abc import Iterable

from passgo.engine.island.state import IslandState
from passgo.tui.dialogs.base import SeatDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.keys import Key


class PeekingDialog(SeatDialog[IslandState]):
    mask: SecretMask

    @property
    def seen(self) -> IslandState:
        return self.mask.seen(self.view)

    def peek_keys(self) -> Iterable[Key]:
        if self.mask.shared:
            yield Key("p", self.mask.label(self.view), self._toggle_peek)

    def redraw(self) -> None:
        self.mask.set_seats(self.client.seats, self.seat)
        super().redraw()

    def _toggle_peek(self) -> None:
        self.mask.toggle(self.view)
        self.catch_up()
