"""The trade editor: what is shown of one negotiation, and the keys and clicks that edit it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from passgo.net.client.client import Advice
from passgo.tui.board.presenter import presenter_for
from passgo.tui.dialogs.base import ROW_STEPS
from passgo.tui.dialogs.trade.columns import paint_choices, paint_terms
from passgo.tui.dialogs.trade.negotiation import Negotiation
from passgo.tui.dialogs.trade.summary import Effects
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.keys import Action, Key, hint_line, key_group
from passgo.tui.widgets.sheet import warning
from passgo.tui.widgets.text import Line, Row, Span, bold, muted, player_name

_VERDICTS = {"good": "gain", "poor": "loss"}


class TradeEditor:
    def __init__(self, negotiation: Negotiation[Any], changed: Action, ask_amount: Action) -> None:
        self.negotiation, self.draft = negotiation, negotiation.draft
        self.presenter = presenter_for(negotiation.view.edition.ruleset)
        self.rating: Advice | None = None  # the coach's
        self._changed, self._ask_amount = changed, ask_amount

    def keys(self) -> Iterator[Key]:
        """The keys that edit the draft."""
        draft = self.draft
        arrows = {key: (draft.side, draft.row + by) for key, by in ROW_STEPS.items()}
        arrows |= {"left": (0, draft.row), "right": (1, draft.row)}
        digits = {str(digit): digit for digit in range(10)}
        edits = [
            *key_group(arrows, lambda to: draft.point(*to), printed="↑↓←→", hint="move"),
            Key("space enter", "", draft.toggle, hint="pick"),
            *key_group(digits, draft.type_digit, printed="0-9 + −", hint="amount"),
            *key_group({"+ =": 1, "-": -1}, draft.step),
            Key("backspace", "", draft.erase),
            Key("delete", "", partial(draft.put, 0)),
        ]
        for key in edits:
            yield Key(key.key, "", partial(self.edit, key.do), printed=key.printed, hint=key.hint)

    def edit(self, change: Action) -> None:
        before = self.negotiation.proposal
        change()
        self.negotiation.update_goods()
        if self.negotiation.proposal != before:
            self.negotiation.outcome = self.negotiation.remark = ""
        self._changed()

    def rows(self, side: int) -> int:
        """How many goods the side lists."""
        listed = self.negotiation.baskets if self.negotiation.offer else self.draft.goods
        return max(1, len(listed[side]))

    def cursor(self, side: int) -> int | None:
        return self.draft.row if side == self.draft.side and not self.negotiation.offer else None

    def hints(self, width: int) -> Line:
        starred = any(good.wanted for goods in self.draft.goods for good in goods)
        legend = [Key("★", "", self._changed, hint="wanted for a set")] * starred
        return hint_line([*self.keys(), *legend], width)

    def heading(self, side: int) -> Row:
        negotiation, seat = self.negotiation, self.negotiation.seats[side]
        cash = self.presenter.player_summary(negotiation.view, seat).money
        gives = negotiation.baskets[side]  # counted, since some may be out of sight
        picked = f" ({len(gives)})" if gives and not negotiation.offer else ""
        verb = bold(" gave" if negotiation.done else " gives")
        return Row(
            [player_name(negotiation.view, seat), verb, Span(picked, "gain")],
            "" if negotiation.done else muted(f"has {self._money(cash)}"),
        )

    def paint_goods(self, canvas: Canvas, side: int) -> None:
        if self.negotiation.offer:
            paint_terms(canvas, self.draft.goods[side], self.negotiation.baskets[side], self._money)
        else:
            paint_choices(canvas, self.draft, side, self._money, self._click)

    def effects(self) -> Effects:
        view, market = self.negotiation.view, self.negotiation.market
        return [
            (player_name(view, seat), market.effects(view, seat, give, get) if give or get else ())
            for seat, _, give, get in self.negotiation.sides
        ]

    def notes(self, notice: str) -> Iterator[Line]:
        negotiation = self.negotiation
        if status := self._status():
            yield status
        if negotiation.remark:
            yield [player_name(negotiation.view, negotiation.partner), f": “{negotiation.remark}”"]
        if negotiation.done:
            return
        if negotiation.note and negotiation.stage == "drafting":
            yield [bold("Note: ", "gold"), f"“{negotiation.note}”"]
        if fault := notice or self._fault():
            yield warning(fault)
        elif self.rating:
            verdict, name = self.rating.verdict, negotiation.view.players[negotiation.seat].name
            judged = bold(f"{verdict} for {name}. ", _VERDICTS.get(verdict, ""))
            yield [bold("Coach: ", "gold"), judged, self.rating.text]

    def _fault(self) -> str | None:
        if self.negotiation.offer is None and (self.draft.good.barred or self.draft.empty):
            return self.draft.good.barred
        return self.negotiation.objection()

    def _status(self) -> Line:
        negotiation = self.negotiation
        own, partner = (player_name(negotiation.view, seat) for seat in negotiation.seats)
        match negotiation.stage:
            case "done":
                return bold("✓ It's a deal.", "gain")
            case "waiting":
                return ["Waiting for ", partner, ". If you close this, the offer stays open."]
            case "asked" if negotiation.changed:
                return [partner, bold(" has just changed the offer: this is the new one.", "gold")]
            case "asked":
                return [own, ", will you take this offer from ", partner, "?"]
        if negotiation.outcome:
            return negotiation.outcome
        if negotiation.open_offer:
            maker = player_name(negotiation.view, negotiation.open_offer.maker)
            return ["Sending this replaces the open offer from ", maker, "."]
        return muted("Pick what each side gives.") if self.draft.empty else ""

    def _money(self, amount: int) -> str:
        return self.presenter.money(self.negotiation.view, amount)

    def _click(self, side: int, row: int, change: Action | None) -> None:
        self.draft.point(side, row)
        self.edit(change or self._ask_amount)
