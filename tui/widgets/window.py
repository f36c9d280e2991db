"""The shapes of window that screens adapt to."""

from typing import NamedTuple

from textual.dom import DOMNode
from textual.geometry import Size

MIN_WINDOW = Size(44, 18)  # every screen is playable from here up
_FULL_WINDOW = Size(80, 24)
_UPRIGHT_ROWS = 36


class Shape(NamedTuple):
    """Each field, and `small`, is also a CSS class of every dialog."""

    narrow: bool  # what stood side by side is stacked
    short: bool  # no line is spent on spacing
    upright: bool  # a phone with lines to spare, which go to taller buttons and rows

    @classmethod
    def of(cls, window: Size) -> "Shape":
        narrow = window.width < _FULL_WINDOW.width
        short = window.height < _FULL_WINDOW.height
        return cls(narrow, short, narrow and window.height >= _UPRIGHT_ROWS)

    @property
    def small(self) -> bool:
        return self.narrow or self.short

    @property
    def classes(self) -> dict[str, bool]:
        return {**self._asdict(), "small": self.small}

    @property
    def pitch(self) -> int:
        """The lines that each row of a list takes."""
        return 2 if self.upright else 1


def shape_of(node: DOMNode) -> Shape:
    return Shape.of(node.app.size)


def is_too_small(window: Size) -> bool:
    return window.width < MIN_WINDOW.width or window.height < MIN_WINDOW.height
