"""The standings page: each player's place, and at the end the podium."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region

from passgo.engine.events import GameEnded, Left, TurnBegan
from passgo.engine.rulesets import ruleset_of
from passgo.engine.sentences import describe_shared
from passgo.tui.board.presenter import presenter_for
from passgo.tui.dialogs.statistics.charts import bar
from passgo.tui.dialogs.statistics.history import live_chance, paint_scores
from passgo.tui.dialogs.statistics.page import Facts
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import write_right
from passgo.tui.widgets.text import Line, bold, cells, muted, player_name, sentence_line

_PODIUM_ROWS = 8
_PLOT_ROWS = 8  # the least that is worth drawing
_STEP_WIDTH = 22


def places(facts: Facts[Any]) -> list[tuple[int, int]]:
    """(place, seat) from first to last. Those who are out rank by how long they lasted."""
    view = facts.view
    left_at = _left_at(facts)
    sort_keys = [
        (seat in view.winners, not player.out, left_at.get(seat, -1) if player.out else score)
        for seat, (player, score) in enumerate(zip(view.players, _scores(facts), strict=True))
    ]
    return sorted(
        (1 + sum(other > own for other in sort_keys), seat) for seat, own in enumerate(sort_keys)
    )


def result(facts: Facts[Any]) -> Line:
    """The sentence that names the winners."""
    for ended in facts.of(GameEnded):
        if sentence := describe_shared(ended):
            return sentence_line(facts.view, sentence)
    return "The game is over"


def paint_standings(canvas: Canvas, facts: Facts[Any]) -> None:
    ranked, y = places(facts), 0
    if facts.view.over:
        canvas.centre(canvas.area, 0, result(facts))
        y = 2
        if canvas.height >= _PODIUM_ROWS + len(ranked) + 2:
            _paint_podium(canvas, facts, ranked)
            y = _PODIUM_ROWS + 1
    _paint_table(canvas, y, facts, ranked)
    y += len(ranked) + 2
    if canvas.height - y >= _PLOT_ROWS and len(facts.standings) > 1:
        plot = Canvas(canvas.width, canvas.height - y, "bar")
        paint_scores(plot, facts)
        canvas.paste(0, y, plot)


def _scores(facts: Facts[Any]) -> list[int]:
    return ruleset_of(facts.view.edition).scores(facts.view)


def _paint_podium(canvas: Canvas, facts: Facts[Any], ranked: Sequence[tuple[int, int]]) -> None:
    top = [ranked[rank] for rank in (1, 0, 2) if rank < len(ranked)]
    left = (canvas.width - _STEP_WIDTH * len(top)) // 2
    for index, (place, seat) in enumerate(top):
        height = 5 - min(place, 3)
        step = Region(left + index * _STEP_WIDTH, _PODIUM_ROWS - height, _STEP_WIDTH - 1, height)
        canvas.fill(step, seat_colour(seat), "")
        canvas.centre(step, step.y + (height - 1) // 2, bold(_ordinal(place)))
        canvas.centre(step, step.y - 1, player_name(facts.view, seat))
        if place == 1:
            canvas.centre(step, step.y - 2, bold("✦ ★ ✦", "gold"))


def _paint_table(
    canvas: Canvas, top: int, facts: Facts[Any], ranked: Sequence[tuple[int, int]]
) -> None:
    view, scores = facts.view, _scores(facts)
    ruleset = ruleset_of(view.edition)
    presenter, left_at = presenter_for(ruleset.name), _left_at(facts)
    chances = facts.standings[-1].chances if facts.standings and not view.over else ()
    kinds = 5 + max(cells(facts.player(seat)) for _, seat in ranked) + 2
    held = [
        presenter.money(view, presenter.player_summary(view, seat).money)
        for seat in range(len(scores))
    ]
    money = kinds + 12 + max(9, *map(cells, held))
    score = money + 2 + max(6, *(len(f"{each:,}") for each in scores))
    room = canvas.width - score - 1 - (8 if chances else 0)
    write_right(canvas, money, top, muted("In hand"))
    write_right(canvas, score, top, muted(ruleset.score_name.capitalize()))
    write_right(canvas, canvas.width, top, muted("To win" if chances else ""))
    for y, (place, seat) in enumerate(ranked, top + 1):
        canvas.write(0, y, bold(_ordinal(place), "gold" if place == 1 else "muted"))
        canvas.write(5, y, facts.player(seat))
        if facts.seats[seat].kind == "bot":
            canvas.write(kinds, y, muted(f"{facts.seats[seat].level} bot"))
        if view.players[seat].out:
            write_right(canvas, score, y, muted(_exit(facts, left_at.get(seat, 0))))
            continue
        write_right(canvas, money, y, held[seat])
        write_right(canvas, score, y, bold(f"{scores[seat]:,}"))
        canvas.write(score + 1, y, bar(scores[seat] / max(1, *scores), room, seat_colour(seat)))
        write_right(canvas, canvas.width, y, live_chance(chances[seat]) if chances else "")


def _left_at(facts: Facts[Any]) -> dict[int, int]:
    return {event.seat: at for at, event in enumerate(facts.events) if isinstance(event, Left)}


def _exit(facts: Facts[Any], left_at: int) -> str:
    before = reversed(facts.events[:left_at])
    began = next((event for event in before if isinstance(event, TurnBegan)), None)
    return f"out in round {began.round}" if began else "out"


def _ordinal(place: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")
