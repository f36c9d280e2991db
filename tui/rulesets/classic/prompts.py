"""The prompt for each classic decision but auctions, for its player and for onlookers."""

from collections.abc import Callable
from dataclasses import replace

from passgo.engine.classic import moves, speed_die
from passgo.engine.classic.buildings import site_refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Debt, FineOrChance, ForSale
from passgo.engine.classic.taxes import tax_choices, tax_percent
from passgo.engine.classic.values import raisable
from passgo.engine.moves import Bail, End, Pay, Roll
from passgo.tui.board.presenter import Card, Choice, Prompt
from passgo.tui.rulesets.classic.cards import deed_card, footnote, set_progress
from passgo.tui.widgets.text import Line, Row, Span, addressed, bold, player_name

_DOING = {
    "roll": "is to roll",
    "buy": "may buy it",
    "debt": "is raising the money",
    "choose": "may pay or take a card",
    "tax": "is choosing how to be taxed",
    "bus": "is choosing a stop",
    "triple": "may go to any square",
    "end": "is finishing the turn",
}
_OWED_FOR = {
    "card": "For the card just drawn",
    "interest": "Interest on mortgages",
    "loan_interest": "Interest on the bank loan",
    "promise": "A loan that has fallen due",
}


def onlooker_prompt(view: State) -> Prompt:
    if not view.owing:
        return Prompt()
    question: Line = [player_name(view, view.owing[0]), f" {_DOING[view.decision]}."]
    match view.pending:
        case ForSale(square=square):
            return Prompt(question, cards=[deed_card(view, square, footnote(view, square))])
        case Debt() as debt:
            return Prompt(question, cards=[_debt_card(view, debt)])
    return Prompt(question)


def seat_prompt(view: State, seat: int, manage: Choice, trade: Choice) -> Prompt:
    match view.pending:
        case ForSale(square=square):
            return _buy(view, seat, square, manage)
        case Debt() as debt:
            return _debt(view, debt, manage, trade)
        case FineOrChance(amount=amount):
            return _choose(view, seat, amount)
    simple: dict[str, Callable[[State, int], Prompt]] = {
        "roll": _jail if view.players[seat].jailed else _roll,
        "end": _end,
        "tax": _tax,
        "bus": _bus,
        "triple": _triple,
    }
    prompt = simple[view.decision](view, seat)
    if view.decision in ("roll", "end") and _could_build(view, seat):
        return replace(prompt, choices=[*prompt.choices, replace(manage, label="Build")])
    return prompt


def _roll(view: State, seat: int) -> Prompt:
    words = "doubles! Roll again." if view.doubles else "your turn."
    return Prompt(addressed(view, seat, words), [Choice("r", "Roll", Roll(), safe=True)])


def _end(view: State, seat: int) -> Prompt:
    words = "you are in jail." if view.players[seat].jailed else "anything else?"
    return Prompt(addressed(view, seat, words), [Choice("e", "End turn", End(), safe=True)])


def _could_build(view: State, seat: int) -> bool:
    return any(not site_refusal(view, seat, at) for at in view.deeds_of(seat))


def _jail(view: State, seat: int) -> Prompt:
    player, tries = view.players[seat], view.rules.jail_tries
    bail = view.edition.money(view.edition.bail)
    choices = [Choice("r", "Roll", Roll(), safe=True), Choice("b", f"Bail {bail}", Bail())]
    if player.jail_cards:
        choices.append(Choice("c", "Use card", moves.UseCard()))
    last = bold(f"Last try: miss, and pay {bail}.")
    stakes = last if player.tries + 1 == tries else f"Try {player.tries + 1} of {tries}."
    card = Card("IN JAIL", rows=["", "Doubles set you free.", stakes, ""])
    return Prompt(addressed(view, seat, "roll for it, or pay?"), choices, [card])


