"""The manage dialog's table: one deed a line, with what the plan does to it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from passgo.engine.classic.rent import rent
from passgo.engine.classic.state import State
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.rulesets.classic.dialogs.figures import changed, signed
from passgo.tui.rulesets.classic.dialogs.plan import (
    LOAN,
    MORTGAGED,
    Plan,
    deeds_by_set,
    level,
    top_level,
)
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import small_button, write_right
from passgo.tui.widgets.text import Line, Span, bold, cells, clip, fitting, muted, plain

_SET, _BUILDINGS = 15, 11  # columns
_THUMB = 2  # columns either side of a small button that count as a click on it
_LEFT = 16 + _SET + _BUILDINGS + 6  # the least for all before the rent: a short name, and buttons


class Columns(NamedTuple):
    """Where the set and the buildings begin, and where the rent and the cash end.

    A narrow table has neither the set nor the cash, which the plan's summary gives.
    """

    set: int
    buildings: int
    rent: int
    cash: int

    @classmethod
    def within(cls, width: int, view: State) -> "Columns":
        dearest = max(max(square.rent, default=0) for square in view.edition.squares)
        figure = cells(view.edition.money(dearest))
        if width < _LEFT + 2 * figure + 5:
            buildings = max(0, min(width - _BUILDINGS - 7 - figure, 26))
            return cls(buildings, buildings, width, width)
        rents = max(figure + 2, min(2 * figure + 5, width - _LEFT - figure - 3))
        spare = max(0, width - _LEFT - rents - figure - 19) // 3
        rent_ends = width - figure - 3 - spare
        buildings = rent_ends - rents - _BUILDINGS - 6 - spare
        return cls(buildings - _SET, buildings, rent_ends, width)

    @property
    def narrow(self) -> bool:
        return self.set == self.buildings


def lines_of(view: State, seat: int) -> list[int]:
    """The seat's deeds by set, complete sets first, and then any loan."""
    deeds = sorted(deeds_by_set(view, seat), key=lambda square: not top_level(view, seat, square))
    return deeds + [LOAN] * view.rules.bank_loans


def paint_headings(canvas: Canvas, y: int, width: int, view: State) -> None:
    columns = Columns.within(width, view)
    canvas.write(3, y, muted("Deed"))
    canvas.centre(Region(columns.buildings, y, _BUILDINGS + 6, 1), y, muted("Buildings"))
    write_right(canvas, columns.rent, y, muted("Rent"))
    if not columns.narrow:
        canvas.write(columns.set, y, muted("Set"))
        write_right(canvas, columns.cash, y, muted("Cash"))


def paint_ledger(canvas: Canvas, plan: Plan, cursor: int, step: Callable[[int, int], None]) -> None:
    """`step` is given a line and -1, 0 or 1, for a click on its minus, itself or its plus."""
    view, lines = plan.view, lines_of(plan.view, plan.seat)
    columns = Columns.within(canvas.width, view)
    group, groups = None, 0
    for y, line in enumerate(lines):
        previous, group = group, "" if line == LOAN else view.edition.set_name(line)
        groups += group != previous
        area = Region(0, y, canvas.width, 1)
        canvas.fill(area, "lit" if line == cursor else "tile" if groups % 2 else "bar")
        canvas.write(0, y, bold("▶" if line == cursor else "", "gold"))
        canvas.on_click(area, partial(step, line, 0))
        if line == LOAN:
            middle, down, up = _paint_loan(canvas, y, columns, plan)
        else:
            middle, down, up = _paint_deed(canvas, y, columns, plan, line)
            if group != previous and not columns.narrow:
                canvas.write(columns.set, y, clip(_progress(view, plan.seat, line), _SET - 1))
        x = canvas.write(columns.buildings, y, small_button("−", down))
        canvas.centre(Region(x, y, _BUILDINGS, 1), y, middle)
        canvas.write(x + _BUILDINGS, y, small_button("+", up))
        for way, left in ((-1, columns.buildings), (1, x + _BUILDINGS)):
            reach = _THUMB if columns.narrow else 0
            button = Region(left, y, 3, 1).grow((0, reach, 0, reach))
            canvas.on_click(button, partial(step, line, way))


def _paint_deed(
    canvas: Canvas, y: int, columns: Columns, plan: Plan, square: int
) -> tuple[Line, bool, bool]:
    """Gives its buildings, and whether it can go down and up."""
    view, after, deed = plan.view, plan.after, plan.view.edition.squares[square]
    name = fitting(columns.set - 4, deed.name, deed.short) or deed.label
    band = Span("█ ", set_colour(view.edition, square))
    canvas.write(1, y, clip([band, Span(name, "muted" * after.mortgaged[square])], columns.set - 2))
    better = rent(after, square) > rent(view, square)
    rents = changed(_rent(view, square), _rent(after, square), better)
    room = columns.rent - columns.buildings - _BUILDINGS - 6
    write_right(canvas, columns.rent, y, rents if cells(rents) < room else rents[-1])
    if not columns.narrow:
        write_right(canvas, columns.cash, y, signed(view, plan.takings.get(square, 0)))
    was, now, top = level(view, square), level(after, square), top_level(view, plan.seat, square)
    if plan.auction and plan.auction.square == square:
        return bold("+1 by bids", "gold"), True, False
    buildings = _buildings(was, now, top) or muted("needs set" if deed.color else "")
    return buildings, now > MORTGAGED, now < top


def _paint_loan(canvas: Canvas, y: int, columns: Columns, plan: Plan) -> tuple[Line, bool, bool]:
    owed = plan.after.players[plan.seat].loan
    canvas.write(3, y, "Bank loan")
    canvas.write(columns.set, y, muted("" if columns.narrow else "10% at GO"))
    write_right(canvas, columns.cash, y, signed(plan.view, plan.loan))
    figure = plan.view.edition.money(owed)
    return bold(figure, "gold") if plan.loan else figure, owed > 0, True


def _progress(view: State, seat: int, square: int) -> Span:
    deeds = view.edition.set_of[square]
    held = sum(view.owners[deed] == seat for deed in deeds)
    title, tally = view.edition.name_of(view.edition.set_name(square)), f"{held}/{len(deeds)}"
    words = f"{plain(clip(title, _SET - 2 - len(tally)))} {tally}"
    return Span(words) if held == len(deeds) else muted(words)


def _rent(view: State, square: int) -> str:
    if view.mortgaged[square]:
        return "none"
    if view.edition.squares[square].kind == "utility":
        return f"{view.edition.numbers.write(rent(view, square))}×"
    return view.edition.money(rent(view, square))


def _buildings(was: int, now: int, top: int) -> Line:
    """Houses that stay, houses to come and houses to go each have their own mark."""
    if now == MORTGAGED:
        return muted("mortgaged") if was == now else bold("mortgage", "gold")
    if now == 0 and was == MORTGAGED:
        return bold("lift", "gold")
    if not top:
        return ""
    if now == top:
        return bold("HOTEL", "loss") if was == now else bold("+ HOTEL", "gold")
    kept = max(0, min(was, now))
    marks = [Span("▲", "gain")] * kept + [bold("+", "gold")] * (now - kept)
    marks += [bold("×", "loss")] * (was - now)
    marks += [muted("·")] * (top - 1 - len(marks))
    return [part for mark in marks for part in (Span(" "), mark)][1:]
