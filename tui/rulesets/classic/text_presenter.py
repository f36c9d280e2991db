"""The classic game's presenter for plain mode."""

from collections import Counter
from collections.abc import Iterator, Sequence

from passgo.engine.classic import auctions, buildings, narration, odds, speed_die, steps, values
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.events import Paid, Rolled
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.preview import preview, preview_trade
from passgo.engine.classic.rent import rent
from passgo.engine.classic.state import State
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.sentences import counted, say
from passgo.tui.plain.presenter import (
    TextPresenter,
    most_landings,
    occupants,
    ranking,
    square_label,
)

_NEEDS = {  # the house rule that brings each move in
    "ride N": "speed_die",
    "advance SQUARE": "speed_die",
    "borrow N": "bank_loans",
    "repay N": "bank_loans",
    "... free N on SQUARE": "immunity",
    "... repay N after R": "player_loans",
}


class ClassicText(TextPresenter[State]):
    def prompt(self, view: State, seat: int) -> str:
        money = view.edition.money
        return f"you have {money(view.players[seat].cash)}. {_question(view, seat)}"

    def board(self, view: State) -> Iterator[str]:
        for at in range(len(view.owners)):
            yield _summary(view, at) + occupants(view, at)
        pot = f" The pot is {view.edition.money(view.pot)}." if view.rules.parking_jackpot else ""
        stock = f"{counted(view.houses, 'house')} and {counted(view.hotels, 'hotel')}"
        yield f"The bank has {stock}.{pot}"

    def square(self, view: State, square: int, seat: int) -> Iterator[str]:
        yield _summary(view, square)
        if view.edition.set_of[square]:
            yield _rents(view, square)
        chance = odds.next_roll_odds(view, seat)[square]
        yield f"{view.players[seat].name}'s next roll ends there {chance:.1%} of the time."

    def player_summary(self, view: State, seat: int) -> str:
        player, money = view.players[seat], view.edition.money
        verb = "in" if player.jailed else "visiting" if player.at == view.edition.jail else "on"
        place = f"{verb} {view.edition.squares[player.at].name}"
        return f"{money(player.cash)}, worth {money(values.worth(view, seat))}, {place}"

    def hand(self, view: State, seat: int) -> Iterator[str]:
        player, edition = view.players[seat], view.edition
        yield f"{player.name}: {'out' if player.out else self.player_summary(view, seat)}."
        for name, squares in edition.sets.items():
            if held := [square for square in squares if view.owners[square] == seat]:
                deeds = "; ".join(f"{square_label(view, s)}, {_condition(view, s)}" for s in held)
                yield f"{_set_title(name).capitalize()}, {len(held)} of {len(squares)}: {deeds}."
        if player.jail_cards:
            yield f"{counted(len(player.jail_cards), 'jail-free card')}."
        yield from _obligations(view, seat)

    def offers(self, view: State) -> Iterator[str]:
        for offer in view.offers:
            maker, partner = view.players[offer.maker].name, view.players[offer.partner].name
            terms = f"{_goods(view, offer.give)} for {_goods(view, offer.take)}"
            yield f"{maker} offers {partner} {terms}."
            yield from _effects(view, offer.maker, Offer(offer.partner, offer.give, offer.take))

    def statistics(self, view: State, log: Sequence[Event]) -> Iterator[str]:
        rents = Counter[int]()
        for event in log:
            if isinstance(event, Paid) and event.reason == "rent" and event.square is not None:
                rents[event.square] += event.amount
        yield ranking(view, "Most rent", rents, view.edition.money)
        yield most_landings(view, log)
        rolls = Counter(sum(event.dice) for event in log if isinstance(event, Rolled))
        due = {total: rolls.total() * (6 - abs(total - 7)) / 36 for total in range(2, 13)}
        thrown = (f"{total} came {rolls[total]} ({fair:.1f})" for total, fair in due.items())
        yield f"Dice, against their odds: {', '.join(thrown)}."

    def in_play(self, view: State, usage: str) -> bool:
        return usage not in _NEEDS or bool(getattr(view.rules, _NEEDS[usage]))

    def plan(self, view: State, seat: int, moves: Sequence[Move]) -> Iterator[str]:
        if len(moves) == 1 and isinstance(moves[0], Offer):
            after = preview_trade(view, seat, moves[0])
            yield from _effects(view, seat, moves[0])
        else:
            after = preview(view, seat, moves)
        for at in view.edition.deeds:
            if (view.owners[at], rent(view, at)) != (after.owners[at], rent(after, at)):
                yield _summary(after, at)
        if after.auction and not view.auction:
            yield "Buildings are short, so the last would go to auction."
        yield f"You would have {view.edition.money(after.players[seat].cash)}."


