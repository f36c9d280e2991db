"""Buttons, drawn from key declarations."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.geometry import Region, Size

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import Key, KeyHandler, checked
from passgo.tui.widgets.text import Span, cells
from passgo.tui.widgets.window import shape_of

T = TypeVar("T")

_MOST_STRETCH = 14  # columns that a button may gain on a small window


def button_line(
    caption: str, label: str, *, primary: bool = False, enabled: bool = True, fill: str = "button"
) -> list[Span]:
    """A one-line button. Its brackets show only where its background cannot."""
    fill = "gold" if primary and enabled else fill if enabled else "tile"
    colour = "" if enabled else "muted"
    return [
        Span("[", fill, fill),
        Span(f"{caption} " if caption and enabled else "", colour, fill, bold=True),
        Span(label, colour, fill),
        Span("]", fill, fill),
    ]


def paint_button(canvas: Canvas, area: Region, line: Sequence[Span]) -> None:
    """Fill the area with a `button_line`. If it is three lines tall, it keeps a margin."""
    fill, middle = line[0].fill, area.y + (area.height - 1) // 2
    canvas.fill(Region(area.x, middle, area.width, 1), fill)
    canvas.centre(area, middle, line)
    if area.height == 3:
        canvas.half_line(area.x, area.y, area.width, fill, upper=False)
        canvas.half_line(area.x, area.y + 2, area.width, fill, upper=True)


def balanced_rows(buttons: Sequence[T], widths: Sequence[int], width: int) -> list[list[T]]:
    """The buttons in as few rows as will hold them, and those of like length; or one empty row."""

    def filled(room: int) -> list[list[T]]:
        rows, used = [list[T]()], 0
        for button, needed in zip(buttons, widths, strict=True):
            if used and used + needed > room:
                rows, used = [*rows, []], 0
            rows[-1].append(button)
            used += needed + 1
        return rows

    rows = filled(width)
    while rows[1:] and width > 1 and len(even := filled(width - 1)) == len(rows):
        rows, width = even, width - 1
    return rows


class ButtonBar(CanvasWidget):
    """A centred button for each key that has a label, on as many lines as they need.

    On a small window they stretch to share the width, and on an upright one they are taller.
    """

    paper = "bar"

    def __init__(
        self, handler: KeyHandler, keys: Iterable[Key] = (), *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.handler = handler
        self.buttons: Sequence[Key] = ()
        self._clicks = 1
        self._last_clicked = ""
        self.show(keys)

    def show(self, keys: Iterable[Key]) -> None:
        before, self.buttons = self._lines(self.size.width), [k for k in checked(keys) if k.label]
        if len(before) != len(self._lines(self.size.width)):
            self.refresh(layout=True)
        self.redraw()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _width(self.buttons)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width)) * self._button_rows

    def paint(self, canvas: Canvas) -> None:
        rows, most = self._button_rows, _MOST_STRETCH if shape_of(self).small else 0
        for number, line in enumerate(self._lines(canvas.width)):
            spare = min(max(0, canvas.width - _width(line)), most * len(line))
            x = max(0, canvas.width - _width(line) - spare) // 2
            fill = "rule" if rows == 1 and number % 2 else "button"  # or lines would run together
            for place, key in enumerate(line):
                width = cells(_drawn(key)) + (spare + place) // len(line)
                area = Region(x, number * rows, width, rows)
                paint_button(canvas, area, _drawn(key, fill))
                canvas.on_click(area, partial(self._click, key))
                x = area.right + 1

    @property
    def _button_rows(self) -> int:
        return 3 if shape_of(self).upright else 1

    def on_click(self, event: events.Click) -> None:
        self._clicks = event.chain

    def _click(self, key: Key) -> None:
        # The second half of a double click may have been meant for what lay here before.
        if self._clicks == 1 or (key.key or key.label) == self._last_clicked:
            self._last_clicked = key.key or key.label
            self.handler.call_later(self.handler.press, key)

    def _lines(self, width: int) -> list[list[Key]]:
        return balanced_rows(self.buttons, [cells(_drawn(key)) for key in self.buttons], width)


def _drawn(key: Key, fill: str = "button") -> list[Span]:
    return button_line(key.caption, key.label, primary=key.primary, enabled=key.enabled, fill=fill)


def _width(keys: Sequence[Key]) -> int:
    return max(0, sum(cells(_drawn(key)) + 1 for key in keys) - 1)
