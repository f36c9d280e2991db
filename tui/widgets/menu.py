"""A list to choose from by the arrows and Enter, by an item's own key, or by a click."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import iscoroutine
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, clip, muted, plain, spans


class MenuItem(NamedTuple):
    label: Line
    then: Callable[[], object] | None = None  # without it, the item is only shown
    detail: Line = ""
    key: str = ""
    id: object = None  # what keeps the highlight on it as the list changes; else its label


def run_action(node: DOMNode, then: Callable[[], object]) -> None:
    """Call it. If it has more to wait for, the app does that, since it may outlive its screen."""
    if iscoroutine(rest := then()):
        node.app.run_worker(rest)


class Menu(CanvasWidget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("pageup", "jump(-10)", priority=True),
        Binding("pagedown", "jump(10)", priority=True),
        Binding("home", "jump(-100000)", priority=True),
        Binding("end", "jump(100000)", priority=True),
        Binding("enter,space", "choose", priority=True),
        Binding("question_mark", "press('?')", priority=True),
        *(Binding(f"{c},{c.upper()}", f"press('{c}')", priority=True) for c in ascii_lowercase),
    ]
    paper = "bar"

    def __init__(self, items: Sequence[MenuItem] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.items: Sequence[MenuItem] = ()
        self.index = 0
        self._top = 0
        self.show(items)

    @property
    def item(self) -> MenuItem | None:
        """The highlighted item."""
        return self.items[self.index] if self.index in self._choosable() else None

    def show(self, items: Sequence[MenuItem]) -> None:
        before = self.item and _identity(self.item)
        self.items = items
        choosable = self._choosable()
        same = (index for index in choosable if _identity(items[index]) == before)
        self.index = next(same, choosable[0] if choosable else 0)
        self.styles.height = len(items)
        if self.is_mounted:
            self.redraw()

    def highlight(self, index: int) -> None:
        self.index = index
        self.redraw()

    def action_move(self, step: int) -> None:
        if self.item:
            choosable = self._choosable()
            self.highlight(choosable[(choosable.index(self.index) + step) % len(choosable)])

    def action_jump(self, step: int) -> None:
        if self.item:
            choosable = self._choosable()
            place = choosable.index(self.index) + step
            self.highlight(choosable[max(0, min(place, len(choosable) - 1))])

    def action_choose(self) -> None:
        if self.item and self.item.then and self.screen is self.app.screen:
            run_action(self, self.item.then)

    def action_press(self, key: str) -> None:
        self.highlight(self._by_key()[key])
        self.action_choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that means nothing here goes on to the screen."""
        return parameters[0] in self._by_key() if action == "press" else self.item is not None

    def on_mouse_scroll_down(self) -> None:
        self.action_jump(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_jump(-1)

    def paint(self, canvas: Canvas) -> None:
        lowest = max(0, len(self.items) - canvas.height)
        self._top = max(min(self._top, self.index, lowest), self.index - canvas.height + 1)
        keyed = any(item.key for item in self.items)
        for y, item in enumerate(self.items[self._top : self._top + canvas.height]):
            index, row = self._top + y, Region(0, y, canvas.width - 2 * bool(lowest), 1)
            self._paint_item(canvas, row, item, keyed, lit=index == self.index and bool(item.then))
            if item.then:
                canvas.on_click(row, partial(self._click, index))
        for y, arrow, step, more in (
            (0, "▲", -canvas.height, self._top > 0),
            (canvas.height - 1, "▼", canvas.height, self._top < lowest),
        ):
            if more:
                canvas.write(canvas.width - 1, y, bold(arrow, "gold"))
                canvas.on_click(Region(canvas.width - 2, y, 2, 1), partial(self.action_jump, step))

    def _paint_item(
        self, canvas: Canvas, row: Region, item: MenuItem, keyed: bool, lit: bool
    ) -> None:
        label = [*[bold(f"{item.key:3}", "gold")] * keyed, *spans(item.label)]
        detail = [span if span.colour else muted(span.text) for span in spans(item.detail)]
        detail = clip(detail, max(row.width * 3 // 5, row.width - 5 - cells(label)))
        if lit:
            canvas.fill(row, "gold")
            canvas.write(row.x, row.y, Span("▸", fill="gold", bold=True))
            label = [Span(span.text, fill="gold", bold=True) for span in label]
            detail = [Span(span.text, fill="gold") for span in detail]
        canvas.justify(row.shrink((0, 1, 0, 2)), row.y, Row(label, detail))

    def _click(self, index: int) -> None:
        self.highlight(index)
        # From the app, as a key is: a dialog's answer goes to its opener, and this may have closed.
        self.app.call_next(self.action_choose)

    def _by_key(self) -> dict[str, int]:
        return {self.items[index].key: index for index in self._choosable()}

    def _choosable(self) -> list[int]:
        return [index for index, item in enumerate(self.items) if item.then]


def _identity(item: MenuItem) -> object:
    return plain(item.label) if item.id is None else item.id
