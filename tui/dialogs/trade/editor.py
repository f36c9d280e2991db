"""The talks on the canvas, and the keys and clicks that edit their draft."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from textual.geometry import Region

from passgo.net.client.client import Advice
from passgo.tui.board.presenter import presenter_for
from passgo.tui.dialogs.trade.columns import Clicks, draw_choices, draw_terms
from passgo.tui.dialogs.trade.negotiation import Negotiation
from passgo.tui.dialogs.trade.sides import Side, paint_sides
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import Action, Window, key_hints
from passgo.tui.widgets.text import Line, Row, Span, bold, muted, player_name

_VERDICTS = {"good": "gain", "poor": "loss"}
_HINTS = (("↑↓←→", "move"), ("Space", "pick"), ("0-9 + −", "amount"), ("★", "wanted for a set"))


class TradeEditor:
    def __init__(self, talks: Negotiation[Any], changed: Action, ask_amount: Action) -> None:
        self.talks, self.draft = talks, talks.draft
        self.face = presenter_for(talks.view.edition.ruleset)
        self.windows = (Window(changed), Window(changed))
        self.rating: Advice | None = None  # the coach's
        self._changed, self._ask_amount = changed, ask_amount

    def old_keys(self) -> Mapping[str, Action]:
        draft = self.draft
        if self.talks.stage != "drafting":
            return {"up": partial(self._scroll, -1), "down": partial(self._scroll, 1)}
        rows = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -999, "end": 999}
        edits: dict[str, Action] = {
            **{key: partial(draft.point, draft.side, draft.row + by) for key, by in rows.items()},
            "left": partial(draft.point, 0, draft.row),
            "right": partial(draft.point, 1, draft.row),
            "space": draft.toggle,
            "enter": draft.toggle,
            "+": partial(draft.step, 1),
            "=": partial(draft.step, 1),
            "-": partial(draft.step, -1),
            "backspace": draft.erase,
            "delete": partial(draft.put, 0),
            **{str(digit): partial(draft.type_digit, digit) for digit in range(10)},
        }
        return {key: partial(self.edit, edit) for key, edit in edits.items()}

    def edit(self, change: Action) -> None:
        before = self.talks.proposal
        change()
        self.talks.restock()
        if self.talks.proposal != before:
            self.talks.outcome = self.talks.remark = ""
        self._changed()

    @property
    def rows(self) -> int:
        """How many goods the longer side has on show."""
        return max(map(len, self.talks.baskets if self.talks.offer else self.draft.goods))

    def paint(self, canvas: Canvas, area: Region, notice: str) -> None:
        if self.talks.stage == "drafting":
            area = area.shrink((0, 0, 1, 0))
            starred = any(good.wanted for goods in self.draft.goods for good in goods)
            hints = key_hints(area.width, *(_HINTS if starred else _HINTS[:-1]))
            canvas.centre(area, area.bottom, hints)
        sides = [self._side(0), self._side(1)]
        paint_sides(canvas, area, sides, list(self._notes(notice)), self.rows)

    def _side(self, side: int) -> Side:
        talks, view = self.talks, self.talks.view
        seat = (talks.seat, talks.partner)[side]
        name = player_name(view, seat)
        gives, gets = talks.baskets[side], talks.baskets[1 - side]
        money = partial(self.face.money, view)
        picked = f" ({len(gives)})" if gives and not talks.offer else ""  # some may be out of sight
        heading = Row(
            [name, bold(" gave" if talks.done else " gives"), Span(picked, "gain")],
            "" if talks.done else muted(f"has {money(self.face.standing(view, seat).money)}"),
        )
        effects = talks.market.effects(view, seat, gives, gets) if gives or gets else ()
        goods: Callable[[int], Canvas]
        if talks.offer:
            goods = partial(draw_terms, goods=self.draft.goods[side], basket=gives, money=money)
            return Side(heading, goods, name, effects, self.windows[side])
        clicks = Clicks(self._click, self._step, self._click_amount)
        goods = partial(draw_choices, draft=self.draft, side=side, money=money, clicks=clicks)
        cursor = self.draft.row if side == self.draft.side else None
        return Side(heading, goods, name, effects, self.windows[side], cursor)

    def _notes(self, notice: str) -> Iterator[Line]:
        talks = self.talks
        if status := self._status():
            yield status
        if talks.remark:
            yield [player_name(talks.view, talks.partner), f": “{talks.remark}”"]
        if talks.done:
            return
        if fault := notice or self._fault():
            yield Span(f"! {fault}", "loss")
        elif self.rating:
            verdict, name = self.rating.verdict, talks.view.players[talks.seat].name
            judged = bold(f"{verdict} for {name}. ", _VERDICTS.get(verdict, ""))
            yield [bold("Coach: ", "gold"), judged, self.rating.text]

    def _fault(self) -> str | None:
        if self.talks.offer is None and (self.draft.good.barred or self.draft.empty):
            return self.draft.good.barred
        return self.talks.objection()

    def _status(self) -> Line:
        talks = self.talks
        own, partner = (player_name(talks.view, seat) for seat in (talks.seat, talks.partner))
        match talks.stage:
            case "done":
                return bold("✓ It's a deal.", "gain")
            case "waiting":
                return ["Waiting for ", partner, ". If you close this, the offer stays open."]
            case "asked" if talks.changed:
                return [partner, bold(" has just changed the offer: this is the new one.", "gold")]
            case "asked":
                return [own, ", will you take this offer from ", partner, "?"]
        if talks.outcome:
            return talks.outcome
        if talks.open_offer:
            maker = player_name(talks.view, talks.open_offer.maker)
            return ["Sending this replaces the open offer from ", maker, "."]
        return muted("Pick what each side gives.") if self.draft.empty else ""

    def _scroll(self, rows: int) -> None:
        for window in self.windows:
            window.scroll(rows)

    def _click(self, side: int, row: int) -> None:
        self.draft.point(side, row)
        self.edit(self.draft.toggle)

    def _step(self, side: int, row: int, steps: int) -> None:
        self.draft.point(side, row)
        self.edit(partial(self.draft.step, steps))

    def _click_amount(self, side: int, row: int) -> None:
        self.draft.point(side, row)
        self._ask_amount()
