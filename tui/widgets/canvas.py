"""A grid of cells to draw on, and a widget that sends the terminal only the cells that changed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import itemgetter, ne

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import TRANSPARENT
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from passgo.tui.terminal.textual_internals import IsolatedApp
from passgo.tui.theme.app import is_ascii, palette_of
from passgo.tui.theme.ascii import ASCII_ONLY
from passgo.tui.theme.palette import Palette, ink_on
from passgo.tui.widgets.text import HashableLine, Line, Row, Span, cells, clip, hashable, spans

Pen = tuple[str, str, bool]  # colour, fill, bold
Cell = tuple[str, Pen]  # the right half of a wide character holds no text

# In a mask of changed cells. Up to five unchanged ones cost less to send again than to jump over.
_CHANGED_RUN = re.compile(rb"\x01(?:\x00{0,5}\x01)*")


class Canvas:
    """Whatever falls outside it is dropped."""

    def __init__(self, width: int, height: int, fill: str = "page") -> None:
        self.width, self.height = width, height
        blanks = _blanks(width, "ink", fill)
        self.rows = [blanks.copy() for _ in range(height)]
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []

    @property
    def area(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def fill(self, area: Region, fill: str, colour: str = "ink") -> None:
        """Blank the area. Text written there later is in `colour` unless it has its own."""
        x, y, width, height = area.intersection(self.area)
        blanks = _blanks(width, colour, fill)
        for row in self.rows[y : y + height]:
            _splice(row, x, blanks)

    def write(self, x: int, y: int, line: Line) -> int:
        """Write the line, and return the column after it."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return x
        row = self.rows[y]
        _, (ink, paper, _) = row[x]
        written = _line_cells(hashable(line), ink, paper)
        _splice(row, x, written)
        return x + len(written)

    def centre(self, area: Region, y: int, line: Line) -> Region:
        """Write the line in the middle of the area's columns, and return where it went."""
        line = clip(line, area.width)
        x = area.x + (area.width - cells(line)) // 2
        return Region(x, y, self.write(x, y, line) - x, 1)

    def justify(self, area: Region, y: int, row: Row) -> None:
        """Write the row against the area's margins."""
        if not row.right:  # as in every line of the log
            self.write(area.x, y, clip(row.left, area.width))
            return
        right = clip(row.right, area.width)
        taken = cells(right)
        self.write(area.x, y, clip(row.left, area.width - taken - bool(taken)))
        self.write(area.right - taken, y, right)

    def half_line(self, x: int, y: int, width: int, fill: str, *, upper: bool) -> None:
        """Fill half of a line. Its other half is the glyph, so that no font leaves a seam."""
        if self.area.contains(x, y):
            _, (_, paper, _) = self.rows[y][x]
            self.write(x, y, Span(("▄" if upper else "▀") * width, paper, fill))

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        for row, source in zip(self.rows[max(0, y) :], other.rows[max(0, -y) :], strict=False):
            _splice(row, x, source)

    def copy_from(self, other: "Canvas") -> None:
        """Take the cells and hotspots of a canvas of the same size."""
        self.rows, self.hotspots = [*map(list.copy, other.rows)], other.hotspots.copy()

    def on_click(self, area: Region, then: Callable[[], object]) -> None:
        self.hotspots.append((area, then))

    def text(self) -> str:
        return "\n".join("".join(letter for letter, _ in row) for row in self.rows)


