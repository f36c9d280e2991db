"""What players ask of a table in play: moves, standing bids, time, and a word with the others."""

import msgspec

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Reject, Withdraw
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import UNDECODABLE
from passgo.net.server.table import auctions
from passgo.net.server.table.checks import chatter, own_seat
from passgo.net.server.table.clocks import now
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.table import Table


async def play(table: Table, visitor: Participant, request: wire.Play) -> None:
    _may_move(table, visitor, request.seat)
    match = table.match
    moves = [read_move(match, step.move) for step in request.steps]
    for move in moves[:-1]:
        # A refused batch is undone, so an earlier roll or draw would be a free look at the dice.
        if type(move) not in match.ruleset.undoable_moves:
            raise Refused(f"`{move.word}` can only be the last move of a batch.")
    for step, move in zip(request.steps, moves, strict=True):
        if step.subject != match.ruleset.subject(match.state, request.seat, move):
            raise Refused(_too_late(table, move))
    await table.play(request.seat, moves)
    table.timer.overdue.discard(request.seat)


async def bid_up_to(table: Table, visitor: Participant, request: wire.BidUpTo) -> None:
    _may_move(table, visitor, request.seat)
    table.auctioneer.bid_up_to(table.match.state, request)


async def pass_estate(table: Table, visitor: Participant, request: wire.PassEstate) -> None:
    _may_move(table, visitor, request.seat)
    table.auctioneer.pass_estate(table.match.state, request)


async def hold(table: Table, visitor: Participant, request: wire.Hold) -> None:
    visitor.holding_since = (visitor.holding_since or now()) if request.on else None


async def auto(table: Table, visitor: Participant, request: wire.Auto) -> None:
    own_seat(table, visitor, request.seat)
    if request.on == (request.seat in visitor.auto):
        return
    chatter(table, visitor)
    visitor.auto ^= {request.seat}
    name = table.seating.seats[request.seat].name
    table.notify(f"A bot is playing for {name}." if request.on else f"{name} is playing again.")


async def set_pace(table: Table, visitor: Participant, request: wire.SetPace) -> None:
    """The host's pace is also that of every guest who has not chosen one."""
    visitor.pace = request.pace
    if visitor.code == table.seating.host:
        table.seating.pace = request.pace  # saved as the table closes


async def say(table: Table, visitor: Participant, request: wire.Say) -> None:
    if len(request.text) > wire.CHAT_LENGTH:
        raise Refused(f"A chat line may be at most {wire.CHAT_LENGTH} characters.")
    text = printable(" ".join(request.text.split())).strip()
    if not text:
        raise Refused("There is nothing to say.")
    seat = request.seat
    if seat is None:
        seat = next(iter(table.company.seats_of(visitor)), None)
    else:
        own_seat(table, visitor, seat)
    chatter(table, visitor)
    name = visitor.name if seat is None else table.seating.seats[seat].name
    table.announce(wire.Line("chat", text, name, seat))


async def ask_proof(table: Table, visitor: Participant, request: wire.AskProof) -> None:
    visitor.wants_proof = True


def read_move(match: LiveGame, data: msgspec.Raw) -> Move:
    try:
        return match.codec.move(data)
    except UNDECODABLE as error:
        raise Refused(f"That is not a move of this game: {printable(str(error)[:120])}.") from None


def _may_move(table: Table, visitor: Participant, seat: int) -> None:
    own_seat(table, visitor, seat)
    if table.match.stage != "playing":
        over = table.match.stage == "over"
        raise Refused("The game is over." if over else "The game has not begun.")
    if table.paused:
        raise Refused(table.paused)


def _too_late(table: Table, move: Move) -> str:
    if isinstance(move, Accept | Reject | Withdraw):
        return "Too late: that offer has changed or is gone."
    if table.auctioneer.is_bidding(move):
        return auctions.TOO_LATE
    return "Too late: the game has moved on from that decision."
