"""The footer: one line of keys, which take clicks over its whole height."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import BaseKey
from passgo.tui.widgets.text import Line, Span, bold, cells

K = TypeVar("K", bound=BaseKey[Any])


class KeyBar(CanvasWidget, Generic[K]):
    """As many of the labelled keys as fit, the last always among them."""

    DEFAULT_CSS = "KeyBar { height: 1; }"
    paper = "bar"

    def __init__(self, press: Callable[[K], object]) -> None:
        super().__init__()
        self._press = press
        self._keys: Sequence[K] = ()
        self.prefix: Line = ""
        self.shown: set[str] = set()  # the keys that there was room for

    def show(self, keys: Iterable[K], prefix: Line = "") -> None:
        before = self._wording()
        self._keys, self.prefix = [key for key in keys if key.label], prefix
        if self._wording() != before:
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        hints = [[bold(key.caption, "gold"), Span(f" {key.label}")] for key in self._keys]
        y = canvas.height // 2
        x = canvas.write(0, y, self.prefix) + 1
        room = canvas.width - x - sum(map(cells, hints[-1:]))
        self.shown.clear()
        for index, (key, hint) in enumerate(zip(self._keys, hints, strict=True)):
            if cells(hint) + 2 <= room or key is self._keys[-1]:
                self.shown.add(key.key)
                room -= cells(hint) + 2
                area = Region(x - 1, 0, cells(hint) + 2, canvas.height)
                canvas.on_click(area, partial(self._click, index))
                x = canvas.write(x, y, hint) + 2

    def _wording(self) -> object:
        return self.prefix, [(key.key, key.printed, key.label) for key in self._keys]

    def _click(self, index: int) -> None:
        """By its place, since what a key does may have changed since it was painted."""
        self._press(self._keys[index])
