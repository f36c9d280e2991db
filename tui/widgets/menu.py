"""The menu widget: a list to choose from by the arrows and Enter, an item's own key, or a click."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from passgo.tui.widgets.keys import Key, KeyHandler, key_name
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span, bold, cells, content, muted, plain, spans, wrap
from passgo.tui.widgets.window import shape_of


class MenuItem(NamedTuple):
    label: Line
    then: Callable[[], object] | None = None  # without it, the item is only shown
    detail: Line = ""
    key: str = ""
    id: object = None  # keeps the highlight on this item as the list changes; else its label does
    printed: str = ""  # in place of its key's name: "←→"

    @property
    def caption(self) -> str:
        return self.printed or key_name(self.key)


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
        key_width = max((cells(item.caption) + 2 for item in items if item.caption), default=0)
        self._rows = [_MenuRow(self, item, key_width) for item in items]
        self.set_options(Option(row, disabled=not row.item.then) for row in self._rows)
        self.scroll_y = top
        enabled = [index for index, item in enumerate(items) if item.then]
        same = [index for index in enabled if _identity(items[index]) == before]
        self.highlighted = next(iter(same or enabled), None)

    def redraw(self) -> None:
        self.show(self.items)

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
            # Where the whole dialog scrolls instead, the page keys are left to it.
            useful = bool(enabled) and not (names.startswith("page") and shape_of(self).small)
            yield Key(" ".join(set(names.split()) - taken), "", action, enabled=useful)

    def action_cursor_up(self) -> None:
        super().action_cursor_up()
        self.reveal()

    def action_cursor_down(self) -> None:
        super().action_cursor_down()
        self.reveal()

    def action_first(self) -> None:
        super().action_first()
        self.reveal()

    def action_last(self) -> None:
        super().action_last()
        self.reveal()

    def reveal(self) -> None:
        """Scroll whatever holds the menu, until the highlighted item is in sight."""
        if self.highlighted is None or not self.size:
            return
        heights = [len(row.lines(self.size.width)) for row in self._rows[: self.highlighted + 1]]
        y, part = sum(heights[:-1]) - self.scroll_offset.y, cast(Widget, self)
        while isinstance(holder := part.parent, Widget):
            y += part.virtual_region.y
            if holder.allow_vertical_scroll:
                row = Region(0, y, 1, heights[-1])
                holder.scroll_to_region(
                    row, spacing=part.dock_gutter, animate=False, immediate=True
                )
                return
            part = holder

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
    """An item's key and label at the left, and its detail at the right or else beneath."""

    menu: Menu
    item: MenuItem
    key_width: int

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.lines(width))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [
            content(line).render_strips(width, 1, style + Style(bold=False), options)[0]
            for line in self.lines(width)
        ]

    def lines(self, width: int) -> list[list[Span]]:
        item, room, marker = self.item, max(1, width - 3 - self.key_width), Span("  ")
        key, label = bold(item.caption.ljust(self.key_width), "gold"), spans(item.label)
        detail = [span if span.colour else muted(span.text) for span in spans(item.detail)]
        if item is self.menu.item:  # the marker shows the highlight where there is no colour
            marker, key, label = bold("▸ "), bold(key.text), [bold(span.text) for span in label]
            detail = [Span(span.text) for span in detail]
        rows = wrap(label, room)
        if cells(detail):
            gap = room - cells(rows[-1]) - cells(detail)
            if gap > 0:
                rows[-1] = [*rows[-1], Span(" " * gap), *detail]
            else:
                rows += wrap(detail, room)
        rows += [[]] * (shape_of(self.menu).pitch - len(rows))
        margins = [[marker, key], *[[Span(" " * (2 + self.key_width))]] * (len(rows) - 1)]
        return [
            [*margin, *row, Span(" " * (room - cells(row) + 1))]
            for margin, row in zip(margins, rows, strict=True)
        ]


def _identity(item: MenuItem) -> object:
    return plain(item.label) if item.id is None else item.id