def _buy(view: State, seat: int, square: int, manage: Choice) -> Prompt:
    money, price = view.edition.money, view.edition.squares[square].price
    left = view.players[seat].cash - price
    buy = Choice("b", f"Buy {money(price)}", moves.Buy(), primary=True)
    decline = Choice("a", "Auction it" if view.rules.auctions else "Leave it", moves.Decline())
    card = deed_card(view, square, set_progress(view, seat, square), footnote(view, square))
    if left >= 0:
        return Prompt(
            addressed(view, seat, f"buy it and keep {money(left)}?"), [buy, decline], [card]
        )
    choices = [buy, decline]
    if raisable(view, seat) >= price:
        choices.append(replace(manage, label="Raise cash"))
    return Prompt(addressed(view, seat, f"you are {money(-left)} short."), choices, [card])


def _debt(view: State, debt: Debt, manage: Choice, trade: Choice) -> Prompt:
    """Nothing here is safe: Space and Enter do nothing to a player in debt."""
    money, seat, cards = view.edition.money, debt.debtor, [_debt_card(view, debt)]
    short = debt.amount - view.players[seat].cash
    if short <= 0:
        pay = Choice("p", f"Pay {money(debt.amount)}", Pay(), primary=True)
        return Prompt(addressed(view, seat, "you can pay now."), [pay], cards)
    if raisable(view, seat) >= debt.amount:
        plan = replace(manage, label=f"Raise {money(short)}", primary=True)
        return Prompt(addressed(view, seat, "sell, mortgage or trade."), [plan, trade], cards)
    question = f"{view.players[seat].name} hands over everything and leaves the game. Go bankrupt?"
    choices = [trade, Choice("k", "Go bankrupt", moves.Bankrupt(), confirm=question)]
    if view.rules.bank_loans:
        choices.insert(0, replace(manage, label="Borrow"))
    return Prompt(addressed(view, seat, "you cannot raise it alone."), choices, cards)


def _debt_card(view: State, debt: Debt) -> Card:
    money, cash = view.edition.money, view.players[debt.debtor].cash
    creditor = "the bank" if debt.creditor is None else view.players[debt.creditor].name
    rows: list[Row | Line] = [
        Span(_owed_for(view, debt), "card-muted"),
        Row(f"Owed to {creditor}", bold(money(debt.amount))),
        Row("Cash", money(cash)),
        Row(bold("Short by", "card-loss"), bold(money(max(0, debt.amount - cash)), "card-loss")),
        Row("Sales and mortgages", money(raisable(view, debt.debtor) - cash)),
    ]
    return Card("IN DEBT", "card-loss", rows, ["", rows[0], "", *rows[1:], ""])


def _owed_for(view: State, debt: Debt) -> str:
    if debt.square is None:
        return _OWED_FOR.get(debt.reason, debt.reason.capitalize())
    name = view.edition.squares[debt.square].name
    return f"Rent on {name}" if debt.reason == "rent" else name


def _choose(view: State, seat: int, amount: int) -> Prompt:
    choices = [
        Choice("p", f"Pay {view.edition.money(amount)}", Pay()),
        Choice("c", f"Take a {view.edition.name_of('chance')}", moves.TakeChance()),
    ]
    return Prompt(addressed(view, seat, "which will it be?"), choices)


def _tax(view: State, seat: int) -> Prompt:
    money, (flat, share) = view.edition.money, tax_choices(view)
    percent = tax_percent(view, view.players[seat].at)
    choices = [
        Choice("p", f"Pay {money(flat)}", Pay(), primary=flat <= share),
        Choice("c", f"{percent}%: {money(share)}", moves.PayPercent(), primary=share < flat),
    ]
    return Prompt(addressed(view, seat, "which will it be?"), choices)


def _bus(view: State, seat: int) -> Prompt:
    at, squares = view.players[seat].at, view.edition.squares
    stops = {(at + steps) % len(squares): moves.Ride(steps) for steps in speed_die.rides(view)}
    return Prompt(addressed(view, seat, "pick a stop: ←→ or tap."), squares=stops, verb="Ride to")


def _triple(view: State, seat: int) -> Prompt:
    at, count = view.players[seat].at, len(view.edition.squares)
    ahead = ((at + steps) % count for steps in range(1, count + 1))
    squares = {square: moves.Advance(square) for square in ahead}
    question = addressed(view, seat, "three of a kind! Pick any square: ←→ or tap.")
    return Prompt(question, squares=squares, verb="Go to")
