"""The few moments of a game that moved the chances of winning most, from a spectator's replay."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from passgo.ai import coach
from passgo.ai.causes import CHOICE, Cause, Clause, causes_of
from passgo.engine.events import Event, LastRoundCalled, Undone
from passgo.engine.sentences import Part, Sentence, Who, listed, say
from passgo.net.protocol.views import Played
from passgo.net.saves.replay import Replay

MOST = 5
LEAST_SWING = 0.03  # of the chance of winning
_BATCH = 50  # positions to judge at a time

Chances = Sequence[float]


class Swing(NamedTuple):
    """One player's chance of winning."""

    seat: int
    before: float
    after: float


class TurningPoint(NamedTuple):
    frame: int  # the one that shows it best
    span: range  # all its frames
    round: int
    kind: Literal["luck", "choice"]
    sentence: Sentence
    swings: tuple[Swing, Swing]  # of whoever gained most, and whoever lost most


class Review(NamedTuple):
    replay: Replay
    points: Sequence[TurningPoint]


@dataclass(frozen=True)
class _Moment:
    """A move, and those that carried it through, as places among the standing frames."""

    cause: Cause
    seat: int | None
    first: int
    last: int


async def turning_points(replay: Replay) -> list[TurningPoint]:
    """In the order played. The work is done in a thread, in batches, so it can be cancelled."""
    frames = standing_frames(replay.frames)
    chances: list[Chances] = []
    for start in range(0, len(frames), _BATCH):
        chances += await asyncio.to_thread(_judge, frames[start : start + _BATCH])
    return await asyncio.to_thread(_largest, replay.ruleset.name, frames, chances)


def standing_frames(frames: Sequence[Played]) -> list[Played]:
    """The frames without the moves that were taken back, or the undos themselves."""
    standing: list[Played] = []
    for frame in frames:
        match frame.events:
            case [Undone(later_moves=later)]:
                del standing[max(1, len(standing) - later - 1) :]
            case _:
                standing.append(frame)
    return standing


def _judge(frames: Sequence[Played]) -> list[Chances]:
    return [coach.chances(frame.view) for frame in frames]


def _largest(
    ruleset_name: str, frames: Sequence[Played], chances: Sequence[Chances]
) -> list[TurningPoint]:
    def size(moment: _Moment) -> float:
        """How much of the chance of winning changed hands."""
        pairs = zip(chances[moment.first - 1], chances[moment.last], strict=True)
        return sum(abs(after - before) for before, after in pairs) / 2

    points: list[TurningPoint] = []
    for moment in sorted(_moments(ruleset_name, frames), key=size, reverse=True):
        if len(points) == MOST or size(moment) < LEAST_SWING:
            break
        before, moves = frames[moment.first - 1].view, frames[moment.first : moment.last + 1]
        events = [event for move in moves for event in move.events]
        told = _joined(causes_of(ruleset_name).clauses(before, events))
        if not told and _calls_last_round(events):
            told = ["The last round was called"]
        if told:
            kind = moment.cause.kind
            shown = moves[0] if kind == "luck" else _last_before_passing(moves)
            swings = _swings(chances[moment.first - 1], chances[moment.last])
            sentence = say(*told, ", and the game ended" * moves[-1].view.over)
            span = range(moves[0].number, moves[-1].number + 1)
            points.append(TurningPoint(shown.number, span, before.round, kind, sentence, swings))
    return sorted(points, key=lambda point: point.frame)


def _moments(ruleset_name: str, frames: Sequence[Played]) -> Iterator[_Moment]:
    causes, moment = causes_of(ruleset_name), None
    for place, (before, frame) in enumerate(pairwise(frames), 1):
        cause = causes.cause(before.view, frame.events)
        if cause is None and _calls_last_round(frame.events):
            cause = CHOICE
        if cause is None:
            continue
        if moment and _continues(moment, cause, frame.seat, place):
            moment = replace(moment, last=place)
            continue
        if moment:
            yield moment
        moment = _Moment(cause, frame.seat, place, place)
    if moment:
        yield moment


def _calls_last_round(events: Sequence[Event]) -> bool:
    return any(isinstance(event, LastRoundCalled) for event in events)


def _continues(moment: _Moment, cause: Cause, seat: int | None, place: int) -> bool:
    same_step = cause.step == moment.cause.step and not cause.begins
    return same_step and place == moment.last + 1 and (cause.kind == "luck" or seat == moment.seat)


def _last_before_passing(moves: Sequence[Played]) -> Played:
    """The last move before the turn passed on, by when a run of purchases is all on show."""
    return next(move for move in reversed(moves) if move.view.turn == moves[0].view.turn)


def _swings(before: Chances, after: Chances) -> tuple[Swing, Swing]:
    swings = [Swing(seat, *pair) for seat, pair in enumerate(zip(before, after, strict=True))]
    swings.sort(key=lambda swing: swing.before - swing.after)
    return swings[0], swings[-1]


def _joined(clauses: Sequence[Clause]) -> list[Part]:
    """As in "Ann landed on Boardwalk and went bankrupt to Bo"."""
    parts: list[Part] = []
    for seat, own in groupby(clauses, key=lambda clause: clause.seat):
        acts = [(str(first).lstrip(), *rest) for _, (first, *rest) in own]
        parts += ["; "] * bool(parts) + [Who(seat), " ", *listed(acts)]
    return parts
