"""The landings page: a heat map of the squares that tokens landed on."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from textual.geometry import Region, clamp

from passgo.engine.events import Moved
from passgo.engine.sentences import counted
from passgo.tui.board.presenter import Tile, presenter_for
from passgo.tui.dialogs.statistics.charts import Bar, paint_bars
from passgo.tui.dialogs.statistics.page import WIDE, Facts, Page
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Row, Span, bold, fitting, muted

Landings = Callable[[Facts[Any]], Iterable[tuple[int, int]]]  # a seat and a square, for each

# From cold to hot they grow lighter, so the order survives any colour blindness.
_HEAT = ("#1d1b3a", "#40206b", "#72287a", "#a93463", "#e2603f", "#f99a2b", "#fbdc5a")


def moves(facts: Facts[Any]) -> Iterable[tuple[int, int]]:
    return [(moved.seat, moved.to) for moved in facts.of(Moved)]


def landings_page(landings: Landings = moves) -> Page:
    def rows(facts: Facts[Any], width: int) -> int:
        return len(_tiles(facts)) // 4 + 3 if width >= WIDE else len(_visits(landings, facts)) + 1

    return Page("Landings", partial(_paint, landings), rows, by_player=True)


def _tiles(facts: Facts[Any]) -> Sequence[Tile]:
    return presenter_for(facts.view.edition.ruleset).tiles(facts.view)


def _visits(landings: Landings, facts: Facts[Any]) -> Counter[int]:
    return Counter(square for seat, square in landings(facts) if facts.covers(seat))


def _paint(landings: Landings, canvas: Canvas, facts: Facts[Any]) -> None:
    tiles, visits = _tiles(facts), _visits(landings, facts)
    total = bold(counted(visits.total(), "landing"))
    if canvas.width < WIDE:  # the squares of a ring would be too narrow to name
        canvas.write(0, 0, total)
        _paint_ranking(canvas, canvas.area.shrink((1, 0, 0, 0)), tiles, visits)
        return
    most = max(visits.values(), default=1)
    areas, middle = _ring(len(tiles), canvas.area)
    for square, (tile, area) in enumerate(zip(tiles, areas, strict=True)):
        unvisited = "tile" if square % 2 else "page"
        canvas.fill(area, _heat(visits[square] / most) if visits[square] else unvisited, "")
        _paint_square(canvas, area, tile, visits[square], middle.y <= area.y < middle.bottom)
    middle = middle.shrink((1, 3, 1, 3))
    scale = [muted("few "), *(Span("  ", fill=heat) for heat in _HEAT), muted(" many")]
    canvas.justify(middle, middle.y, Row(total, scale))
    _paint_ranking(canvas, middle.shrink((2, 0, 0, 0)), tiles, visits)


def _paint_ranking(
    canvas: Canvas, area: Region, tiles: Sequence[Tile], visits: Counter[int]
) -> None:
    bars = [
        Bar(fitting(area.width // 2, *tiles[square].names), times, str(times), "gold")
        for square, times in visits.most_common()
    ]
    paint_bars(canvas, area, bars)


def _heat(share: float) -> str:
    return _HEAT[round(share * (len(_HEAT) - 1))]


def _paint_square(canvas: Canvas, area: Region, tile: Tile, visits: int, beside: bool) -> None:
    """`beside` the middle, squares are wide and low; above and below it, narrow and tall."""
    figure = bold(str(visits))
    if beside:
        inside = area.shrink(((area.height - 1) // 2, 1, 0, 1))
        name = fitting(inside.width - len(figure.text) - 1, *tile.names)
        canvas.justify(inside, inside.y, Row(name, figure))
    else:
        y = area.y + (area.height - 2) // 2
        inside = area.shrink((0, 0, 0, area.width > 3))  # keeps it apart from its neighbour's
        canvas.centre(inside, y, fitting(inside.width, *tile.names) or tile.names[-1])
        canvas.centre(inside, y + 1, figure)


def _ring(squares: int, area: Region) -> tuple[list[Region], Region]:
    """Each square's place, clockwise from the bottom right, and the space that they enclose."""
    side = squares // 4
    xs = _edges(area.width, side - 1, clamp(area.width // 5, 0, 24))
    ys = _edges(area.height, side - 1, clamp((area.height - side + 1) // 2, 2, 4))
    grid = [
        *((side - step, side) for step in range(side)),
        *((0, side - step) for step in range(side)),
        *((step, 0) for step in range(side)),
        *((side, step) for step in range(side)),
    ]
    places = [Region.from_corners(xs[x], ys[y], xs[x + 1], ys[y + 1]) for x, y in grid]
    return places, Region.from_corners(xs[1], ys[1], xs[side], ys[side])


def _edges(length: int, inner: int, corner: int) -> list[int]:
    """Where the squares of one side begin and end."""
    between = length - 2 * corner
    return [0, *(corner + between * square // inner for square in range(inner + 1)), length]
