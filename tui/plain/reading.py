"""Reading moves: in the ruleset's notation if they are, and otherwise in ordinary words.

Notation comes first, so nothing added here can change the meaning of a script's line.
"""

from collections.abc import Sequence

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Proposal, Reject, Withdraw
from passgo.engine.state import State
from passgo.net.protocol.messages import LONGEST_BATCH
from passgo.tui.plain.console import Console
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.presenter import Item

ANSWERS = {"accept": Accept, "reject": Reject, "withdraw": Withdraw}
_FILLERS = ("and", "plus", "&", "+", ",", "the", "a", "an", "my", "your", "his", "her", "their")


def read_moves(console: Console, seat: int, text: str) -> list[Move]:
    """One move, or several with ; between them."""
    texts = [each for each in text.split(";") if each.strip()] or [""]
    moves: list[Move] = []
    for each in texts:
        if len(texts) > LONGEST_BATCH or len(moves) > LONGEST_BATCH:
            break
        moves += _read(console, seat, each, moves)
    if len(texts) > LONGEST_BATCH or len(moves) > LONGEST_BATCH:
        raise Refused(f"A line holds {LONGEST_BATCH} moves at most.")
    return moves


def read_draft(console: Console, seat: int, text: str) -> Proposal:
    """One offer, with or without the word."""
    words = LenientParser(text)
    move, *more = read_moves(console, seat, text if words.peek() == "offer" else f"offer {text}")
    if more or not isinstance(move, Proposal):
        raise Refused("Follow it with one offer, like: offer Bo give $100 for 6.")
    return move


def read_goods(console: Console, words: LenientParser, holders: Sequence[int]) -> list[Item]:
    """One side of a trade, up to "for", "to" or "from"."""
    view, phrasebook = console.client.view, console.presenter.phrasebook
    items: list[Item] = []
    while True:
        words.skip_any(*_FILLERS, "nothing")
        if not words or words.peek() in ("for", "to", "from"):
            return items
        # A number that could be a square is one, as in notation.
        least = len(view.edition.squares)
        amount = words.maybe_sum(view, lambda n: phrasebook.money(view, n), least)
        items.append(
            phrasebook.read_item(view, words, holders) if amount is None else Item(f"${amount}")
        )


def offer_of(
    console: Console, seat: int, partner: int, give: Sequence[Item], take: Sequence[Item]
) -> Proposal:
    client = console.client
    sides = (" ".join(item.notation for item in side) for side in (give, take))
    text = f"offer {client.view.players[partner].name} give {' for '.join(sides)}"
    offer = client.ruleset.parse(client.view, seat, text)
    assert isinstance(offer, Proposal)
    return offer


def only_partner(view: State, seat: int, *, made: bool) -> int:
    """The other player in the one open offer that this seat has made, or has been made."""
    pairs = [(o.maker, o.partner) if made else (o.partner, o.maker) for o in view.offers]
    others = [other for me, other in pairs if me == seat]
    if not others:
        raise Refused("You have no offer open." if made else "Nobody has an offer open to you.")
    if len(others) > 1:
        raise Refused(f"Add a name: {' or '.join(view.players[s].name for s in others)}.")
    return others[0]


def rivals(view: State, seat: int) -> list[int]:
    return [other for other in view.seats_in() if other != seat]


def _read(console: Console, seat: int, text: str, earlier: Sequence[Move]) -> list[Move]:
    client, words = console.client, LenientParser(text)
    view = client.view
    try:
        move = client.ruleset.parse(view, seat, text)
        # Notation reads "give 200" as a square, and the rules then refuse it.
        if (
            earlier
            or not isinstance(move, Proposal)
            or not client.ruleset.refusal(view, seat, move)
        ):
            return [move]
    except Refused:
        if (verb := words.peek()) in ANSWERS and len(words.left) == 1:
            return [ANSWERS[verb](only_partner(view, seat, made=verb == "withdraw"))]
        if verb != "offer":
            moves = console.presenter.phrasebook.read_moves(view, seat, words, earlier)
            if moves is None:
                raise
            words.finish()
            return moves
    words.expect("offer")
    return [_read_offer(console, seat, words)]


def _read_offer(console: Console, seat: int, words: LenientParser) -> Proposal:
    """`[NAME] [give] GOODS [to NAME] [for GOODS] [from NAME]`."""
    view = console.client.view
    if not words:
        raise Refused("Say what for what, or type trade to be led through an offer.")
    words.skip_any("to", "with")
    partner = words.maybe_player(view)
    words.skip_any("give", ",")
    give = read_goods(console, words, [seat])
    if words.skip("to"):
        partner = words.player(view)
    holders = rivals(view, seat) if partner is None else [partner]
    take = read_goods(console, words, holders) if words.skip("for") else []
    if words.skip_any("from", "to"):
        partner = words.player(view)
    words.finish()
    if partner is None:
        partner = _obvious_partner(view, seat, take)
    return offer_of(console, seat, partner, give, take)


def _obvious_partner(view: State, seat: int, take: Sequence[Item]) -> int:
    """Who holds what is asked for, or is bargaining with this seat, or is its only rival."""
    holders = {item.holder for item in take if item.holder not in (None, seat)}
    bargaining = {other for other in rivals(view, seat) if view.offer_between(seat, other)}
    likely = holders or bargaining or set(rivals(view, seat))
    if len(likely) != 1 or (partner := likely.pop()) is None:
        raise Refused("Say whom the offer is for: put their name after the first word.")
    return partner
