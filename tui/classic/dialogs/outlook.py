"""A plan in words: what it costs and earns, what the next step would do, and what is owed."""

from collections import Counter
from collections.abc import Iterator

from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.moves import Build, Lift, Mortgage, Sell
from passgo.engine.classic.odds import landing_odds, next_roll_odds
from passgo.engine.classic.rent import immunity, is_due, rent
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Debt
from passgo.engine.classic.values import credit, raisable, tenth
from passgo.engine.sentences import counted
from passgo.tui.classic.dialogs.ledger import changed, signed
from passgo.tui.classic.dialogs.plan import MORTGAGED, Plan, rung
from passgo.tui.look.text import Line, Row, Span, bold, muted, player_name

_USUAL_ROLL = 7


def rent_per_lap(view: State, seat: int) -> int:
    """What one opponent pays this seat in a lap of the board, on average."""
    odds, rolls = landing_odds(view.edition), len(view.owners) / _USUAL_ROLL
    return round(rolls * sum(odds[s] * rent(view, s, _USUAL_ROLL) for s in view.deeds_of(seat)))


def totals(plan: Plan) -> Row:
    view, money = plan.view, plan.view.edition.money
    cash = view.players[plan.seat].cash
    before, after = rent_per_lap(view, plan.seat), rent_per_lap(plan.after, plan.seat)
    return Row(
        [bold("Cash "), *changed(money(cash), money(plan.cash), plan.cash > cash)],
        [
            muted("Average rent from a rival's lap "),
            *changed(money(before), money(after), after > before),
        ],
    )


def stock(plan: Plan) -> Line:
    if not plan.view.rules.building_limit:
        return ""
    return muted(
        f"Bank: {counted(plan.after.houses, 'house')}, {counted(plan.after.hotels, 'hotel')}"
    )


def summary(plan: Plan) -> Line:
    """The whole plan in a sentence, since its deeds may not all be in sight."""
    view, money = plan.view, plan.view.edition.money
    tally = Counter(type(move) for move in plan.moves)
    sold = sum(
        max(0, max(0, rung(view, s)) - max(0, rung(plan.after, s))) for s in range(len(view.owners))
    )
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
    return [
        player_name(view, plan.seat),
        " owes ",
        creditor,
        " ",
        bold(money(debt.amount)),
        f" and has {money(cash)}: ",
        gap,
    ]


def prospects(plan: Plan) -> Line:
    """The one thing most worth knowing before the plan is confirmed."""
    view, seat, money = plan.view, plan.seat, plan.view.edition.money
    if debt := view.debt_of(seat):
        if plan.cash >= debt.amount:
            return Span(
                f"✓ That covers the debt, and leaves {money(plan.cash - debt.amount)}.", "gain"
            )
        if (most := raisable(view, seat) + credit(view, seat)) < debt.amount:
            return Span(
                f"! Everything raises only {money(most)}. Only a trade can save you.", "loss"
            )
        return Span(f"! Still {money(debt.amount - plan.cash)} short.", "loss")
    if plan.cash < 0:
        return Span(f"! {money(-plan.cash)} short: build less, or mortgage something.", "loss")
    if plan.after.auction and plan.opens_auction:
        piece, bid = plan.after.auction.piece, money(plan.after.auction.high_bid)
        return Span(f"The bank is short of {piece}s: the last opens an auction at {bid}.", "gold")
    if not plan.moves:
        return muted("Nothing happens until you confirm.")
    if risk := _risk(plan):
        return Span(f"! Next roll: a {risk:.0%} chance of a rent above the cash left.", "gold")
    return ""


def _risk(plan: Plan) -> float:
    after, seat = plan.after, plan.seat
    odds = next_roll_odds(after, seat)
    chance = sum(
        odds[square]
        for square in after.edition.deeds
        if is_due(after, seat, square)
        and not immunity(after, seat, square)
        and rent(after, square, _USUAL_ROLL) > plan.cash
    )
    return round(chance, 2)


def step_words(plan: Plan, stepped: Plan) -> Line:
    """What turns the plan into one that is a rung away."""
    money, gain = plan.view.edition.money, stepped.cash - plan.cash
    for square in plan.view.deeds_of(plan.seat):
        was, now = rung(plan.after, square), rung(stepped.after, square)
        if was == now:
            continue
        name = plan.view.edition.squares[square].short
        hotel = HOTEL in (plan.after.buildings[square], stepped.after.buildings[square])
        piece = "hotel" if hotel else "house"
        if MORTGAGED in (was, now):
            words = f"{'mortgage' if now < was else 'unmortgage'} {name}"
        elif was - now > 1:
            words = "sell the set's hotels"
        else:
            words = f"{piece} {'off' if now < was else 'on'} {name}"
        return [f"{words} ", signed(plan.view, gain)]
    return [f"{'take back the bid' if gain > 0 else 'bid'} ", money(abs(gain))]


def rent_ladder(plan: Plan, square: int) -> Line:
    """Every rent that the deed can have, with the planned one marked."""
    line = [muted("Rent")]
    for label, figure, planned in _rents(plan.after, plan.seat, square):
        shown = Span(figure, fill="gold", bold=True) if planned else Span(figure)
        line += [muted(f"  {label} "), shown]
    return line


def _rents(view: State, seat: int, square: int) -> Iterator[tuple[str, str, bool]]:
    deed, money = view.edition.squares[square], view.edition.money
    earning = not view.mortgaged[square]
    if not deed.color:
        held = sum(view.owners[other] == seat for other in view.edition.set_of[square])
        for owned, amount in enumerate(deed.rent, 1):
            figure = f"{amount}× the dice" if deed.kind == "utility" else money(amount)
            yield f"with {owned}", figure, earning and owned == held
        return
    whole, buildings = view.owns_set(seat, square), view.buildings[square]
    if not whole:
        yield "alone", money(deed.rent[0]), earning
    yield "set", money(2 * deed.rent[0]), earning and whole and not buildings
    for houses in range(1, view.rules.hotel_after + 1):
        yield f"{houses}▲", money(deed.rent[houses]), houses == buildings
    yield "hotel", money(deed.rent[HOTEL]), buildings == HOTEL


def loan_terms(plan: Plan) -> Line:
    view, money = plan.view, plan.view.edition.money
    most = view.players[plan.seat].loan + credit(view, plan.seat)
    interest = tenth(plan.after.players[plan.seat].loan)
    return [
        muted("The bank lends up to "),
        money(most),
        muted(". Interest at each GO: "),
        money(interest),
    ]
