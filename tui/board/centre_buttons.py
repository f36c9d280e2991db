"""The buttons in the board's centre: one line high, or large enough for a thumb."""

from collections.abc import Sequence

from textual.geometry import Region

from passgo.tui.board.view_state import CentreButton
from passgo.tui.widgets.buttons import paint_button
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import cells, spans

THUMB_HEIGHT = 3
_THUMB_WIDTH = 22  # the most that a button is stretched to

Buttons = Sequence[CentreButton]


def draw_buttons(canvas: Canvas, area: Region, buttons: Buttons, *, stretch: bool = False) -> None:
    """One row of buttons. Each takes clicks over the whole height of the area."""
    spare = max(0, area.width - 2 - _row_width(buttons))
    gap = 2 if not stretch and spare > len(buttons) else 1
    widths = [cells(button.label) for button in buttons]
    if stretch:
        widths = [max(each, min(_THUMB_WIDTH, each + spare // len(buttons))) for each in widths]
    x = area.x + max(0, area.width - sum(widths) - gap * (len(buttons) - 1)) // 2
    for (label, press), width in zip(buttons, widths, strict=True):
        place = Region(x, area.y, width, area.height).intersection(area)
        paint_button(canvas, place, spans(label))
        canvas.on_click(place, press)
        x += width + gap


def _row_width(buttons: Buttons) -> int:
    return sum(cells(button.label) + 1 for button in buttons) - 1