class CanvasWidget(Widget):
    """A widget that `paint`s a canvas. Call `redraw` when what it shows may have changed."""

    ALLOW_SELECT = False
    paper = "page"

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}
        self._palette: Palette | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        before = self.canvas
        self._paint()
        if before.area != self.canvas.area:
            self._strips.clear()
            self.refresh()
            return
        changed = []
        for y, (old, new) in enumerate(zip(before.rows, self.canvas.rows, strict=True)):
            if old == new:
                self.canvas.rows[y] = old  # which the garbage collector has no need to scan again
            else:
                self._strips.pop(y, None)
                changed += [Region(x, y, width, 1) for x, width in _differences(old, new)]
        if not changed:
            return
        if isinstance(app := self.app, IsolatedApp) and self.canvas.area.size == self.outer_size:
            app.refresh_runs(self, changed, self._render_runs)
        else:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self.canvas.area.size:
            self._paint()
            self._strips.clear()
        if self._palette is not palette_of(self):
            self._palette = palette_of(self)
            self._strips.clear()
        if self.size != self.outer_size:  # it has a border or padding, which Textual draws
            return super().render_lines(crop)
        strips = [self.render_line(y) for y in crop.line_range]
        if is_ascii(self):  # Textual's own filters have nothing to do to true colours
            strips = [strip.apply_filter(ASCII_ONLY, TRANSPARENT) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self.canvas.rows[y] if y < self.canvas.height else []
            self._strips[y] = _strip(tuple(row), self._palette or palette_of(self))
        return self._strips[y]

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        for area, then in reversed(self.canvas.hotspots):
            if spot is not None and area.contains_point(spot):
                event.stop()
                then()
                return

    def _render_runs(self, runs: list[Region]) -> Iterator[tuple[Offset, list[Segment]]]:
        rows, segment, ascii_only = self.canvas.rows, _segments_in(palette_of(self)), is_ascii(self)
        for x, y, width, _ in runs:
            if y < len(rows) and x < len(row := rows[y]):
                start = x - (not row[x][0])  # it may have been painted again since it was noted
                segments = _segments(row[start : x + width], segment)
                yield (
                    Offset(start, y),
                    ASCII_ONLY.apply(segments, TRANSPARENT) if ascii_only else segments,
                )

    def _paint(self) -> None:
        self.canvas = Canvas(*(size := self.size), self.paper)
        if size:
            self.paint(self.canvas)


def _blanks(width: int, colour: str, fill: str) -> list[Cell]:
    return [_cell(" ", (colour, fill, False))] * width


@lru_cache(4096)
def _line_cells(line: HashableLine, ink: str, paper: str) -> tuple[Cell, ...]:
    written: list[Cell] = []
    for text, colour, fill, bold in spans(line):
        written += _cells(text, (colour or ("" if fill else ink), fill or paper, bold))
    return tuple(written)


@lru_cache(4096)
def _cells(text: str, pen: Pen) -> tuple[Cell, ...]:
    return tuple(map(_cell, _letters(text), repeat(pen)))


@lru_cache(8192)
def _cell(letter: str, pen: Pen) -> Cell:
    """Equal cells are one object, so rows are compared at the speed of comparing pointers."""
    return letter, pen


def _letters(text: str) -> tuple[str, ...]:
    """The text, one entry a cell. Accents and joiners stay with the letter before them."""
    if text.isascii():
        return tuple(text)
    clusters: list[str] = []
    for letter in text:
        if clusters and (cell_len(letter) == 0 or clusters[-1].endswith("\u200d")):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return tuple(
        part for each in clusters for part in (each, *[""] * cell_len(each))[: cell_len(each)]
    )


def _splice(row: list[Cell], x: int, new: Sequence[Cell]) -> None:
    """Put cells in a row, blanking any wide character that loses a half."""
    end = x + len(new)
    if 0 <= x < end < len(row) and row[x][0] and row[end][0]:  # as nearly always
        row[x:end] = new
        return
    if x < 0:
        x, new = 0, [*((letter or " ", pen) for letter, pen in new[-x : 1 - x]), *new[1 - x :]]
    end = min(end, len(row))
    if end <= x:
        return
    if x and not row[x][0]:
        row[x - 1] = (" ", row[x - 1][1])
    if end < len(row) and not row[end][0]:
        row[end] = (" ", row[end][1])
    row[x:end] = new[: end - x]
    if end - x < len(new) and not new[end - x][0]:
        row[end - 1] = (" ", row[end - 1][1])


def _differences(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """The start and width of each run of changed cells, never splitting a wide character."""
    for run in _CHANGED_RUN.finditer(bytes(map(ne, old, new))):
        start, end = run.span()
        yield start, end - start + (end < len(new) and not new[end][0])


class _Strip(Strip):
    """Textual's own would cache itself when left whole, and so wait for the garbage collector."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        within = [cut for cut in cuts if cut <= self.cell_length]
        return [self] if within == [self.cell_length] else super().divide(within)


@lru_cache(128)  # the screens at a table draw many of the same lines, one after another
def _strip(row: tuple[Cell, ...], palette: Palette) -> Strip:
    return _Strip(_segments(row, _segments_in(palette)), len(row))


def _segments(row: Sequence[Cell], segment: Callable[[str, Pen], Segment]) -> list[Segment]:
    runs = groupby(row, key=itemgetter(1))
    return [segment("".join(map(itemgetter(0), run)), pen) for pen, run in runs]


@lru_cache(8)
def _segments_in(palette: Palette) -> Callable[[str, Pen], Segment]:
    """Most runs of text are the same from frame to frame, and on every screen at a table."""

    @lru_cache(2048)
    def style(colour: str, fill: str, bold: bool) -> Style:
        paper = palette.colour(fill)
        ink = palette.colour(colour) if colour else ink_on(paper)
        return Style(color=ink, bgcolor=paper, bold=bold or None)

    return lru_cache(8192)(lambda text, pen: Segment(text, style(*pen)))
