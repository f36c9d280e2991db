"""A player's unfinished Miles cards, and redeeming one."""

from collections.abc import Iterable, Mapping
from functools import partial

from textual.geometry import Region, clamp

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import Task
from passgo.engine.island.moves import Redeem
from passgo.engine.island.state import HeldCard, HiddenTask
from passgo.net.client.client import Client
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.dialogs.peeking import PeekingDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import KeyButton
from passgo.tui.widgets.sheet import Action, Window, rule, write_wrapped
from passgo.tui.widgets.text import Line, Row, Span, bold, muted, player_name

_FOOT = 3


class CardsDialog(PeekingDialog):
    DEFAULT_CSS = "CardsDialog > #dialog { width: 80; height: 18; min-height: 18; }"

    def __init__(self, client: Client, seat: int, cover: SecretMask) -> None:
        super().__init__([player_name(client.view, seat), "'s Miles cards"], client, seat)
        self.cover = cover
        self.window = Window(self.redraw)
        ready = (
            row for row, card in enumerate(self.cards) if queries.is_ready(self.seen, seat, card)
        )
        self.row = next(ready, 0)

    @property
    def cards(self) -> list[HeldCard]:
        return self.seen.players[self.seat].cards

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("y", "Redeem", "redeem", primary=True)
        yield from self.peek_buttons()
        yield KeyButton("escape", "Close", "close")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        redeem = ("Redeem", not self._objection())
        return {"redeem": redeem, "close": ("Close", True), **self.peek_offered()}

    def old_keys(self) -> Mapping[str, Action]:
        return {
            "up": partial(self._point, self.row - 1),
            "down": partial(self._point, self.row + 1),
        }

    def wheel(self, rows: int, x: int) -> None:
        self._point(self.row + rows)

    def redraw(self) -> None:
        self.row = clamp(self.row, 0, max(0, len(self.cards) - 1))
        super().redraw()

    def action_redeem(self) -> None:
        async def redeem() -> None:
            await self.client.play(self.seat, Redeem(self.row + 1))
            self.finish()  # or a key that bounced would redeem the next card too

        self.ask(redeem)

    def paint(self, canvas: Canvas) -> None:
        cards = self.cards
        if not cards:
            canvas.centre(
                canvas.area,
                canvas.height // 2,
                muted("Miles squares give Miles cards. You hold none."),
            )
            return
        sheet = Canvas(canvas.width - 2, len(cards), "bar")
        for row, card in enumerate(cards):
            self._paint_card(sheet, row, card)
        foot = canvas.height - _FOOT
        self.window.show(canvas, Region(0, 1, canvas.width, foot - 1), sheet, self.row)
        rule(canvas, foot)
        write_wrapped(canvas, Region(0, foot + 1, canvas.width, _FOOT - 1), [self._note()])

    def _paint_card(self, sheet: Canvas, row: int, card: HeldCard) -> None:
        line = Region(0, row, sheet.width, 1)
        if row == self.row:
            sheet.fill(line, "lit")
            sheet.write(0, row, bold("▶", "gold"))
        left = [bold(f"{wording.card_name(card):<14} "), Span(wording.card_terms(card))]
        sheet.justify(
            line.shrink((0, 1, 0, 2)),
            row,
            Row(left, pieces.progress_span(self.seen, self.seat, card)),
        )
        sheet.on_click(line, partial(self._point, row))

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

    def _point(self, row: int) -> None:
        self.row, self.notice = row, ""
        self.redraw()
