"""The standings page: each player's place, and at the end the podium."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region

from passgo.engine.events import GameEnded, Left, TurnBegan
from passgo.engine.rulesets import ruleset_of
from passgo.engine.sentences import describe_shared
from passgo.tui.board.presenter import presenter_for
from passgo.tui.dialogs.statistics.charts import bar, paint_centred
from passgo.tui.dialogs.statistics.history import live_chance, paint_scores, plot_rows
from passgo.tui.dialogs.statistics.page import WIDE, Facts
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import write_right
from passgo.tui.widgets.text import Line, bold, cells, muted, player_name, sentence_line, wrap

_PODIUM_ROWS = 8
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


def standings_rows(facts: Facts[Any], width: int) -> int:
    heading = len(wrap(result(facts), width)) + 1 if facts.view.over else 0
    return heading + _table_rows(facts, width)


def paint_standings(canvas: Canvas, facts: Facts[Any]) -> None:
    ranked, y = places(facts), 0
    table = _table_rows(facts, canvas.width)
    if facts.view.over:
        y = paint_centred(canvas, 0, result(facts)) + 1
        if y == 2 and canvas.height >= _PODIUM_ROWS + table + 1:
            _paint_podium(canvas, facts, ranked)
            y = _PODIUM_ROWS + 1
    _paint_table(canvas, y, facts, ranked)
    y += table + 1
    if canvas.height - y >= plot_rows(facts, canvas.width) and len(facts.standings) > 1:
        plot = Canvas(canvas.width, canvas.height - y, "bar")
        paint_scores(plot, facts)
        canvas.paste(0, y, plot)


def _table_rows(facts: Facts[Any], width: int) -> int:
    """On a narrow page, each player's figures go on a line under their name."""
    return 1 + len(facts.view.players) * (1 if width >= WIDE else 2)


def _scores(facts: Facts[Any]) -> list[int]:
    return ruleset_of(facts.view.edition).scores(facts.view)


def _paint_podium(canvas: Canvas, facts: Facts[Any], ranked: Sequence[tuple[int, int]]) -> None:
    top = [ranked[rank] for rank in (1, 0, 2) if rank < len(ranked)]
    pitch = min(_STEP_WIDTH, canvas.width // len(top))
    left = (canvas.width - pitch * len(top)) // 2
    for index, (place, seat) in enumerate(top):
        height = 5 - min(place, 3)
        step = Region(left + index * pitch, _PODIUM_ROWS - height, pitch - 1, height)
        canvas.fill(step, seat_colour(seat), "")
        canvas.centre(step, step.y + (height - 1) // 2, bold(_ordinal(place)))
        name = player_name(facts.view, seat)
        canvas.centre(step, step.y - 1, name if cells(name) < pitch else facts.player(seat)[0])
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
    write = view.edition.numbers.write
    wide = canvas.width >= WIDE
    money = (kinds + 12 if wide else 5) + max(9, *map(cells, held))
    score = money + 2 + max(6, *(cells(write(each)) for each in scores))
    room = canvas.width - score - 1 - (8 if chances else 0)
    write_right(canvas, money, top, muted("In hand"))
    write_right(canvas, score, top, muted(ruleset.score_name.capitalize()))
    write_right(canvas, canvas.width, top, muted("To win" if chances else ""))
    for rank, (place, seat) in enumerate(ranked):
        y = top + 1 + rank * (1 if wide else 2)
        canvas.write(0, y, bold(_ordinal(place), "gold" if place == 1 else "muted"))
        canvas.write(5, y, facts.player(seat))
        if facts.seats[seat].kind == "bot":
            canvas.write(kinds, y, muted(f"{facts.seats[seat].level} bot"))
        y += not wide
        if view.players[seat].out:
            write_right(canvas, score, y, muted(_exit(facts, left_at.get(seat, 0))))
            continue
        write_right(canvas, money, y, held[seat])
        write_right(canvas, score, y, bold(write(scores[seat])))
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
