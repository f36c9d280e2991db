"""The menu widget: a list to choose from by the arrows and Enter, an item's own key, or a click."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from passgo.tui.widgets.keys import Key, KeyHandler, key_name
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span, bold, cells, clip, content, muted, plain, spans


class MenuItem(NamedTuple):
    label: Line
    then: Callable[[], object] | None = None  # without it, the item is only shown
    detail: Line = ""
    key: str = ""
    id: object = None  # keeps the highlight on this item as the list changes; else its label does


class Menu(KeyHandler, OptionList, inherit_bindings=False):
    DEFAULT_CSS = read_styles(__file__)

    def __init__(self, items: Sequence[MenuItem] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.items: Sequence[MenuItem] = ()
        self.show(items)

    @property
    def item(self) -> MenuItem | None:
        """The highlighted item."""
        item = None if self.highlighted is None else self.items[self.highlighted]
        return item if item and item.then else None

    def show(self, items: Sequence[MenuItem]) -> None:
        """Replace the items, keeping the highlight and the scroll position."""
        before, top = self.item and _identity(self.item), self.scroll_y
        self.items = items
        key_width = max((cells(key_name(item.key)) + 2 for item in items if item.key), default=0)
        self.set_options(
            Option(_MenuRow(self, item, key_width), disabled=not item.then) for item in items
        )
        self.scroll_y = top
        enabled = [index for index, item in enumerate(items) if item.then]
        same = [index for index in enabled if _identity(items[index]) == before]
        self.highlighted = next(iter(same or enabled), None)

    def keys(self) -> Iterator[Key]:
        enabled = [(index, item) for index, item in enumerate(self.items) if item.then]
        own = [Key(item.key, "", partial(self._choose_at, index)) for index, item in enabled]
        yield from own
        taken = {name for key in own for name in key.key.split()}
        for names, action in (
            ("up shift+tab", self.action_cursor_up),
            ("down tab", self.action_cursor_down),
            ("pageup", self.action_page_up),
            ("pagedown", self.action_page_down),
            ("home", self.action_first),
            ("end", self.action_last),
            ("enter space", self.choose),
        ):
            yield Key(" ".join(set(names.split()) - taken), "", action, enabled=bool(enabled))

    def choose(self) -> object:
        """Call the highlighted item. The result may be a coroutine, which `press` runs."""
        return self.item.then() if self.item and self.item.then else None

    def action_select(self) -> None:
        """OptionList calls this on a click."""
        self.press(Key("", "", self.choose))

    def _choose_at(self, index: int) -> object:
        self.highlighted = index
        return self.choose()


@dataclass
class _MenuRow(Visual):
    """An item's key and label at the left, and its detail at the right."""

    menu: Menu
    item: MenuItem
    key_width: int

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        item, room, marker = self.item, width - 3, Span("  ")
        label = [bold(key_name(item.key).ljust(self.key_width), "gold"), *spans(item.label)]
        detail = [span if span.colour else muted(span.text) for span in spans(item.detail)]
        detail = clip(detail, max(width * 3 // 5, room - 2 - cells(label)))
        label = clip(label, room - cells(detail) - bool(cells(detail)))
        if item is self.menu.item:  # the marker shows the highlight where there is no colour
            marker, label = bold("▸ "), [bold(span.text) for span in label]
            detail = [Span(span.text) for span in detail]
        gap = " " * (room - cells(label) - cells(detail))
        line = content([marker, *label, gap, *detail, " "])
        return line.render_strips(width, 1, style + Style(bold=False), options)


def _identity(item: MenuItem) -> object:
    return plain(item.label) if item.id is None else item.id
