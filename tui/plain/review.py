"""The `review` command: a game's turning points, and any one of them move by move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from passgo.engine.errors import Refused
from passgo.engine.state import State
from passgo.tui.plain.console import CommandLine
from passgo.tui.plain.narration import narrate

if TYPE_CHECKING:
    from passgo.net.saves.turning_points import TurningPoint


async def review(line: CommandLine) -> None:
    from passgo.net.client.replay import fetch_review

    line.require_game()
    number = line.words.number() if line.words else None
    line.words.finish()
    replay, points = await fetch_review(line.client)
    view = replay.frames[-1].view
    if not points:
        line.console.tell("No one moment has moved the chances much.")
    elif number is None:
        listed = [f"{place}. {_told(view, point)}" for place, point in enumerate(points, 1)]
        line.console.answer([*listed, "For the chances, type review and a number."])
    elif not 1 <= number <= len(points):
        raise Refused(f"There is no moment {number}. Type review for the list.")
    else:
        point = points[number - 1]
        first, *moves = replay.frames[point.span.start - 1 : point.span.stop]
        events = [event for move in moves for event in move.events]
        story = " ".join(narrate(line.client, events, brief=False))
        before, after = (_scores(line, frame.view) for frame in (first, moves[-1]))
        changed = [f"After, {after}"] if after != before else []
        line.console.tell(
            _told(view, point), f"Before, {before}", story, *changed, _swings(view, point)
        )


def _told(view: State, point: TurningPoint) -> str:
    kind = "luck" if point.kind == "luck" else "a choice"
    return f"Round {point.round}, {kind}: {point.sentence.text(view)}."


def _swings(view: State, point: TurningPoint) -> str:
    gainer, loser = (
        f"{view.players[seat].name} from {before:.0%} to {after:.0%}"
        for seat, before, after in point.swings
    )
    return f"Chance of winning: {gainer}, {loser}."


def _scores(line: CommandLine, view: State) -> str:
    ruleset, write = line.client.ruleset, view.edition.numbers.write
    scores = ruleset.scores(view)
    each = (f"{view.players[seat].name} {write(scores[seat])}" for seat in view.seats_in())
    return f"{ruleset.score_name}: {', '.join(each)}."
