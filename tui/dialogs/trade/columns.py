"""Painting one side of a trade: the goods to choose among, or those of an offer."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from passgo.tui.dialogs.trade.draft import Draft
from passgo.tui.dialogs.trade.market import Basket, Good
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.keys import Action
from passgo.tui.widgets.sheet import link, small_button
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, muted, spans

Money = Callable[[int], str]
Click = Callable[[int, int, Action | None], None]  # a side, a row, and a change or "ask how many"

_AMOUNT = 8  # the least columns between a counted good's two buttons


def paint_choices(canvas: Canvas, draft: Draft, side: int, money: Money, click: Click) -> None:
    for row, good in enumerate(draft.goods[side]):
        line = Region(0, row, canvas.width, 1)
        amount = draft.baskets[side].get(good.key, 0)
        if (side, row) == (draft.side, draft.row):
            canvas.fill(line, "lit")
            canvas.write(0, row, bold("▶", "gold"))
        canvas.write(1, row, _tick(good, amount))
        canvas.on_click(line, partial(click, side, row, draft.toggle))
        figure = _figure(good, amount, money)
        wide = max(_AMOUNT, cells(figure) + 2)
        inside = line.shrink((0, wide + 7 if good.counted else 0, 0, 5))
        _paint_good(canvas, inside, good, good.note, chosen=amount > 0)
        if good.counted:
            down, up = (partial(click, side, row, partial(draft.step, by)) for by in (-1, 1))
            less, more = small_button("−", amount > 0), small_button("+", amount < good.most)
            x = link(canvas, inside.right + 1, row, less, down)
            field = Region(x, row, wide, 1)
            canvas.centre(field, row, figure)
            canvas.on_click(field, partial(click, side, row, None))
            link(canvas, field.right, row, more, up)


def paint_terms(canvas: Canvas, goods: Sequence[Good], basket: Basket, money: Money) -> None:
    listed = [good for good in goods if good.key in basket]
    for y, good in enumerate(listed):
        note = _figure(good, basket[good.key], money) if good.counted else good.note
        _paint_good(canvas, Region(0, y, canvas.width, 1), good, note, chosen=True)
    for y in range(len(listed), max(1, len(basket))):
        canvas.write(2, y, Span("Something no longer held", "loss") if basket else muted("Nothing"))


def _paint_good(canvas: Canvas, area: Region, good: Good, note: Line, *, chosen: bool) -> None:
    """As room runs out the name is shortened, then the group is left out, and then the note."""
    band = Span("█ ", good.colour) if good.colour else Span("  ")
    star = bold(" ★" if good.wanted else "", "gold")
    grouped = [muted(f"{good.group} "), *spans(note)] if good.group else note
    rows = [
        Row([band, Span(name, "muted" if good.barred else "", bold=chosen), star], right)
        for right in (grouped, note, "")
        for name in (good.label, good.short or good.label)
    ]
    fits = (row for row in rows if cells(row.left) + cells(row.right) < area.width)
    canvas.justify(area, area.y, next(fits, rows[-1]))


def _tick(good: Good, amount: int) -> Span:
    if good.barred:
        return muted(" × ")
    if good.counted:
        return bold(" ✓ " if amount else "", "gain")
    return bold("[✓]", "gain") if amount else muted("[ ]")


def _figure(good: Good, amount: int, money: Money) -> Span:
    figure = money(amount) if good.money else str(amount)
    return bold(figure) if amount else muted(figure)
