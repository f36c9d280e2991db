"""One side of a trade on the canvas: goods to choose among, or the goods of an offer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.dialogs.sheet import link, small_button
from passgo.tui.dialogs.trade.draft import Draft
from passgo.tui.dialogs.trade.market import Basket, Good
from passgo.tui.look.canvas import Canvas
from passgo.tui.look.text import Line, Row, Span, bold, cells, clip, muted

Money = Callable[[int], str]

_AMOUNT = 8  # columns between a counted good's two buttons


class Clicks(NamedTuple):
    """What the mouse can do to a good. Each is given its side and row."""

    toggle: Callable[[int, int], None]
    step: Callable[[int, int, int], None]
    ask: Callable[[int, int], None]


def draw_choices(width: int, draft: Draft, side: int, money: Money, clicks: Clicks) -> Canvas:
    goods = draft.goods[side]
    canvas = Canvas(width, len(goods), "bar")
    for row, good in enumerate(goods):
        line = Region(0, row, width, 1)
        amount = draft.baskets[side].get(good.key, 0)
        if (side, row) == (draft.side, draft.row):
            canvas.fill(line, "lit")
            canvas.write(0, row, bold("▶", "gold"))
        canvas.write(1, row, _tick(good, amount))
        canvas.on_click(line, partial(clicks.toggle, side, row))
        inside = line.shrink((0, 0, 0, 5))
        if good.counted:
            inside = inside.shrink((0, _AMOUNT + 7, 0, 0))
            x = link(
                canvas,
                inside.right + 1,
                row,
                small_button("−", amount > 0),
                partial(clicks.step, side, row, -1),
            )
            figure = Region(x, row, _AMOUNT, 1)
            canvas.centre(
                figure,
                row,
                Span(_figure(good, amount, money), "" if amount else "muted", bold=amount > 0),
            )
            canvas.on_click(figure, partial(clicks.ask, side, row))
            link(
                canvas,
                figure.right,
                row,
                small_button("+", amount < good.most),
                partial(clicks.step, side, row, 1),
            )
        _paint_good(canvas, inside, _label(good, amount > 0), good.note)
    return canvas


def draw_terms(width: int, goods: Sequence[Good], basket: Basket, money: Money) -> Canvas:
    rows = list(_terms(goods, basket, money)) or [Row(muted("Nothing"))]
    canvas = Canvas(width, len(rows), "bar")
    for y, row in enumerate(rows):
        _paint_good(canvas, Region(1, y, width - 1, 1), row.left, row.right)
    return canvas


def _terms(goods: Sequence[Good], basket: Basket, money: Money) -> Iterator[Row]:
    for good in goods:
        if amount := basket.get(good.key):
            figure = bold(_figure(good, amount, money)) if good.counted else good.note
            yield Row(_label(good, True), figure)
    if basket.keys() - {good.key for good in goods}:
        yield Row(Span("  Something no longer held", "loss"))


def _paint_good(canvas: Canvas, area: Region, label: Line, note: Line) -> None:
    """The note gives way to the label, unless both can be told."""
    if cells(note) + min(cells(label), 14) < area.width:
        canvas.justify(area, area.y, Row(label, note))
    else:
        canvas.write(area.x, area.y, clip(label, area.width))


def _tick(good: Good, amount: int) -> Span:
    if good.barred:
        return muted(" × ")
    if good.counted:
        return bold(" ✓ " if amount else "", "gain")
    return bold("[✓]", "gain") if amount else muted("[ ]")


def _label(good: Good, chosen: bool) -> list[Span]:
    band = Span("█ ", good.colour) if good.colour else Span("  ")
    name = Span(good.label, "muted" if good.barred else "", bold=chosen)
    return [band, name, bold(" ★" if good.wanted else "", "gold")]


def _figure(good: Good, amount: int, money: Money) -> str:
    return money(amount) if good.money else str(amount)
