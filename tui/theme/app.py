"""What lets an app wear a theme and the ASCII setting."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter

from passgo.tui.theme.ascii import ASCII_ONLY
from passgo.tui.theme.palette import DARK, PALETTES, Palette

T = TypeVar("T")


def palette_of(node: DOMNode) -> Palette:
    return _palette(node.app, node.app.theme)


def _palette(app: object, theme: str) -> Palette:
    return PALETTES.get(theme, DARK).for_depth(getattr(app, "depth", "truecolor"))


def is_ascii(node: DOMNode) -> bool:
    return isinstance(node.app, ThemedApp) and node.app.ascii_only


class ThemedApp(App[T]):
    ascii_only = False
    _worn: Palette | None = None

    def apply_theme(self, theme: str = "dark", *, ascii_only: bool = False) -> None:
        """Take on a look. Call it in `__init__`, and again whenever a setting changes."""
        worn, self._worn = self._worn, _palette(self, theme)
        if worn is not self._worn:
            self.register_theme(self._worn.theme())
            if worn and theme == self.theme:  # in other colours, which Textual would not notice
                self.mutate_reactive(App.theme)
            self.theme = theme
        if ascii_only != self.ascii_only:
            self.ascii_only = ascii_only
            for screen in self.screen_stack if self.is_running else ():
                for widget in screen.walk_children(with_self=True):
                    widget.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        stock = super().get_line_filters()
        return [*stock, ASCII_ONLY] if self.ascii_only else stock
