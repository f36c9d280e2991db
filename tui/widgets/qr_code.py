"""A widget that draws a QR code, black on white in every theme."""

from functools import lru_cache

from textual.geometry import Size

from passgo.tui.theme.app import is_ascii
from passgo.tui.theme.palette import BLACK, WHITE
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Span

QUIET_ZONE = 2  # in modules. The standard's 4 would not leave room for a relay's link at 80x24


class QrCode(CanvasWidget):
    paper = "bar"
    text = ""

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.refresh(layout=True)
            self.redraw()

    @property
    def size_needed(self) -> Size:
        rows = _rows(self.text, is_ascii(self))
        return Size(sum(len(span.text) for span in rows[0]), len(rows)) if rows else Size()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.size_needed.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.size_needed.height

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(_rows(self.text, is_ascii(self))):
            canvas.write(0, y, row)


@lru_cache(8)
def _rows(text: str, ascii_only: bool) -> list[list[Span]]:
    """A module is half a cell; or in ASCII, which has no half blocks, two cells."""
    if not text:
        return []
    import segno

    try:
        code = segno.make(text, error="l", micro=False)
    except ValueError:  # it is too long, as one from a stranger's server may be
        return []
    modules = [
        [BLACK if dark else WHITE for dark in row] for row in code.matrix_iter(border=QUIET_ZONE)
    ]
    if ascii_only:
        return [[Span("  ", fill=colour) for colour in row] for row in modules]
    modules.append([WHITE] * len(modules))  # a code has an odd number of rows
    return [
        [Span(" " if top == foot else "▄", foot, top) for top, foot in zip(*pair, strict=True)]
        for pair in zip(modules[::2], modules[1::2], strict=True)
    ]
