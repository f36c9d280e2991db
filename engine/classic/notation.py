"""Parsing and formatting classic moves, for scenarios and plain mode."""

from typing import get_args

from passgo.engine.classic import moves as m
from passgo.engine.classic.state import State
from passgo.engine.errors import Refused
from passgo.engine.move_parser import MoveParser
from passgo.engine.moves import Accept, Move, Reject, Withdraw

MOVE_HELP = {
    "roll": "throw the dice",
    "buy": "buy the deed that you are on",
    "decline": "leave it, to be auctioned",
    "bid N": "bid in an auction; for a building, bid N SQUARE",
    "pass": "drop out of an auction",
    "bail": "pay to leave jail",
    "card": "use a jail-free card",
    "pay": "pay a debt, a fine or a tax's flat sum",
    "percent": "pay a tax as a percentage of your worth",
    "chance": "take a Chance card in place of a fine",
    "bankrupt": "give up on a debt that you cannot raise",
    "end": "end your turn",
    "build SQUARE": "add a house or hotel",
    "sell SQUARE": "sell one back at half its cost",
    "mortgage SQUARE": "borrow half a deed's price",
    "lift SQUARE": "pay a mortgage off, with 10% interest",
    "offer NAME give ... for ...": "trade squares, $N and card: offer Bo give 1 3 $50 for 6 card",
    "accept NAME": "take their offer",
    "reject NAME": "turn it down",
    "withdraw NAME": "take back your offer to them",
    "resign": "leave the game",
    "ride N": "Speed Die: take the Bus by one white die or both",
    "advance SQUARE": "Speed Die: go anywhere, after three of a kind",
    "borrow N": "with bank_loans: take a loan",
    "repay N": "with bank_loans: pay some back",
    "... free N on SQUARE": "with immunity, in an offer: rent-free landings",
    "... repay N after R": "with player_loans, in an offer: a promise to pay after R turns",
}
_KINDS: dict[str, type[Move]] = {kind.__struct_config__.tag: kind for kind in get_args(m.AnyMove)}


def parse(state: State, seat: int, text: str) -> Move:
    words = MoveParser(text)
    move = _read(state, _KINDS[words.verb(_KINDS)], words)
    words.finish()
    return move


def phrase(state: State, move: Move) -> str:
    match move:
        case m.Offer(partner, give, take):
            name = state.players[partner].name
            return " ".join(
                ["offer", name, "give", *_goods_words(give), "for", *_goods_words(take)]
            )
        case Accept(partner) | Reject(partner) | Withdraw(partner):
            return f"{move.word} {state.players[partner].name}"
    values = (getattr(move, field) for field in move.__struct_fields__)
    return " ".join([move.word, *(str(value) for value in values if value is not None)])


def _read(state: State, kind: type[Move], words: MoveParser) -> Move:
    squares, sign = state.edition.squares, _sign(state)
    if kind is m.Offer:
        return m.Offer(*words.offer(state, lambda: _read_goods(state, words)))
    if kind is m.Bid:
        return m.Bid(words.amount(sign), words.square(squares) if words else None)
    if kind is m.Ride:
        return m.Ride(words.number("how many squares"))
    if issubclass(kind, m.Build | m.Sell | m.Mortgage | m.Lift | m.Advance):
        return kind(words.square(squares))
    if issubclass(kind, m.Borrow | m.Repay):
        return kind(words.amount(sign))
    if issubclass(kind, Accept | Reject | Withdraw):
        return kind(words.player(state))
    return kind()


def _read_goods(state: State, words: MoveParser) -> m.Goods:
    squares, sign = state.edition.squares, _sign(state)
    cards, sums, deeds, grants, promises = 0, [], [], [], []
    while words and words.peek() != "for":
        if words.skip("card"):
            cards += 1
        elif (cash := words.money(sign)) is not None:
            sums.append(cash)
        elif words.skip("free", before_number=True):
            landings = words.number()
            words.expect("on")
            grants.append(m.FreeLandings(words.square(squares), landings))
        elif words.skip("repay"):
            amount = words.amount(sign)
            words.expect("after")
            promises.append(m.Promise(amount, words.number("how many turns")))
        else:
            deeds.append(words.square(squares))
    if len(sums) > 1 or len(promises) > 1:
        raise Refused("Each side of an offer holds one sum of cash and one promise at most.")
    return m.Goods(
        cash=sum(sums),
        deeds=tuple(deeds),
        cards=cards,
        immunity=tuple(grants),
        promise=promises[0] if promises else None,
    )


def _goods_words(goods: m.Goods) -> list[str]:
    words = [
        *map(str, goods.deeds),
        *[f"${goods.cash}"] * bool(goods.cash),
        *["card"] * goods.cards,
    ]
    words += [f"free {grant.landings} on {grant.square}" for grant in goods.immunity]
    if goods.promise:
        words.append(f"repay {goods.promise.amount} after {goods.promise.turns}")
    return words


def _sign(state: State) -> str:
    return state.edition.currency.replace("{}", "").strip()
