"""Classic events as sentences."""

from passgo.engine.classic import events as e
from passgo.engine.classic.edition import HOTEL, Card, Edition
from passgo.engine.classic.moves import Goods
from passgo.engine.classic.rent import NEAREST_UTILITY_TIMES
from passgo.engine.classic.state import State
from passgo.engine.events import Event, Moved
from passgo.engine.sentences import (
    Part,
    Sentence,
    Who,
    card_told,
    counted,
    describe_shared,
    listed,
    say,
    where,
)

DECK_NAMES = {"chance": "Chance", "chest": "Community Chest"}
_SPEED_FACES = {"bus": " and the Bus", "monopoly": " and Mr. Monopoly"}
_WITH_THE_BANK = {
    "salary": " collected {} salary",
    "go_bonus": " collected {} for landing on GO",
    "snake_eyes": " collected {} for double one",
    "jackpot": " won the {} jackpot",
    "borrowed": " borrowed {}",
    "repaid": " repaid {} to the bank",
    "tax": " paid {} tax",
    "bail": " paid {} bail",
    "interest": " paid {} mortgage interest",
    "loan_interest": " paid {} loan interest",
}


def describe(view: State, event: Event) -> Sentence | None:
    edition = view.edition
    return (
        _turn(edition, event)
        or _sale(edition, event)
        or _estate(edition, event)
        or _dealing(edition, event)
        or describe_shared(event)
    )


def instruction(edition: Edition, card: Card) -> str:
    """What a card makes its drawer do."""
    money, amount = edition.money, edition.money(card.amount)
    place = edition.squares[edition.target(card)].name
    kind = f"of the {edition.names[card.kind]}" if card.kind in edition.names else card.kind
    rent = "double rent" if card.kind == "railroad" else f"{NEAREST_UTILITY_TIMES} times a new roll"
    return {
        "advance": f"Advance to {place}.",
        "nearest": f"Advance to the nearest {kind}. If it is owned, pay {rent}.",
        "back": f"Go back {counted(card.steps, 'square')}.",
        "go_back_to": f"Go back to {place}.",
        "go_to_jail": "Go straight to jail.",
        "jail_free": "Keep this card to leave jail for free.",
        "collect": f"Collect {amount}.",
        "collect_each": f"Collect {amount} from each player.",
        "pay": f"Pay {amount}.",
        "pay_each": f"Pay each player {amount}.",
        "pay_or_chance": f"Pay {amount}, or take a {edition.name_of('chance')}.",
        "miss_turn": "Miss your next turn.",
        "story": "Nothing comes of it.",
        "repairs": f"Pay {money(card.house)} a house and {money(card.hotel)} a hotel.",
    }[card.effect]


def goods_parts(edition: Edition, goods: Goods) -> list[Part]:
    """One side of a trade: "Baltic Avenue, $50 and a jail-free card"."""
    items: list[Part | tuple[Part, ...]] = [where(edition.squares, deed) for deed in goods.deeds]
    if goods.cash:
        items.append(edition.money(goods.cash))
    if goods.cards:
        items.append("a jail-free card" if goods.cards == 1 else f"{goods.cards} jail-free cards")
    for grant in goods.immunity:
        landings = counted(grant.landings, "free landing")
        items.append((f"{landings} on ", where(edition.squares, grant.square)))
    if promise := goods.promise:
        items.append(f"{edition.money(promise.amount)} after {counted(promise.turns, 'turn')}")
    return listed(items) or ["nothing"]


