"""Summaries of a plan: what it costs and earns, and what is owed."""

from collections import Counter

from passgo.engine.classic.moves import Build, Lift, Mortgage, Sell
from passgo.engine.classic.odds import landing_odds, next_roll_odds
from passgo.engine.classic.rent import AVERAGE_ROLL, immunity, is_due, rent
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Debt
from passgo.engine.classic.values import credit, levels, raisable
from passgo.engine.sentences import counted
from passgo.tui.rulesets.classic.dialogs.figures import changed, signed
from passgo.tui.rulesets.classic.dialogs.plan import Plan
from passgo.tui.widgets.sheet import warning
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, fitting, muted, player_name


def rent_per_lap(view: State, seat: int) -> int:
    """What one opponent pays this seat in a lap of the board, on average."""
    odds, rolls = landing_odds(view.edition), len(view.owners) / AVERAGE_ROLL
    return round(rolls * sum(odds[s] * rent(view, s, AVERAGE_ROLL) for s in view.deeds_of(seat)))


def totals(plan: Plan, width: int) -> Row:
    view, money = plan.view, plan.view.edition.money
    cash = view.players[plan.seat].cash
    before, after = rent_per_lap(view, plan.seat), rent_per_lap(plan.after, plan.seat)
    left = [bold("Cash "), *changed(money(cash), money(plan.cash), plan.cash > cash)]
    rents = changed(money(before), money(after), after > before)
    room = width - cells(left) - cells(rents) - 2
    words = fitting(room, "Average rent from a rival's lap ", "Rent a lap ")
    return Row(left, [muted(words), *rents] if words else "")


def bank_stock(plan: Plan) -> Line:
    if not plan.view.rules.building_limit:
        return ""
    return muted(
        f"Bank: {counted(plan.after.houses, 'house')}, {counted(plan.after.hotels, 'hotel')}"
    )


def summary(plan: Plan) -> Line:
    """The whole plan in a sentence, since its deeds may not all be in sight."""
    view, money = plan.view, plan.view.edition.money
    tally = Counter(type(move) for move in plan.moves)
    sold = sum(max(0, levels(view, s) - levels(plan.after, s)) for s in range(len(view.owners)))
    steps = {
        f"borrow {money(plan.loan)}": plan.loan > 0,
        f"sell {counted(sold, 'building')}": tally[Sell],
        f"mortgage {counted(tally[Mortgage], 'deed')}": tally[Mortgage],
        f"repay {money(-plan.loan)}": plan.loan < 0,
        f"lift {counted(tally[Lift], 'mortgage')}": tally[Lift],
        f"put up {counted(tally[Build], 'building')}": tally[Build],
    }
    words = ", ".join(step for step, taken in steps.items() if taken)
    net = plan.cash - view.players[plan.seat].cash
    return [bold("Plan: "), f"{words}  ", signed(view, net)] if words else ""


def debt_banner(plan: Plan, debt: Debt) -> Line:
    view, money = plan.view, plan.view.edition.money
    creditor = Span("the bank") if debt.creditor is None else player_name(view, debt.creditor)
    cash = view.players[plan.seat].cash
    gap = bold(f"{money(debt.amount - cash)} short.", "loss") if cash < debt.amount else "enough."
    owes: list[str | Span] = [player_name(view, plan.seat), " owes ", creditor, " "]
    return [*owes, bold(money(debt.amount)), f" and has {money(cash)}: ", gap]


def prospects(plan: Plan) -> Line:
    """The one thing most worth knowing before the plan is confirmed."""
    view, seat, money = plan.view, plan.seat, plan.view.edition.money
    if debt := view.debt_of(seat):
        if plan.cash >= debt.amount:
            return Span(
                f"✓ That covers the debt, and leaves {money(plan.cash - debt.amount)}.", "gain"
            )
        if (most := raisable(view, seat) + credit(view, seat)) < debt.amount:
            return warning(f"Everything raises only {money(most)}. Only a trade can save you.")
        return warning(f"Still {money(debt.amount - plan.cash)} short.")
    if plan.cash < 0:
        return warning(f"{money(-plan.cash)} short: build less, or mortgage something.")
    if plan.auction:
        piece, bid = plan.auction.piece, money(plan.auction.high_bid)
        return Span(f"The bank is short of {piece}s: the last opens an auction at {bid}.", "gold")
    if not plan.moves:
        return muted("Nothing happens until you confirm.")
    if risk := _risk(plan):
        return Span(f"! Next roll: {risk:.0%} chance of a rent above the cash left.", "gold")
    return ""


def _risk(plan: Plan) -> float:
    after, seat = plan.after, plan.seat
    odds = next_roll_odds(after, seat)
    chance = sum(
        odds[square]
        for square in after.edition.deeds
        if is_due(after, seat, square)
        and not immunity(after, seat, square)
        and rent(after, square, AVERAGE_ROLL) > plan.cash
    )
    return round(chance, 2)
