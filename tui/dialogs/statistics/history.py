"""Plots of each player's score and chance of winning, by round."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.geometry import Region, clamp

from passgo.tui.dialogs.statistics.charts import Curve, paint_nothing, paint_plot
from passgo.tui.dialogs.statistics.page import WIDE, Facts
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Row, cells, muted

_LEAST_PLOT_ROWS = 8


def percent(share: float) -> str:
    """A chance, never rounded to a certainty that it is not."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def live_chance(share: float) -> str:
    """The chance of a player who is still in a game that is still going."""
    return percent(clamp(share, 0.001, 0.999))


def plot_rows(facts: Facts[Any], width: int) -> int:
    players = len(facts.view.players)
    return max(_LEAST_PLOT_ROWS, players) if width >= WIDE else _LEAST_PLOT_ROWS + players


def paint_scores(canvas: Canvas, facts: Facts[Any]) -> None:
    scores, numbers = [each.scores for each in facts.standings], facts.view.edition.numbers
    _paint(canvas, facts, scores, lambda score: numbers.fit(round(score), 7))


def paint_chances(canvas: Canvas, facts: Facts[Any], moment: int | None = None) -> Region:
    """Plot them, with a line at one of the standings if asked, and return where the curves lie."""
    if not all(each.chances for each in facts.standings):
        paint_nothing(canvas, "This table keeps the chances to itself until the game is over.")
        return Region()
    rows = [[100 * chance for chance in each.chances] for each in facts.standings]
    return _paint(canvas, facts, rows, lambda points: percent(points / 100), moment)


def rounds_lasted(facts: Facts[Any], seat: int) -> int:
    """How many of the standings the seat has a part in, counting the one that it went out by."""
    if not facts.view.players[seat].out:
        return len(facts.standings)
    scored = [tick for tick, each in enumerate(facts.standings) if each.scores[seat]]
    return min(len(facts.standings), max(scored, default=-1) + 2)


def _paint(
    canvas: Canvas,
    facts: Facts[Any],
    ticks: Sequence[Sequence[float]],
    figure: Callable[[float], str],
    moment: int | None = None,
) -> Region:
    if len(ticks) < 2:
        paint_nothing(canvas, "The plot begins with the second round.")
        return Region()
    now = ticks[-1 if moment is None else moment]
    seats = sorted(
        range(len(facts.view.players)), key=lambda seat: (-now[seat], -rounds_lasted(facts, seat))
    )
    gone = [seat for seat in seats if facts.view.players[seat].out and moment is None]
    legend = [
        Row(facts.player(seat), muted("out") if seat in gone else figure(now[seat]))
        for seat in seats
    ]
    figures = cells(figure(max(map(max, ticks))))
    width = max(cells(row.left) for row in legend) + 2 + max(figures, len("out"))
    area = Region(0, 0, canvas.width - width - 2, canvas.height)
    key = Region(canvas.width - width, 0, width, len(legend))
    if canvas.width < WIDE:  # the legend goes beneath, if that leaves room for a plot
        under = len(legend) if canvas.height >= plot_rows(facts, canvas.width) else 0
        area = Region(0, 0, canvas.width, canvas.height - under)
        key = Region((canvas.width - width) // 2, area.bottom, width, under)
    curves = [
        Curve(
            [tick[seat] for tick in ticks[: rounds_lasted(facts, seat)]],
            seat_colour(seat) if facts.covers(seat) else "rule",
            facts.tokens[seat],
            heavy=seat == facts.focus,
        )
        for seat in sorted(seats, key=lambda seat: (facts.covers(seat), now[seat]))
    ]
    plot = paint_plot(
        canvas, area, curves, [each.round for each in facts.standings], figure, moment
    )
    for y, row in enumerate(legend[: key.height], key.y):
        canvas.justify(key, y, row)
    return plot
