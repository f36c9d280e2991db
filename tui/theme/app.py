"""The app base class that applies a theme and the ASCII setting."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter

from passgo.tui.theme.ascii import ASCII_ONLY
from passgo.tui.theme.palette import DARK, IN_SEAT_ORDER, PALETTES, Palette, colour_order

T = TypeVar("T")


def palette_of(node: DOMNode) -> Palette:
    return _palette(node.app, node.app.theme)


def _palette(app: object, theme: str) -> Palette:
    palette = PALETTES.get(theme, DARK).for_depth(getattr(app, "depth", "truecolor"))
    return palette.with_seats(app.seat_order) if isinstance(app, ThemedApp) else palette


def is_ascii(node: DOMNode) -> bool:
    return isinstance(node.app, ThemedApp) and node.app.ascii_only


class ThemedApp(App[T]):
    ascii_only = False
    seat_order = IN_SEAT_ORDER
    _applied_palette: Palette | None = None
    _styled_palette: Palette | None = None

    def apply_theme(self, theme: str = "dark", *, ascii_only: bool = False) -> None:
        """Call this in `__init__`, and again whenever a setting changes."""
        previous, self._applied_palette = self._applied_palette, _palette(self, theme)
        if previous is not self._applied_palette:
            self.register_theme(self._applied_palette.theme())
            if previous and theme == self.theme:  # same name, so Textual would not refresh
                self.mutate_reactive(App.theme)
            self.theme = theme
            if not self.is_running:
                self.stylesheet.set_variables(self.get_css_variables())
                self._styled_palette = self._applied_palette
        if ascii_only != self.ascii_only:
            self.ascii_only = ascii_only
            for screen in self.screen_stack if self.is_running else ():
                for widget in screen.walk_children(with_self=True):
                    widget.refresh()

    def colour_seats(self, chosen: Sequence[str]) -> None:
        """Draw each seat, on every screen, in the colour that its player chose."""
        if (order := colour_order(chosen)) != self.seat_order:
            self.seat_order = order
            self.apply_theme(self.theme, ascii_only=self.ascii_only)

    def refresh_css(self, animate: bool = True) -> None:
        """Only for a new palette: Textual would parse every style twice more at each launch."""
        if self._styled_palette is not self._applied_palette:
            self._styled_palette = self._applied_palette
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        stock = super().get_line_filters()
        return [*stock, ASCII_ONLY] if self.ascii_only else stock
