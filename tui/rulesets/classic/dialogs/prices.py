"""The deed under the cursor: its rents, and the price of a step either way."""

from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.values import credit, tenth
from passgo.engine.errors import Refused
from passgo.tui.rulesets.classic.dialogs.figures import signed
from passgo.tui.rulesets.classic.dialogs.plan import LOAN, MORTGAGED, Plan, level, top_level
from passgo.tui.rulesets.classic.rent_ladder import Rent, rent_ladder
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, muted

_SHORT_FIGURE = 5  # cells, at which the rents of a whole set's street fit 80 columns


def terms(plan: Plan, square: int, width: int) -> Line:
    return _loan_terms(plan) if square == LOAN else _rent_line(plan, square, width)


def next_steps(plan: Plan, square: int) -> Row:
    down, up = _step(plan, square, -1), _step(plan, square, 1)
    return Row(down and [bold("← ", "gold"), *down], up and [*up, bold(" →", "gold")])


def _step(plan: Plan, square: int, way: int) -> list[Span]:
    try:
        stepped = plan.stepped(square, way)
    except Refused:
        return []
    words = ("owe more" if way > 0 else "owe less") if square == LOAN else _change(plan, stepped)
    return [Span(f"{words} "), signed(plan.view, stepped.cash - plan.cash)]


def _change(plan: Plan, stepped: Plan) -> str:
    """What turns the plan into one that is a level away."""
    for square in plan.view.deeds_of(plan.seat):
        was, now = level(plan.after, square), level(stepped.after, square)
        if was == now:
            continue
        name = plan.view.edition.squares[square].short
        if len(stepped.moves) < len(plan.moves):
            return f"undo on {name}"
        hotel = HOTEL in (plan.after.buildings[square], stepped.after.buildings[square])
        piece = "hotel" if hotel else "house"
        if MORTGAGED in (was, now):
            return f"{'mortgage' if now < was else 'unmortgage'} {name}"
        if abs(was - now) > 1:
            return "sell the set's hotels"
        return f"{piece} {'off' if now < was else 'on'} {name}"
    return "open the bidding" if stepped.auction else "leave the bidding"


def _rent_line(plan: Plan, square: int, width: int) -> Line:
    """The rents that the deed can have, with the planned one marked: all, or those nearest it."""
    # With the whole set, the rent without it no longer applies.
    first = bool(top_level(plan.after, plan.seat, square))
    rents = rent_ladder(plan.after, square)[first:]
    if cells(_listed(rents)) > width:
        rents = rent_ladder(plan.after, square, _SHORT_FIGURE)[first:]
    while cells(_listed(rents)) > width and rents[1:]:
        at = next((index for index, rent in enumerate(rents) if rent.current), 0)
        rents.pop(0 if at >= len(rents) / 2 else -1)
    return _listed(rents)


def _listed(rents: list[Rent]) -> list[Span]:
    line = [muted("Rent")]
    for _, label, figure, planned in rents:
        line += [muted(f"  {label} "), Span(figure, fill="gold" * planned, bold=planned)]
    return line


def _loan_terms(plan: Plan) -> Line:
    view, money = plan.view, plan.view.edition.money
    most = view.players[plan.seat].loan + credit(view, plan.seat)
    interest = tenth(plan.after.players[plan.seat].loan)
    return [
        muted("The bank lends up to "),
        money(most),
        muted(". Interest at each GO: "),
        money(interest),
    ]
