"""The menu widget: a list to choose from by the arrows and Enter, an item's own key, or a click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import iscoroutine
from string import ascii_letters, digits, punctuation
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.dom import DOMNode
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import PickerOption

from passgo.tui.widgets.dialog import key_name
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span, bold, cells, clip, content, muted, plain, spans

_ITEM_KEYS = (*ascii_letters, *digits, *punctuation.replace(",", ""), "space", "tab", "right")


class MenuItem(NamedTuple):
    label: Line
    then: Callable[[], object] | None = None  # without it, the item is only shown
    detail: Line = ""
    key: str = ""
    id: object = None  # keeps the highlight on this item as the list changes; else its label does


def run_action(node: DOMNode, then: Callable[[], object]) -> None:
    """Call it. A coroutine runs as a worker of the app, since it may outlive its screen."""
    if iscoroutine(rest := then()):
        node.app.run_worker(rest)


class Menu(OptionList, inherit_bindings=False):
    # These replace OptionList's own, since only priority bindings keep a burst of keys in order.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in (
            *((key, f"press({key.lower()!r})") for key in _ITEM_KEYS),
            ("up,shift+tab", "cursor_up"),
            ("down,tab", "cursor_down"),
            ("pageup", "page_up"),
            ("pagedown", "page_down"),
            ("home", "first"),
            ("end", "last"),
            ("enter,space", "choose"),
        )
    ]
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
            PickerOption(_MenuRow(self, item, key_width), disabled=not item.then) for item in items
        )
        self.scroll_y = top
        enabled = [index for index, item in enumerate(items) if item.then]
        same = [index for index in enabled if _identity(items[index]) == before]
        self.highlighted = next(iter(same or enabled), None)

    def action_choose(self) -> None:
        if self.item and self.item.then and self.screen is self.app.screen:
            run_action(self, self.item.then)

    def action_select(self) -> None:
        """A click. The app runs it, as it does a key: a dialog that it opens may outlive this."""
        self.app.call_next(self.action_choose)

    def action_press(self, key: str) -> None:
        self.highlighted = self._by_key()[key]
        self.action_choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that means nothing here goes on to the screen."""
        if action == "press":
            return parameters[0] in self._by_key()
        return any(item.then for item in self.items)

    def _by_key(self) -> dict[str, int]:
        return {item.key: index for index, item in enumerate(self.items) if item.then}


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