def _turn(edition: Edition, event: Event) -> Sentence | None:
    match event:
        case e.Rolled(seat, (first, second), speed):
            third = f"+{speed}" if isinstance(speed, int) else _SPEED_FACES.get(speed or "", "")
            doubles = ", doubles" if first == second else ""
            return say(Who(seat), f" rolled {first}+{second}{third}{doubles}")
        case e.ThrewForRent(seat, (first, second)):
            return say(Who(seat), f" threw {first}+{second} for the rent")
        case Moved(seat, to, steps):
            visiting = to == edition.jail
            verb = " is visiting " if visiting else " went back to " if steps < 0 else " is on "
            return say(Who(seat), verb, where(edition.squares, to))
        case e.CardDrawn(seat, card):
            drawn, deck = edition.cards[card], edition.name_of(edition.deck_of(card))
            return say(Who(seat), card_told(deck, drawn.text, instruction(edition, drawn)))
        case e.TurnMissed(seat):
            return say(Who(seat), " misses a turn")
        case e.Paid():
            return _payment(edition, event)
        case e.FellShort(debtor, creditor, amount):
            return say(Who(debtor), " owes ", _party(creditor), f" {edition.money(amount)}")
        case e.RentWaived(seat, square, left):
            place = where(edition.squares, square)
            return say(Who(seat), " stays free on ", place, f" ({left} left)")
    return None


def _payment(edition: Edition, paid: e.Paid) -> Sentence | None:
    amount = edition.money(paid.amount)
    if paid.payer is None:
        assert paid.payee is not None, "the bank does not pay itself"
        words = _WITH_THE_BANK.get(paid.reason, " collected {}").replace("{}", amount)
        return say(Who(paid.payee), words, change=paid.amount)
    if paid.payee is None:
        words = _WITH_THE_BANK.get(paid.reason, " paid {}").replace("{}", amount)
        return say(Who(paid.payer), words, change=-paid.amount)
    why = {"rent": " rent", "promise": " as promised"}.get(paid.reason, "")
    return say(Who(paid.payer), " paid ", Who(paid.payee), f" {amount}{why}", change=-paid.amount)


def _sale(edition: Edition, event: Event) -> Sentence | None:
    money, squares = edition.money, edition.squares
    match event:
        case e.Dealt(seat, deeds):
            return say(Who(seat), " was dealt ", *listed([where(squares, d) for d in deeds]))
        case e.Bought(seat, square, price, at_auction):
            verb = " won " if at_auction else " bought "
            return say(
                Who(seat), verb, where(squares, square), f" for {money(price)}", change=-price
            )
        case e.Declined(seat, square):
            return say(Who(seat), " declined ", where(squares, square))
        case e.AuctionOpened(square, None):
            return say(where(squares, square), " is up for auction")
        case e.AuctionOpened(_, piece):
            return say(f"The bank is short of {piece}s: one is up for auction")
        case e.BidMade(seat, amount):
            return say(Who(seat), f" bid {money(amount)}")
        case e.Passed(seat):
            return say(Who(seat), " passed")
        case e.Unsold(square, None):
            return say("The bank keeps ", where(squares, square))
        case e.Unsold(_, piece):
            return say(f"The auction of the {piece} is off")
    return None


def _estate(edition: Edition, event: Event) -> Sentence | None:
    match event:
        case e.Built(seat, square, buildings, cost):
            verb, change = f" built a {'hotel' if buildings == HOTEL else 'house'} on ", -cost
        case e.Sold(seat, square, _, change, True):
            verb = ", with houses short, sold every hotel in the set of "
        case e.Sold(seat, square, piece, change):
            verb = f" sold a {piece} on "
        case e.Mortgaged(seat, square, change):
            verb = " mortgaged "
        case e.Lifted(seat, square, cost):
            verb, change = " unmortgaged ", -cost
        case _:
            return None
    price = f" for {edition.money(abs(change))}"
    return say(Who(seat), verb, where(edition.squares, square), price, change=change)


def _dealing(edition: Edition, event: Event) -> Sentence | None:
    match event:
        case e.Offered(offer):
            terms = _terms(edition, offer.give, offer.take)
            return say(Who(offer.maker), " offers ", Who(offer.partner), " ", *terms)
        case e.Traded(maker, partner, give, take):
            return say(Who(maker), " traded ", Who(partner), " ", *_terms(edition, give, take))
        case e.WentBankrupt(seat, creditor, resigned):
            verb = " resigned to " if resigned else " went bankrupt to "
            return say(Who(seat), verb, _party(creditor))
    return None


def _terms(edition: Edition, give: Goods, take: Goods) -> list[Part]:
    return [*goods_parts(edition, give), " for ", *goods_parts(edition, take)]


def _party(seat: int | None) -> Part:
    return "the bank" if seat is None else Who(seat)
