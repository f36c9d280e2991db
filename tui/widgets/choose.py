"""A dialog that holds only a menu."""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial

from textual.app import ComposeResult

from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line


class Choose(Panel[None]):
    """It closes before it acts, so that what follows appears over the screen that opened it."""

    def __init__(self, heading: Line, items: Sequence[MenuItem], *lines: Line) -> None:
        super().__init__(heading)
        self.lines = lines
        # Textual gives a dialog's answer to the widget in whose context it was opened.
        self._opener = copy_context()
        self.menu = Menu(
            [item._replace(then=item.then and partial(self._pick, item.then)) for item in items]
        )

    def body(self) -> ComposeResult:
        yield TextBlock("", *self.lines, *[""] * bool(self.lines))
        yield self.menu

    def _pick(self, then: Callable[[], object]) -> object:
        self.finish()
        return self._opener.run(then)
