"""Commands that make moves, or have them made."""

from collections.abc import Sequence

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Proposal
from passgo.engine.state import State
from passgo.net.protocol import messages as wire
from passgo.tui.plain.console import CommandLine, Console, Question
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.reading import ANSWERS, read_moves


async def make_moves(line: CommandLine) -> None:
    """One move, or several with ; between them, which are made whole or not at all."""
    client, console = line.client, line.console
    line.require_game()
    text = line.rest()
    if text.lower() == "pass all":
        await client.pass_estate(line.seat(for_decision=True))
        return
    answerer = offered_seat(line) if text.lower() in ("accept", "reject") else None
    moves = read_moves(console, line.viewer() if answerer is None else answerer, text)
    decides = all(client.ruleset.decides(move) for move in moves)
    if decides:
        await _wait_for_bots(console)
    seat = line.seat(for_decision=decides) if answerer is None else answerer
    seen = _view_when_typed(line, seat, moves)
    if text.lower() in ANSWERS:  # with no name, it cannot mean an offer that has come since
        seen = line.seen
    await console.play(seat, *moves, seen=seen)
    phrasebook = console.presenter.phrasebook
    if isinstance(moves[0], Proposal) and (note := phrasebook.caution(client.view, text, moves[0])):
        console.tell(note)


def offered_seat(line: CommandLine) -> int | None:
    """At a shared keyboard, the only player who has an offer to answer."""
    seats = {offer.partner for offer in line.client.view.offers} & set(line.client.seats)
    return seats.pop() if len(seats) == 1 and line.named is None else None


def propose(console: Console, seat: int, moves: Sequence[Move], text: str) -> None:
    """Ask whether to make these moves."""
    view = console.client.view

    async def make(line: CommandLine) -> None:
        await console.play(seat, *moves, seen=view)

    console.ask(Question(text, make, dismiss, seat=seat))


async def dismiss(line: CommandLine) -> None:
    line.console.tell("Nothing was done.")


def describe_moves(console: Console, seat: int, moves: Sequence[Move]) -> str:
    client, phrasebook = console.client, console.presenter.phrasebook
    view = client.view
    if isinstance(offer := moves[0], Proposal):
        return f"offer {console.name(offer.partner)} {phrasebook.terms(view, offer)}"
    return phrasebook.describe(view, seat, moves) or "; ".join(
        client.ruleset.phrase(view, move) for move in moves
    )


def _view_when_typed(line: CommandLine, seat: int, moves: list[Move]) -> State | None:
    """An acceptance means the offer that stood as it was typed, not one that has replaced it."""
    match moves:
        case [Accept(partner)] if line.seen:
            offer = line.seen.offer_between(seat, partner)
            return line.seen if offer and offer.maker == partner else None
    return None


async def _wait_for_bots(console: Console) -> None:
    """Wait while a bot pauses for an answer to its offer, which this line ignores."""
    client, hold = console.client, console.hold

    def bots_will_go_on() -> bool:
        view, table = client.view, client.table
        if not console.is_deciding() or table.paused or table.holding:
            return False
        return all(table.seats[seat].kind == "bot" for seat in view.owing)

    hold.ignores_offers = True
    try:
        if hold.is_for_an_offer and not set(client.seats) & set(client.view.owing):
            hold.release_offer()
            await client.settled()
        while bots_will_go_on():
            await client.until(lambda: not bots_will_go_on())
            if console.is_deciding():
                await client.settled()
    finally:
        hold.ignores_offers = False


async def limit(line: CommandLine) -> None:
    seat, view, words = line.seat(for_decision=True), line.client.view, LenientParser(line.rest())
    money = line.console.presenter.phrasebook.money
    last = words.left[1:]
    words.left = words.left[:1]
    most = words.maybe_sum(view, lambda amount: money(view, amount), 0)
    words.left += last
    if most is None:
        raise words.missing("an amount")
    square = words.square(view.edition.squares) if words else None
    words.finish()
    await line.client.bid_up_to(seat, most, square)
    line.console.tell(f"The table bids up to {money(view, most)}." if most else "The limit is off.")


async def undo(line: CommandLine) -> None:
    """Alone it asks; with yes or no it answers, and the asker's no withdraws."""
    words, asked = line.words, line.client.table.undo
    if not words:
        await line.client.request(wire.Undo(line.named))
        return
    agree = words.skip("yes")
    if not (agree or words.skip("no")):
        raise words.missing("yes, no or nothing")
    words.finish()
    if asked is None:
        raise Refused("Nobody is asking to undo.")
    await line.client.request(wire.AnswerUndo(asked.number, agree))


async def auto(line: CommandLine) -> None:
    seats = line.client.seats
    chosen = seats if line.named is None and len(seats) > 1 else (line.seat(),)
    on = not all(line.client.table.seats[seat].auto for seat in chosen)
    for seat in chosen:
        await line.client.request(wire.Auto(seat, on))
