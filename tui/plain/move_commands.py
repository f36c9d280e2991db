"""Commands for making moves, asking the coach and pacing the bots."""

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Proposal
from passgo.engine.state import State
from passgo.engine.text import quoted
from passgo.net.client.client import Advice
from passgo.net.protocol import messages as wire
from passgo.tui.plain.console import Command, CommandLine, Console


async def make_moves(line: CommandLine) -> None:
    """One move, or several with ; between them, which are made whole or not at all."""
    client = line.client
    line.require_game()
    if [word.lower() for word in line.words.left] == ["pass", "all"]:
        await client.pass_estate(line.seat(for_decision=True))
        return
    moves = _read_moves(line, line.viewer())
    decides = all(client.ruleset.decides(move) for move in moves)
    if decides:
        await _wait_for_bots(line.console)
    seat = line.seat(for_decision=decides)
    await client.play(seat, *moves, seen=_view_when_typed(line, seat, moves))


def _view_when_typed(line: CommandLine, seat: int, moves: list[Move]) -> State | None:
    """An acceptance means the offer that stood as it was typed, not one that has replaced it."""
    match moves:
        case [Accept(partner)] if line.seen:
            offer = line.seen.offer_between(seat, partner)
            return line.seen if offer and offer.maker == partner else None
    return None


async def _wait_for_bots(console: Console) -> None:
    """Wait while a bot pauses for an answer to its offer, which this line ignores."""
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


def _read_moves(line: CommandLine, seat: int) -> list[Move]:
    client = line.client
    texts = [text for text in line.rest().split(";") if text.strip()] or [""]
    if len(texts) > wire.LONGEST_BATCH:
        raise Refused(f"A line holds {wire.LONGEST_BATCH} moves at most.")
    return [client.ruleset.parse(client.view, seat, text) for text in texts]


def _read_draft(line: CommandLine, seat: int) -> Proposal:
    move, *more = _read_moves(line, seat)
    if more or not isinstance(move, Proposal):
        raise Refused("Follow it with one offer, like: offer Bo give $100 for 6.")
    return move


def _advise(line: CommandLine, advice: Advice) -> None:
    client, tell = line.client, line.console.tell
    tell(advice.text)
    if advice.move:
        tell(f"The move: {client.ruleset.phrase(client.view, advice.move)}")


async def _plan(line: CommandLine) -> None:
    seat = line.seat(for_decision=True)
    moves = _read_moves(line, seat)
    line.console.tell(*line.console.presenter.plan(line.client.view, seat, moves))


async def _hint(line: CommandLine) -> None:
    _advise(line, await line.client.hint(line.seat(for_decision=True)))


async def _rate(line: CommandLine) -> None:
    seat, words = line.seat(), line.words
    offer = _read_draft(line, seat) if words.peek() == "offer" else words.player(line.client.view)
    words.finish()
    _advise(line, await line.client.rate_offer(seat, offer))


async def _ask(line: CommandLine) -> None:
    seat = line.seat()
    _advise(line, await line.client.asking_price(seat, _read_draft(line, seat)))


async def _limit(line: CommandLine) -> None:
    seat, words = line.seat(for_decision=True), line.words
    limit = words.amount()
    square = words.square(line.client.view.edition.squares) if words else None
    words.finish()
    await line.client.bid_up_to(seat, limit, square)
    line.console.tell("The table bids for you." if limit else "The limit is off.")


async def _auto(line: CommandLine) -> None:
    seats = line.client.seats
    chosen = seats if line.named is None and len(seats) > 1 else (line.seat(),)
    on = not all(line.client.table.seats[seat].auto for seat in chosen)
    for seat in chosen:
        await line.client.request(wire.Auto(seat, on))


async def _wait(line: CommandLine) -> None:
    line.client.hold(True)
    line.console.tell("The bots wait until you type go.")


async def _go(line: CommandLine) -> None:
    line.client.hold(False)
    line.console.tell("The bots play on.")


async def _pace(line: CommandLine) -> None:
    word = line.rest().lower()
    pace = next((pace for pace in wire.PACES if pace == word), None)
    if pace is None:
        raise Refused(f"The pace is {' or '.join(wire.PACES)}, not {quoted(word)}.")
    line.client.set_pace(pace)
    line.console.tell(f"The pace is {pace}.")


COMMANDS = (
    Command("hint", "the coach's move, and why", _hint),
    Command("plan MOVE; MOVE", "what building, mortgaging or an offer would lead to", _plan),
    Command("rate NAME|OFFER", "the coach on that player's offer, or on one of yours", _rate),
    Command("ask OFFER", "what a bot would take for what the offer asks of it", _ask),
    Command("limit N [SQUARE]", "in an auction, have the table bid for you up to N", _limit),
    Command("auto", "have a bot play your seat, or take it back", _auto, immediate=True),
    Command("wait", "hold the bots, to build or trade between their turns", _wait, immediate=True),
    Command("go", "let them play on", _go, immediate=True),
    Command("pace instant|fast|normal", "how quickly the bots play", _pace, immediate=True),
)
