"""Bars and plots on a canvas."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, pairwise
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import write_right
from passgo.tui.widgets.text import Line, Span, bold, cells, clip, muted, wrap

_MARK_EVERY = 16  # columns between a curve's tokens, which tell curves apart without colour


class Bar(NamedTuple):
    label: Line
    value: float
    figure: Line  # the value in words
    colour: str = "gold"
    note: Line = ""


class Curve(NamedTuple):
    values: Sequence[float]  # one for each tick; it may stop early
    colour: str
    mark: str
    heavy: bool = False


def paint_nothing(canvas: Canvas, why: str) -> None:
    paint_centred(canvas, canvas.height // 2, muted(why))


def paint_centred(canvas: Canvas, top: int, line: Line) -> int:
    """Write the line in the middle, wrapped, and return the row after it."""
    rows = wrap(line, canvas.width)
    for y, row in enumerate(rows, top):
        canvas.centre(canvas.area, y, row)
    return top + len(rows)


def bar(share: float, width: int, colour: str) -> Span:
    """A bar that fills this share of the width. Anything above nothing shows."""
    return Span("■" * max(round(share * width), share > 0 and width > 0), colour)


def paint_bars(canvas: Canvas, area: Region, bars: Sequence[Bar]) -> None:
    """One bar a line, as many as fit: label, figure, bar, note."""
    bars = bars[: max(0, area.height)]
    if not bars:
        return
    widest = max(cells(each.figure) for each in bars)
    labels = min(max(cells(each.label) for each in bars), area.width - widest - 2)
    figures = area.x + labels + 2 + widest
    notes = max(cells(each.note) for each in bars)
    if figures + notes + 2 > area.right:  # the notes give way before any name does
        notes = 0
    room = area.right - figures - 1 - (notes + 2 if notes else 0)
    longest = max(each.value for each in bars) or 1
    for y, each in enumerate(bars, area.y):
        canvas.write(area.x, y, clip(each.label, labels))
        write_right(canvas, figures, y, each.figure)
        canvas.write(figures + 1, y, bar(each.value / longest, room, each.colour))
        write_right(canvas, area.right, y, each.note if notes else "")


def _round_steps(span: float, steps: int) -> Iterator[int]:
    """The round numbers, least first, of which this many steps cover the span."""
    sizes = (int(digit * 10**power) for power in count() for digit in (1, 2, 2.5, 5))
    return (size for size in sizes if size * max(1, steps) >= span)


def _scale(low: float, high: float, rows: int) -> tuple[int, int, int]:
    """A round floor, a round step, and the step in whole rows so that grid lines are even."""
    scales = []
    for step in islice(_round_steps(high - low, max(2, rows // 2)), 3):
        floor = int(low // step) * step
        scales.append((floor, step, max(1, min(rows, int(rows * step / max(1, high - floor))))))
    # A step beyond the highest value would leave the floor as the axis's only figure.
    return min(scales, key=lambda scale: (scale[0] + scale[1] > high, scale[1] / scale[2]))


def paint_plot(
    canvas: Canvas,
    area: Region,
    curves: Sequence[Curve],
    rounds: Sequence[int],
    figure: Callable[[float], str],
    moment: int | None = None,
) -> Region:
    """Draw the curves over the rounds, later ones on top, and return where the curves lie."""
    values = [value for curve in curves for value in curve.values]
    high = max(values, default=0)
    low, step, step_rows = _scale(min(values, default=0), high, max(1, area.height - 3))
    margin = max(cells(figure(value)) for value in (low, high)) + 1
    plot = Region(area.x + margin + 1, area.y, area.width - margin - 1, area.height - 2)
    if plot.width < 2 or plot.height < 2:
        return plot

    def row_of(value: float) -> int:
        return max(plot.y, plot.bottom - 1 - round((value - low) * step_rows / step))

    _paint_axes(canvas, plot, rounds)
    for value in range(low, int(high) + 1, step):
        write_right(canvas, plot.x - 2, row_of(value), muted(figure(value)))
        canvas.write(
            plot.x - 1, row_of(value), Span("┤" + (" ·" * plot.width)[: plot.width], "rule")
        )
    if moment is not None:
        for y in range(plot.y, plot.bottom):
            canvas.write(plot.x + moment * (plot.width - 1) // (len(rounds) - 1), y, muted("┆"))
    for index, curve in enumerate(curves):
        rows = [row_of(value) for value in _stretched(curve.values, len(rounds), plot.width)]
        _paint_curve(canvas, plot.x, rows, curve, index * _MARK_EVERY // len(curves))
    return plot


def _paint_axes(canvas: Canvas, plot: Region, rounds: Sequence[int]) -> None:
    for y in range(plot.y, plot.bottom):
        canvas.write(plot.x - 1, y, Span("│", "rule"))
    canvas.write(plot.x - 1, plot.bottom, Span("└" + "─" * plot.width, "rule"))
    free = canvas.write(plot.x - 1, plot.bottom + 1, muted(f"round {rounds[0]}")) + 3
    step = next(_round_steps(rounds[-1] - rounds[0], plot.width // 7))
    for tick, (before, number) in enumerate(pairwise(rounds), 1):
        x = plot.x + tick * (plot.width - 1) // (len(rounds) - 1)
        if number != before and number % step == 0 and x >= free:
            canvas.write(x, plot.bottom, Span("┬", "rule"))
            label = str(number)
            canvas.write(min(x, plot.right - len(label)), plot.bottom + 1, muted(label))


def _stretched(values: Sequence[float], ticks: int, width: int) -> list[float]:
    """The curve's height in each column that it reaches."""
    heights = []
    for column in range(width):
        tick, part = divmod(column * (ticks - 1), width - 1)
        if tick + bool(part) >= len(values):
            break
        rise = values[tick + 1] - values[tick] if part else 0
        heights.append(values[tick] + rise * part / (width - 1))
    return heights


def _paint_curve(canvas: Canvas, left: int, rows: Sequence[int], curve: Curve, phase: int) -> None:
    level, upright, *corners = list("━┃┛┏┓┗" if curve.heavy else "─│╯╭╮╰")
    due = left + phase
    for x, (was, now) in enumerate(pairwise([*rows[:1], *rows]), left):
        for y in range(min(was, now), max(was, now)):
            canvas.write(x, y, Span(upright, curve.colour))
        leaves, arrives = corners[:2] if now < was else corners[2:]
        canvas.write(x, was, Span(leaves, curve.colour))
        if now != was:
            canvas.write(x, now, Span(arrives, curve.colour))
        elif due <= x < left + len(rows) - _MARK_EVERY // 3:
            due = x + _MARK_EVERY
            canvas.write(x, now, bold(curve.mark, curve.colour))
        else:
            canvas.write(x, now, Span(level, curve.colour))
    if rows:
        canvas.write(left + len(rows) - 1, rows[-1], bold(curve.mark, curve.colour))