def _question(view: State, seat: int) -> str:
    player, money = view.players[seat], view.edition.money
    match view.pending:
        case steps.ForSale(_, square):
            mates = view.edition.set_of[square]
            held = [view.owners[mate] for mate in mates].count(seat)
            return (
                f"{_summary(view, square)} {_rents(view, square)}"
                f" You hold {held} of the {len(mates)} in its set. Type buy or decline."
            )
        case steps.Auction() as auction:
            return _bidding(view, seat, auction)
        case steps.Debt(_, _, _, amount) if amount <= player.cash:
            return f"You owe {money(amount)}. Type pay."
        case steps.Debt(_, _, _, amount):
            can = values.raisable(view, seat) >= amount
            way = "Sell, mortgage or trade, then pay." if can else "Trade, or type bankrupt."
            return f"You owe {money(amount)}, and are {money(amount - player.cash)} short. {way}"
        case steps.FineOrChance(_, amount):
            return f"Type pay for a fine of {money(amount)}, or chance to take a card."
        case steps.Bus():
            return f"Type {' or '.join(f'ride {steps}' for steps in speed_die.rides(view))}."
        case steps.Triple():
            return "Type advance and any square."
    if view.decision == "roll" and player.jailed:
        card = ", card" if player.jail_cards else ""
        return (
            f"You are in jail. Type roll for doubles{card} or bail for {money(view.edition.bail)}."
        )
    return f"Type {view.decision}."


def _bidding(view: State, seat: int, auction: steps.Auction) -> str:
    money = view.edition.money
    lot = f"One {auction.piece}" if auction.piece else view.edition.squares[auction.square].name
    high = "has no bid" if auction.high_bidder is None else f"is at {money(auction.high_bid)}"
    sites = buildings.sites(view, seat, auction.piece) if auction.piece else []
    least = auctions.least_bid(view, sites[0] if sites else None)
    where = f" and a street ({', '.join(square_label(view, s) for s in sites)})" if sites else ""
    estate = ", or pass all of this estate" if auction.estate is not None else ""
    return f"{lot} {high}. Type bid {least} or more{where}, limit and your most, or pass{estate}."


def _summary(view: State, at: int) -> str:
    square, owner = view.edition.squares[at], view.owners[at]
    colour = f", {_set_title(square.color)}" if square.color else ""
    label = square_label(view, at) + colour
    if owner is not None:
        return f"{label}: {view.players[owner].name}'s, {_condition(view, at)}."
    cost = square.price or square.amount
    return f"{label}{f': {view.edition.money(cost)}' if cost else ''}."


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
        for title, squares in view.edition.sets.items():
            if held.issuperset(squares) and not set(gets.deeds).isdisjoint(squares):
                yield f"It would complete {name}'s {_set_title(title)} set."
        if due := values.interest(view, gets.deeds):
            yield f"{name} would pay {view.edition.money(due)} mortgage interest."


def _goods(view: State, goods: Goods) -> str:
    return say(*narration.goods_parts(view.edition, goods)).text(view)


def _set_title(name: str) -> str:
    return name.replace("_", " ")


PRESENTER = ClassicText()
