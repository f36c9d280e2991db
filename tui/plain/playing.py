"""Moves, and the commands that help to choose or make them."""

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Proposal
from passgo.engine.state import State
from passgo.engine.text import quoted
from passgo.net.client.client import Advice
from passgo.net.protocol import messages as wire
from passgo.tui.plain.console import Command, Console, Order


async def make_moves(order: Order) -> None:
    """One move, or several with ; between them, which are made whole or not at all."""
    client = order.client
    order.need_game()
    if [word.lower() for word in order.words.left] == ["pass", "all"]:
        await client.pass_estate(order.seat(for_decision=True))
        return
    moves = _read_moves(order, order.viewer())
    decides = all(client.ruleset.decides(move) for move in moves)
    if decides:
        await _outwait_bots(order.console)
    seat = order.seat(for_decision=decides)
    await client.play(seat, *moves, seen=_as_read(order, seat, moves))


def _as_read(order: Order, seat: int, moves: list[Move]) -> State | None:
    """An acceptance means the offer that stood as it was typed, not one that has replaced it."""
    match moves:
        case [Accept(partner)] if order.seen:
            offer = order.seen.offer_between(seat, partner)
            return order.seen if offer and offer.maker == partner else None
    return None


async def _outwait_bots(console: Console) -> None:
    """A bot gives people a moment to answer its offer. A line that ignores it waits that out."""
    client = console.client

    def bots_will_go_on() -> bool:
        view, table = client.view, client.table
        if not console.is_deciding() or table.paused or table.holding:
            return False
        return all(table.seats[seat].kind == "bot" for seat in view.owing)

    while bots_will_go_on():
        await client.until(lambda: not bots_will_go_on())
        if console.is_deciding():
            await client.settled()


def _read_moves(order: Order, seat: int) -> list[Move]:
    client = order.client
    texts = [text for text in order.rest().split(";") if text.strip()] or [""]
    if len(texts) > wire.LONGEST_BATCH:
        raise Refused(f"A line holds {wire.LONGEST_BATCH} moves at most.")
    return [client.ruleset.parse(client.view, seat, text) for text in texts]


def _read_draft(order: Order, seat: int) -> Proposal:
    move, *more = _read_moves(order, seat)
    if more or not isinstance(move, Proposal):
        raise Refused("Follow it with one offer, like: offer Bo give $100 for 6.")
    return move


def _advise(order: Order, advice: Advice) -> None:
    order.console.tell(advice.text)
    if advice.move:
        order.console.tell(
            f"The move: {order.client.ruleset.phrase(order.client.view, advice.move)}"
        )


async def _plan(order: Order) -> None:
    seat = order.seat(for_decision=True)
    moves = _read_moves(order, seat)
    order.console.tell(*order.console.dialect.plan(order.client.view, seat, moves))


async def _hint(order: Order) -> None:
    order.words.finish()
    _advise(order, await order.client.hint(order.seat(for_decision=True)))


async def _rate(order: Order) -> None:
    seat, words = order.seat(), order.words
    offer = _read_draft(order, seat) if words.peek() == "offer" else words.player(order.client.view)
    words.finish()
    _advise(order, await order.client.rate_offer(seat, offer))


async def _ask(order: Order) -> None:
    seat = order.seat()
    _advise(order, await order.client.asking_price(seat, _read_draft(order, seat)))


async def _limit(order: Order) -> None:
    seat, words = order.seat(for_decision=True), order.words
    limit = words.amount()
    square = words.square(order.client.view.edition.squares) if words else None
    words.finish()
    await order.client.bid_up_to(seat, limit, square)
    order.console.tell("The table bids for you." if limit else "The limit is off.")


async def _auto(order: Order) -> None:
    order.words.finish()
    seats = order.client.seats
    chosen = seats if order.named is None and len(seats) > 1 else (order.seat(),)
    on = not all(order.client.table.seats[seat].auto for seat in chosen)
    for seat in chosen:
        await order.client.request(wire.Auto(seat, on))


async def _wait(order: Order) -> None:
    order.words.finish()
    order.client.hold(True)
    order.console.tell("The bots wait until you type go.")


async def _go(order: Order) -> None:
    order.words.finish()
    order.client.hold(False)
    order.console.tell("The bots play on.")


async def _pace(order: Order) -> None:
    word = order.rest().lower()
    pace = next((pace for pace in wire.PACES if pace == word), None)
    if pace is None:
        raise Refused(f"The pace is {' or '.join(wire.PACES)}, not {quoted(word)}.")
    order.client.set_pace(pace)
    order.console.tell(f"The pace is {pace}.")


COMMANDS = (
    Command("hint", "the coach's move, and why", _hint),
    Command("plan MOVE; MOVE", "what building, mortgaging or an offer would lead to", _plan),
    Command("rate NAME|OFFER", "the coach on that player's offer, or on one of yours", _rate),
    Command("ask OFFER", "what a bot would take for what the offer asks of it", _ask),
    Command("limit N [SQUARE]", "in an auction, have the table bid for you up to N", _limit),
    Command("auto", "have a bot play your seat, or take it back", _auto, at_once=True),
    Command("wait", "hold the bots, to build or trade between their turns", _wait, at_once=True),
    Command("go", "let them play on", _go, at_once=True),
    Command("pace instant|fast|normal", "how quickly the bots play", _pace, at_once=True),
)
