"""The classic game's presenter for plain mode."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from passgo.engine import events as shared
from passgo.engine.classic import events, odds, taxes, values
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.events import Paid, Rolled
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.preview import preview, preview_trade
from passgo.engine.classic.rent import AVERAGE_ROLL, immunity, is_due, rent
from passgo.engine.classic.state import State
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.sentences import counted, in_words
from passgo.tui.plain.presenter import (
    Prompt,
    TextPresenter,
    capitalized,
    most_landings,
    occupants,
    place,
    ranking,
    square_label,
)
from passgo.tui.rulesets.classic import text_sets as sets
from passgo.tui.rulesets.classic.phrasebook import ClassicPhrasebook
from passgo.tui.rulesets.classic.text_prompts import prompt

_DANGERS = 3  # how many squares `ahead` names
_NEEDS = {  # the house rule that brings each move in
    "ride N": "speed_die",
    "advance SQUARE": "speed_die",
    "borrow N": "bank_loans",
    "repay N": "bank_loans",
    "... free N on SQUARE": "immunity",
    "... repay N after R": "player_loans",
}


class ClassicText(TextPresenter[State]):
    phrasebook = ClassicPhrasebook()
    routine_events = (
        shared.RolledToStart, shared.Moved, shared.StayedInJail, shared.Freed, shared.OfferClosed,
        events.Rolled, events.ThrewForRent, events.Paid, events.CardDrawn, events.Declined,
        events.BidMade, events.Passed, events.Offered,
    )  # fmt: skip

    def prompt(self, view: State, seat: int) -> Prompt:
        return prompt(view, seat)

    def board(self, view: State) -> Iterator[str]:
        for at in range(len(view.owners)):
            yield _summary(view, at) + occupants(view, at)
        yield self.shop(view, view.turn)

    def shop(self, view: State, seat: int) -> str:
        pot = f" The pot is {view.edition.money(view.pot)}." if view.rules.parking_jackpot else ""
        deeds = counted(sum(view.owners[at] is None for at in view.edition.deeds), "deed")
        stock = f"{counted(view.houses, 'house')} and {counted(view.hotels, 'hotel')}"
        return f"The bank has {deeds}, {stock}.{pot}"

    def square(self, view: State, square: int, seat: int) -> Iterator[str]:
        yield _summary(view, square)
        if view.edition.set_of[square]:
            yield _rents(view, square)
        elif rate := taxes.tax_percent(view, square):
            yield f"Or pay {rate}% of your worth."
        chance = odds.next_roll_odds(view, seat)[square]
        yield f"{view.players[seat].name}'s next roll ends there {chance:.1%} of the time."

    def set_names(self, view: State) -> Mapping[str, Sequence[int]]:
        return sets.by_name(view)

    def one_set(self, view: State, squares: Sequence[int]) -> Iterator[str]:
        for at in squares:
            yield _summary(view, at, with_set=False)
        if cost := view.edition.building_cost[squares[0]]:
            yield f"Each building costs {view.edition.money(cost)}."

    def sets(self, view: State) -> Iterator[str]:
        unsold = []
        for squares in view.edition.sets.values():
            if all(view.owners[at] is None for at in squares):
                unsold.append(sets.title(view, squares[0]))
            else:
                yield f"{capitalized(sets.title(view, squares[0]))}: {sets.shares(view, squares)}."
        if unsold:
            yield f"Unsold: {'all' if len(unsold) == len(view.edition.sets) else in_words(unsold)}."

    def ahead(self, view: State, seat: int) -> Iterator[str]:
        money, chances = view.edition.money, odds.next_roll_odds(view, seat)
        reach = [at for at in range(len(view.owners)) if chances[at]]
        bills = {at: bill for at in reach if (bill := _bill(view, seat, at))}
        if bills:
            usual = money(round(sum(bill * chances[at] for at, bill in bills.items())))
            risk = _percent(sum(chances[at] for at in bills))
            yield f"{risk} to pay rent or tax, {usual} on average."
            worst = sorted(bills, key=lambda at: -bills[at])[:_DANGERS]
            dangers = (
                f"{view.edition.squares[at].name} {money(bills[at])}, {_percent(chances[at])}"
                for at in worst
            )
            yield f"Dearest: {'; '.join(dangers)}."
        else:
            yield "No rent or tax is within reach."
        unsold = sum(chances[at] for at in view.edition.deeds if view.owners[at] is None)
        others = {"for a deed on sale": unsold, "to end in jail": chances[-1]}
        if said := [f"{_percent(chance)} {what}" for what, chance in others.items() if chance]:
            yield f"{', '.join(said)}."

    def cash(self, view: State, seat: int) -> int:
        return view.players[seat].cash

    def debt(self, view: State, seat: int) -> int:
        debt = view.debt_of(seat)
        return debt.amount if debt and debt is view.pending else 0

    def cash_after(self, view: State, seat: int, moves: Sequence[Move]) -> int:
        return preview(view, seat, moves).players[seat].cash

    def player_summary(self, view: State, seat: int) -> str:
        cash, worth = map(view.edition.money, (view.players[seat].cash, values.worth(view, seat)))
        return f"{cash}, worth {worth}, {place(view, seat)}"

    def holdings(self, view: State, seat: int) -> str:
        held = sets.held(view, view.deeds_of(seat))
        if cards := view.players[seat].jail_cards:
            held.append(counted(len(cards), "jail-free card"))
        return f"{capitalized(in_words(held)) or 'No deeds'}."

    def hand(self, view: State, seat: int) -> Iterator[str]:
        player, edition = view.players[seat], view.edition
        yield f"{player.name}: {'out' if player.out else self.player_summary(view, seat)}."
        for squares in edition.sets.values():
            if held := [square for square in squares if view.owners[square] == seat]:
                deeds = "; ".join(f"{square_label(view, s)}, {_condition(view, s)}" for s in held)
                title = capitalized(sets.title(view, squares[0]))
                yield f"{title}, {len(held)} of {len(squares)}: {deeds}."
        if player.jail_cards:
            yield f"{counted(len(player.jail_cards), 'jail-free card')}."
        yield from _obligations(view, seat)

    def offer_effects(self, view: State, offer: Any) -> Iterator[str]:
        return _effects(view, offer.maker, Offer(offer.partner, offer.give, offer.take))

    def merged(self, view: State, run: Sequence[Any]) -> str:
        return sets.merged(view, run)

    def statistics(self, view: State, log: Sequence[Event]) -> Iterator[str]:
        rents = Counter[int]()
        for event in log:
            if isinstance(event, Paid) and event.reason == "rent" and event.square is not None:
                rents[event.square] += event.amount
        yield ranking(view, "Most rent", rents, view.edition.money)
        yield most_landings(view, log)
        rolls = Counter(sum(event.dice) for event in log if isinstance(event, Rolled))
        yield f"Dice, from 2 to 12: {', '.join(str(rolls[total]) for total in range(2, 13))}."

    def in_play(self, view: State, usage: str) -> bool:
        if usage == "percent":
            return any(taxes.tax_percent(view, at) for at in view.edition.squares_of("tax"))
        return usage not in _NEEDS or bool(getattr(view.rules, _NEEDS[usage]))

    def plan(self, view: State, seat: int, moves: Sequence[Move]) -> Iterator[str]:
        if len(moves) == 1 and isinstance(moves[0], Offer):
            after = preview_trade(view, seat, moves[0])
            yield from _effects(view, seat, moves[0])
        else:
            after = preview(view, seat, moves)
            yield f"{capitalized(self.phrasebook.describe(view, seat, moves))}."
        rents = [
            f"{view.edition.squares[at].name} {view.edition.money(new)}"
            for at in view.edition.deeds
            if (new := rent(after, at, AVERAGE_ROLL)) and new != rent(view, at, AVERAGE_ROLL)
        ]
        if rents:
            yield f"New rents: {', '.join(rents)}."
        if after.auction and not view.auction:
            yield "Buildings are short, so the last would go to auction."
        yield f"You would have {view.edition.money(after.players[seat].cash)}."


def _bill(view: State, seat: int, at: int) -> int:
    """What landing here would cost, with a utility at an average roll."""
    if is_due(view, seat, at) and not immunity(view, seat, at):
        return rent(view, at, AVERAGE_ROLL)
    return view.edition.squares[at].amount


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "under 1%"


def _summary(view: State, at: int, with_set: bool = True) -> str:
    square, owner = view.edition.squares[at], view.owners[at]
    colour = f", {sets.title(view, at)}" if square.color and with_set else ""
    label = square_label(view, at) + colour
    if owner is not None:
        return f"{label}: {view.players[owner].name}'s, {_condition(view, at)}."
    cost = square.price or square.amount
    sale = "for sale at " if square.price else ""
    return f"{label}{f': {sale}{view.edition.money(cost)}' if cost else ''}."


def _condition(view: State, at: int) -> str:
    if view.mortgaged[at]:
        return f"mortgaged, {view.edition.money(values.lift_cost(view, at))} to lift"
    if view.edition.squares[at].kind == "utility":
        return f"rent {rent(view, at)} times the dice"
    built = view.buildings[at]
    standing = "a hotel, " if built == HOTEL else f"{counted(built, 'house')}, " if built else ""
    return f"{standing}rent {view.edition.money(rent(view, at))}"


def _rents(view: State, at: int) -> str:
    square, money = view.edition.squares[at], view.edition.money
    mortgage = f"Mortgage {money(values.mortgage_value(view, at))}."
    if square.kind == "utility":
        times = " or ".join(map(str, square.rent))
        return f"Rent {times} times the dice, by how many are owned. {mortgage}"
    if square.kind == "railroad":
        return f"Rent {', '.join(map(money, square.rent))}, by how many are owned. {mortgage}"
    houses = ", ".join(map(money, square.rent[1 : view.rules.hotel_after + 1]))
    return (
        f"Rent {money(square.rent[0])}, doubled with the set; with houses {houses};"
        f" with a hotel {money(square.rent[HOTEL])}."
        f" Each building costs {money(view.edition.building_cost[at])}. {mortgage}"
    )


def _obligations(view: State, seat: int) -> Iterator[str]:
    money, names = view.edition.money, [player.name for player in view.players]
    if view.rules.bank_loans:
        loan, more = money(view.players[seat].loan), money(values.credit(view, seat))
        yield f"Owes the bank {loan}, and may borrow {more}."
    for grant in view.immunities:
        if seat in (grant.seat, view.owners[grant.square]):
            landings = counted(grant.landings, "free landing")
            yield f"{names[grant.seat]} has {landings} on {square_label(view, grant.square)}."
    for promise in view.loans:
        if seat in (promise.debtor, promise.creditor):
            when = f"after {counted(promise.turns, 'turn')}" if promise.turns else "after this turn"
            debtor, creditor = names[promise.debtor], names[promise.creditor]
            yield f"{debtor} pays {creditor} {money(promise.amount)} {when}."


def _effects(view: State, maker: int, offer: Offer) -> Iterator[str]:
    """The sets that a trade would complete, and the interest that it would cost."""
    for seat, gets, gives in (
        (maker, offer.take, offer.give),
        (offer.partner, offer.give, offer.take),
    ):
        name = view.players[seat].name
        held = {*view.deeds_of(seat), *gets.deeds}.difference(gives.deeds)
        for squares in view.edition.sets.values():
            if held.issuperset(squares) and not set(gets.deeds).isdisjoint(squares):
                yield f"It would complete {name}'s {sets.title(view, squares[0])} set."
        if due := values.interest(view, gets.deeds):
            yield f"{name} would pay {view.edition.money(due)} mortgage interest."


PRESENTER = ClassicText()
