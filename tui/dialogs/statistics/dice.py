"""The statistics page that compares the dice thrown with their odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from statistics import NormalDist
from typing import Any

from textual.geometry import Region

from passgo.engine.sentences import counted
from passgo.tui.dialogs.statistics.charts import Bar, paint_bars, paint_nothing
from passgo.tui.dialogs.statistics.page import WIDE, Facts, Page
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import wrapped, write_lines
from passgo.tui.widgets.text import Row, Span, bold, muted

Throws = Callable[[Facts[Any]], Sequence[tuple[int, Sequence[int]]]]  # a seat and faces, for each

_LEAST_ROWS = 10
_LABELS = 9  # columns for the words beside the figures
_LEAST_EXPECTED = 2  # of the rarest total, before the chi-squared test means anything


def dice_page(throws: Throws) -> Page:
    """A page for the throws found in a game, each of the same number of six-sided dice."""
    return Page("Dice", partial(_paint, throws), partial(_rows, throws), by_player=True)


def expected_totals(dice: int, throws: int) -> dict[int, float]:
    ways = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {total: throws * number / 6**dice for total, number in sorted(ways.items())}


def chi_squared_p_value(seen: Mapping[int, int], expected: Mapping[int, float]) -> float:
    """How often fair dice stray at least this far: chi-squared, after Wilson and Hilferty."""
    chi_squared = sum((seen.get(total, 0) - due) ** 2 / due for total, due in expected.items())
    freedom = len(expected) - 1
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_squared / freedom) ** (1 / 3))


def _rows(find: Throws, facts: Facts[Any], width: int) -> int:
    throws = [faces for seat, faces in find(facts) if facts.covers(seat)]
    if not throws or width >= WIDE:
        return _LEAST_ROWS
    return len(_words(throws, width)) + 1 + len(expected_totals(len(throws[0]), 1))


def _words(throws: Sequence[Sequence[int]], width: int) -> list[list[Span]]:
    seen, expected = Counter(map(sum, throws)), expected_totals(len(throws[0]), len(throws))
    return wrapped([_summary(throws), muted(_verdict(seen, expected))], width)


def _paint(find: Throws, canvas: Canvas, facts: Facts[Any]) -> None:
    throws = [faces for seat, faces in find(facts) if facts.covers(seat)]
    if not throws:
        paint_nothing(canvas, "No dice have been thrown yet.")
        return
    seen, dice = Counter(map(sum, throws)), len(throws[0])
    expected = expected_totals(dice, len(throws))
    colour = "gold" if facts.focus is None else seat_colour(facts.focus)
    if canvas.width < WIDE:  # a row for each total, as columns would run their figures together
        words = _words(throws, canvas.width)
        write_lines(canvas, words)
        canvas.justify(canvas.area, len(words), Row(muted("Total  Thrown"), muted("Odds")))
        bars = [
            Bar(bold(f"{total:>5}"), seen[total], f"{seen[total]:>6}", colour, muted(f"{due:.1f}"))
            for total, due in expected.items()
        ]
        paint_bars(canvas, canvas.area.shrink((len(words) + 1, 0, 0, 0)), bars)
        return
    key = [Span("█", colour), muted(" thrown  "), Span("━"), muted(" odds")]
    canvas.justify(canvas.area, 0, Row(_summary(throws), key))
    _paint_columns(canvas, Region(0, 2, canvas.width, canvas.height - 4), seen, expected, colour)
    canvas.centre(canvas.area, canvas.height - 1, muted(_verdict(seen, expected)))


def _summary(throws: Sequence[Sequence[int]]) -> str:
    dice = len(throws[0])
    mean = sum(map(sum, throws)) / len(throws)
    words = f"{counted(len(throws), 'throw')}, mean {mean:.1f} (odds {3.5 * dice:g})"
    if dice == 2:
        doubles = sum(one == other for one, other in throws)
        words += f", {counted(doubles, 'double')} (odds {len(throws) / 6:.0f})"
    return words


def _verdict(seen: Mapping[int, int], expected: Mapping[int, float]) -> str:
    if min(expected.values()) < _LEAST_EXPECTED:
        return "Too few throws yet to judge the dice."
    often = round(100 * chi_squared_p_value(seen, expected))
    games = f"about {min(often, 99)}" if often else "under 1"
    return f"Fair dice stray this far from the odds in {games} of every 100 games."


def _paint_columns(
    canvas: Canvas,
    area: Region,
    seen: Mapping[int, int],
    expected: Mapping[int, float],
    colour: str,
) -> None:
    floor = area.bottom - 3
    pitch = (area.width - _LABELS) // len(expected)
    width = max(1, pitch * 2 // 3)
    scale = max(0, floor - area.y) / max(*seen.values(), *expected.values())
    for y, label in enumerate(("Total", "Thrown", "Odds"), floor):
        canvas.write(0, y, muted(label))
    for index, (total, due) in enumerate(expected.items()):
        column = Region(_LABELS + index * pitch, area.y, pitch, area.height)
        full, eighths = divmod(round(8 * scale * seen.get(total, 0)), 8)
        for row, block in enumerate("█" * full + " ▁▂▃▄▅▆▇"[eighths], 1):
            canvas.centre(column, floor - row, Span(block * width, colour))
        level = min(int(scale * due), floor - area.y - 1)
        mark = Span("━" * width, fill=colour) if level < full else Span("━" * width, "ink")
        canvas.centre(column, floor - 1 - level, mark)
        canvas.centre(column, floor, bold(str(total)))
        canvas.centre(column, floor + 1, Span(str(seen.get(total, 0)), colour))
        canvas.centre(column, floor + 2, muted(f"{due:.1f}" if due < 10 else f"{due:.0f}"))
