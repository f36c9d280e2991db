"""Request handlers for play: moves, proxy bids, holds, autoplay, pace and chat."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Proposal, Reject, Withdraw
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import UNDECODABLE
from passgo.net.server.table import auctions, starting
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table

_BLANKS = re.compile(r"[^\S\u3000]+")  # the wide space is part of Chinese and Japanese text


async def play(table: Table, sender: Participant, request: wire.Play) -> None:
    with _moving(table, sender, request.seat):
        await _play(table, sender, request)


async def _play(table: Table, sender: Participant, request: wire.Play) -> None:
    game = table.game
    moves = [read_move(game, step.move) for step in request.steps]
    for move in moves[:-1]:
        # A refused batch is undone, so an earlier roll or draw would be a free look at the dice.
        if type(move) not in game.ruleset.batch_moves:
            raise Refused(f"`{move.word}` can only be the last move of a batch.")
    for step, move in zip(request.steps, moves, strict=True):
        if step.subject != game.ruleset.subject(game.state, request.seat, move):
            raise Refused(_too_late(table, move))
    note, last = _chat_text(request.note), moves[-1]
    if note:
        if not isinstance(last, Proposal):
            raise Refused("A note goes only with an offer.")
        table.limit_chat_rate(sender)
    await table.play(request.seat, moves, by_person=True)
    table.timer.overdue.discard(request.seat)
    if note and isinstance(last, Proposal):
        offer = game.state.offer_between(request.seat, last.partner)
        name, about = table.seating.seats[request.seat].name, offer.id if offer else 0
        table.broadcaster.announce(wire.Line("chat", note, name, request.seat, offer=about))


async def bid_up_to(table: Table, sender: Participant, request: wire.BidUpTo) -> None:
    with _moving(table, sender, request.seat):
        table.auctioneer.bid_up_to(table.game.state, request)


async def pass_estate(table: Table, sender: Participant, request: wire.PassEstate) -> None:
    with _moving(table, sender, request.seat):
        table.auctioneer.pass_estate(table.game.state, request)


async def hold(table: Table, sender: Participant, request: wire.Hold) -> None:
    table.choices.set_hold(sender.code, request.on)


async def auto(table: Table, sender: Participant, request: wire.Auto) -> None:
    table.require_own_seat(sender, request.seat)
    if request.on == table.seating.seats[request.seat].auto:
        return
    table.limit_chat_rate(sender)
    async with table.edit_seating() as seating:
        seating.seats[request.seat].auto = request.on
    name = table.seating.seats[request.seat].name
    table.notify(f"A bot is playing for {name}." if request.on else f"{name} is playing again.")


async def set_pace(table: Table, sender: Participant, request: wire.SetPace) -> None:
    """The host's pace is also that of every guest who has not chosen one."""
    if sender.code == table.seating.host:
        # Saved as the table closes.
        table.seating.pace, table.seating.slow = request.pace, request.slow


async def say(table: Table, sender: Participant, request: wire.Say) -> None:
    text = _chat_text(request.text)
    if not text:
        raise Refused("There is nothing to say.")
    seat = request.seat
    if seat is None:
        seat = next(iter(table.presence.seats_of(sender)), None)
    else:
        table.require_own_seat(sender, seat)
    table.limit_chat_rate(sender)
    name = sender.name if seat is None else table.seating.seats[seat].name
    table.broadcaster.announce(wire.Line("chat", text, name, seat))


async def ask_proof(table: Table, sender: Participant, request: wire.AskProof) -> None:
    """The session has stored the preference, and the broadcast after this job acts on it."""


def read_move(game: LiveGame, data: msgspec.Raw) -> Move:
    try:
        return game.codec.move(data)
    except UNDECODABLE as error:
        raise Refused(f"That is not a move of this game: {printable(str(error)[:120])}.") from None


def _chat_text(text: str) -> str:
    if len(text) > wire.CHAT_LENGTH:
        raise Refused(f"A chat line may be at most {wire.CHAT_LENGTH} characters.")
    return printable(_BLANKS.sub(" ", text)).strip()


@contextmanager
def _moving(table: Table, sender: Participant, seat: int) -> Iterator[None]:
    """A move of the host's ends the wait for those who are not back, unless it is refused."""
    table.require_own_seat(sender, seat)
    table.require_play(while_gathering=sender is table.presence.host)
    yield
    if table.presence.gathering:
        starting.stop_gathering(table)


def _too_late(table: Table, move: Move) -> str:
    if isinstance(move, Accept | Reject | Withdraw):
        return "Too late: that offer has changed or is gone."
    if table.auctioneer.is_bidding(move):
        return auctions.TOO_LATE
    return "Too late: the game has moved on from that decision."
