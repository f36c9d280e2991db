"""Buttons, drawn from key declarations."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region, Size

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import Key, KeyHandler, checked
from passgo.tui.widgets.text import Span, cells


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


class ButtonBar(CanvasWidget):
    """A centred button for each key that has a label, on as many lines as they need."""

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
        return len(self._lines(width))

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines(canvas.width)):
            x = max(0, canvas.width - _width(line)) // 2
            for key in line:
                end = canvas.write(x, y, _drawn(key))
                canvas.on_click(Region(x, y, end - x, 1), partial(self._click, key))
                x = end + 1

    def on_click(self, event: events.Click) -> None:
        self._clicks = event.chain

    def _click(self, key: Key) -> None:
        # The second half of a double click may have been meant for what lay here before.
        if self._clicks == 1 or (key.key or key.label) == self._last_clicked:
            self._last_clicked = key.key or key.label
            self.handler.call_later(self.handler.press, key)

    def _lines(self, width: int) -> list[list[Key]]:
        lines: list[list[Key]] = [[]]
        for key in self.buttons:
            if lines[-1] and _width([*lines[-1], key]) > width:
                lines.append([])
            lines[-1].append(key)
        return lines


def _drawn(key: Key) -> list[Span]:
    return button_line(key.caption, key.label, primary=key.primary, enabled=key.enabled)


def _width(keys: Sequence[Key]) -> int:
    return max(0, sum(cells(_drawn(key)) + 1 for key in keys) - 1)
