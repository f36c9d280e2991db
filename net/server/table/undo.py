"""Request handlers for taking a move back, and for agreeing to it."""

from passgo.engine.errors import Refused
from passgo.engine.events import Undone
from passgo.net.protocol import messages as wire
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.undo_history import PastMove, UndoVote

VOTE_SECONDS = 45


async def undo(table: Table, sender: Participant, request: wire.Undo) -> None:
    if request.seat is not None:
        table.require_own_seat(sender, request.seat)
    seats = table.presence.seats_of(sender) if request.seat is None else (request.seat,)
    if not seats:
        raise Refused("Only a player can take a move back.")
    table.require_play()
    history, game = table.undo_history, table.game
    if history.vote:
        raise Refused(f"{table.presence.names_in((history.vote.seat,))} has already asked to undo.")
    own, *later = history.since_last_move_of(seats)
    responded = any(move.seat != own.seat for move in later)
    voters = _other_people(table, own.seat) if responded else set()
    if not voters:
        await _take_back(table, own.seat)
        return
    for seat in sorted(voters):
        _require_can_vote(table, seat)
    if history.asked_at == game.number:
        raise Refused("You have asked once, and the move stands.")
    table.limit_chat_rate(sender)
    deadline = game.stopwatch.seconds + VOTE_SECONDS
    since = tuple(_in_words(table, move) for move in later)
    history.vote = UndoVote(game.number, own.seat, _in_words(table, own), voters, deadline, since)
    history.asked_at = game.number


async def answer_undo(table: Table, sender: Participant, request: wire.AnswerUndo) -> None:
    vote = table.undo_history.vote
    if vote is None or vote.number != request.number:
        raise Refused("Too late: nobody is asking to undo now.")
    seats = table.presence.seats_of(sender)
    voting = tuple(seat for seat in seats if seat in vote.waiting)
    if not voting and (request.agree or vote.seat not in seats):
        raise Refused("You are not being asked.")
    if not request.agree:
        _end_vote(table, f"{table.presence.names_in(voting or (vote.seat,))} let the move stand.")
    elif vote.waiting.difference(voting):
        vote.waiting.difference_update(voting)
    else:
        table.require_play()
        await _take_back(table, vote.seat)


def end_late_vote(table: Table) -> None:
    vote = table.undo_history.vote
    if vote and vote.deadline <= table.game.stopwatch.seconds:
        names = table.presence.names_in(tuple(sorted(vote.waiting)))
        _end_vote(table, f"{names} did not answer, so the move stands.")


def _end_vote(table: Table, notice: str) -> None:
    table.undo_history.vote = None
    table.notify(notice)
    _restart_timers(table)


def _restart_timers(table: Table) -> None:
    table.timer.restart()
    if table.held_deal:
        table.held_deal.restart_time()


def _in_words(table: Table, move: PastMove) -> str:
    name = table.game.state.players[move.seat].name
    return table.game.sentence(move.events) or f"{name}'s {move.word}"


def _other_people(table: Table, seat: int) -> set[int]:
    seats = table.seating.seats
    return {each for each in table.game.state.seats_in() if seats[each].kind == "person"} - {seat}


def _require_can_vote(table: Table, seat: int) -> None:
    name, code = table.seating.seats[seat].name, table.seating.seats[seat].holder
    voter = table.presence.connected(code)
    if voter is None:
        raise Refused(f"Everyone must agree to that undo, and {name} is away.")
    if not voter.connection.revision:
        raise Refused(f"Everyone must agree to that undo, and {name}'s passgo is too old to ask.")


async def _take_back(table: Table, seat: int) -> None:
    history = table.undo_history
    own, *later = moves = history.since_last_move_of((seat,))
    event = Undone(seat, own.word, len(later), sum(len(move.events) for move in moves))
    await table.game.go_back(own.before, event)
    table.publish(seat, [event])
    history.drop_last(len(moves))
    history.bots_undone += any(not move.by_person for move in later)
    table.auctioneer.forget(seat)
    table.pacer.record_undo()
    table.held_deal = own.held_deal
    _restart_timers(table)
