"""The decorative board that is drawn round the edge of the window, behind a page."""

from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Span, bold, fitting, muted
from passgo.tui.widgets.window import Shape, shape_of

BROWN, SKY, PINK, ORANGE = "#9a6240", "#a5dcf7", "#df59a6", "#f7941d"
RED, YELLOW, GREEN, BLUE = "#e5393b", "#f5e04a", "#2bb062", "#3f74e0"

# Each side, left to right or top to bottom: a street's colour, or another square's sign.
_TOP = (RED, "?", RED, RED, "≡", YELLOW, YELLOW, "≈", YELLOW)
_BOTTOM = (SKY, SKY, "?", SKY, "≡", "%", BROWN, "▣", BROWN)
_LEFT = (ORANGE, ORANGE, "▣", ORANGE, "≡", PINK, PINK, "✦", PINK)
_RIGHT = (GREEN, GREEN, "▣", GREEN, "≡", "?", BLUE, "%", BLUE)
_HOUSES = {ORANGE: 1, RED: 3, SKY: 2, BLUE: 1}


def board_centre(window: Region) -> Region:
    """The part of the window inside the squares. A small window has none."""
    if Shape.of(window.size).small:
        return window
    depth = 2 if window.height < 28 else 3 if window.height < 40 else 5
    side = min(3 * depth - 1, max(5, (window.width - 70) // 2))
    return window.shrink((depth, side, depth, side))


class Backdrop(CanvasWidget):
    DEFAULT_CSS = read_styles(__file__)
    _shows_squares = True

    def fit_around(self, box: Region) -> None:
        """Leave the squares out if the box would cover some, since half a board looks broken."""
        fits = board_centre(self.screen.size.region).contains_region(box)
        if fits != self._shows_squares:
            self._shows_squares = fits
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if not self._shows_squares or shape_of(self).small:
            canvas.fill(canvas.area, "centre")
            return
        window, centre = canvas.area, board_centre(canvas.area)
        canvas.fill(centre, "centre")
        side, depth = centre.x, centre.y
        for index in range(len(_TOP)):
            x, width = _square_span(centre.x, centre.width, index)
            y, height = _square_span(centre.y, centre.height, index)
            top, bottom = Region(x, 0, width, depth), Region(x, centre.bottom, width, depth)
            left, right = Region(0, y, side, height), Region(centre.right, y, side, height)
            _square(canvas, index, _TOP[index], top, Region(x, depth - 1, width, 1))
            _square(canvas, index, _BOTTOM[index], bottom, Region(x, centre.bottom, width, 1))
            _square(canvas, index, _LEFT[index], left, Region(side - 2, y, 2, height))
            _square(canvas, index, _RIGHT[index], right, Region(centre.right, y, 2, height))
        corner = Region(0, 0, side, depth)
        across, down = window.width - side, window.height - depth
        _corner(canvas, corner, "FREE", fitting(side, "PARKING", "PARK"))
        _corner(canvas, corner.translate((across, 0)), "GO TO", "JAIL")
        _corner(canvas, corner.translate((0, down)), "JAIL", fitting(side, "visiting"))
        _corner(canvas, corner.translate((across, down)), "GO", "◀──")


def _square_span(start: int, length: int, index: int) -> tuple[int, int]:
    """Where one of a side's squares starts, and how long it is."""
    begins, ends = (length * edge // len(_TOP) for edge in (index, index + 1))
    return start + begins, ends - begins


def _square(canvas: Canvas, index: int, kind: str, area: Region, band: Region) -> None:
    canvas.fill(area, "tile-alt" if index % 2 == 0 else "tile")
    if kind.startswith("#"):
        canvas.fill(band, kind)
        houses = Span("▲" * _HOUSES.get(kind, 0), fill=kind)
        canvas.centre(band, band.y + (band.height - 1) // 2, houses)
    else:
        canvas.centre(area, area.y + (area.height - 1) // 2, muted(kind))


def _corner(canvas: Canvas, area: Region, name: str, below: str) -> None:
    canvas.fill(area, "tile")
    y = area.y + (area.height - 2) // 2
    canvas.centre(area, y, bold(name, "gold"))
    canvas.centre(area, y + 1, muted(below))
