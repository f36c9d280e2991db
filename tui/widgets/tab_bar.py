"""Textual's tabs, driven by the state of the dialog that holds them."""

from collections.abc import Callable, Mapping

from textual.widgets import Tab, Tabs

from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, content, spans


class TabBar(Tabs, can_focus=False):
    """Tabs numbered from 0. It takes no keys, and reports a click to `choose`."""

    DEFAULT_CSS = read_styles(__file__)

    def __init__(self, count: int, choose: Callable[[int], object]) -> None:
        self._numbered = [Tab("", id=f"tab-{number}") for number in range(count)]
        super().__init__(*self._numbered)
        self._choose = choose
        self._labels: Mapping[int, Line] = {}
        self._chosen = 0

    def show_labels(self, labels: Mapping[int, Line], chosen: int) -> None:
        """Show only these tabs."""
        if not self._numbered[-1].is_attached:  # the dialog has closed
            return
        if labels != self._labels:  # relabelling lays out the whole screen again
            self._labels = labels
            for number, tab in enumerate(self._numbered):
                tab.label = content([" ", *spans(labels.get(number, "")), " "])
                tab.display = number in labels
        if (self._chosen, self.active) != (chosen, f"tab-{chosen}"):  # setting it is a slow query
            self._chosen, self.active = chosen, f"tab-{chosen}"

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        # The message may be late, and from before the last `show_labels`: so go by `active`.
        if self.active and self.active != f"tab-{self._chosen}":
            self.screen.call_later(self._choose, int(self.active.removeprefix("tab-")))
