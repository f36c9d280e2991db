"""The dialog that lists a player's unfinished Miles cards, and redeems one."""

from collections.abc import Iterable

from textual.app import ComposeResult

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import Task
from passgo.engine.island.moves import Redeem
from passgo.engine.island.state import HeldCard, HiddenTask
from passgo.net.client.client import Client
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.dialogs.peeking import PeekingDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.sheet import lines_sheet
from passgo.tui.widgets.text import Line, Span, bold, muted, player_name, wrap


class CardsDialog(PeekingDialog):
    def __init__(self, client: Client, seat: int, mask: SecretMask) -> None:
        super().__init__([player_name(client.view, seat), "'s Miles cards"], client, seat)
        self.mask = mask
        self.menu = Menu(self._items())
        ready = (
            row for row, card in enumerate(self.cards) if queries.is_ready(self.seen, seat, card)
        )
        self.menu.highlighted = next(ready, 0)

    @property
    def row(self) -> int:
        return self.menu.highlighted or 0

    @property
    def cards(self) -> list[HeldCard]:
        return self.seen.players[self.seat].cards

    def body(self) -> ComposeResult:
        yield self.menu

    def foot(self) -> ComposeResult:
        yield lines_sheet(self._notes)

    def keys(self) -> Iterable[Key]:
        yield Key("y", "Redeem", self._redeem, enabled=not self._objection(), primary=True)
        yield from self.peek_keys()
        yield Key("escape", "Close", self.finish)

    def redraw(self) -> None:
        super().redraw()
        if (items := self._items()) != self.menu.items:
            self.menu.show(items)

    def on_option_list_option_highlighted(self) -> None:
        self.notice = ""
        self.redraw()

    def _redeem(self) -> None:
        async def redeem() -> None:
            await self.client.play(self.seat, Redeem(self.row + 1))
            self.finish()  # or a key that bounced would redeem the next card too

        self.request(redeem)

    def _items(self) -> list[MenuItem]:
        """Choosing one only highlights it, since Enter and Space never spend."""
        return [
            MenuItem(
                [bold(f"{wording.card_name(card):<14} "), wording.card_terms(card)],
                self.catch_up,
                pieces.progress_span(self.seen, self.seat, card),
                id=row,
            )
            for row, card in enumerate(self.cards)
        ] or [MenuItem(muted("Miles squares give Miles cards. You hold none."))]

    def _notes(self, width: int) -> list[Line]:
        if not self.cards:
            return []
        note = wrap(self._note(), width)
        least = 3 if self.shape.narrow else 2  # so that the list holds still
        return [Span("─" * width, "rule"), *note, *[""] * (least - len(note))]

    def _note(self) -> Line:
        card = self.cards[min(self.row, len(self.cards) - 1)]
        if isinstance(card, HiddenTask):
            return "This task is covered. Have the others look away, and peek."
        if fault := self.notice or self._objection():
            return Span(fault, "gold")
        player = self.seen.players[self.seat]
        if isinstance(card, Task):
            chips = queries.task_chips(self.view.edition, player.chips, card)
            return (
                f"It takes your cheapest such chips, worth {wording.bells(queries.total(chips))}."
            )
        left = wording.bells(player.bells - card.bells)
        return f"You would keep {left}. There is also a last call, after the final shop."

    def _objection(self) -> str | None:
        return self.client.ruleset.refusal(self.seen, self.seat, Redeem(self.row + 1))
