"""The base classes of pages and forms: a dialog over the backdrop or over another screen."""

from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from passgo.tui.widgets.backdrop import Backdrop
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.fields import Picker, TextField
from passgo.tui.widgets.keys import Key, key_group
from passgo.tui.widgets.text import Line, bold, content

T = TypeVar("T")


class TextBlock(Static):
    """Lines of text, which take no room while there are none."""

    def __init__(self, *lines: Line, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._lines: tuple[Line, ...] | None = None
        self.say(*lines)

    def say(self, *lines: Line) -> None:
        if lines != self._lines:
            self._lines = lines
            self.update(content(*lines))
            self.display = bool(lines)


def heading(text: str) -> TextBlock:
    return TextBlock(bold(text, "gold"), classes="heading")


def labelled(label: str, field: Widget) -> Horizontal:
    return Horizontal(TextBlock(label), field, classes="labelled")


class Panel(Dialog[T]):
    def __init__(self, heading: Line, *, page: bool = False) -> None:
        super().__init__(heading)
        self.page = page
        self._backdrop = Backdrop() if page else None
        self.set_class(page, "page")

    def compose(self) -> ComposeResult:
        if self._backdrop:
            yield self._backdrop
        yield from super().compose()

    def on_mount(self) -> None:
        if backdrop := self._backdrop:
            laid_out = self.screen_layout_refresh_signal
            laid_out.subscribe(self, lambda _: backdrop.fit_around(self.box.region))

    def keys(self) -> Iterable[Key]:
        yield self.escape_key()

    def escape_key(self, label: str = "Go back", *, primary: bool = False) -> Key:
        return Key("escape", label, self.action_close, primary=primary)

    def action_close(self) -> None:
        """Going back gives up whatever is still being waited for, such as a silent host."""
        if self._pending:
            self._pending.cancel()
        self.finish()


class Form(Panel[T]):
    """A panel of fields. Its `#about` explains the focused field."""

    def keys(self) -> Iterable[Key]:
        yield from key_group({"up": -1, "down": 1}, self._move_row, printed="↑↓", hint="move")
        yield from key_group({"tab": 1, "shift+tab": -1}, self._move_field, printed="Tab")

    def _move_row(self, step: int) -> None:
        """To the next line that has a field, keeping to the same column where there is one."""
        rows = [list(row) for _, row in groupby(self._fields(), key=_line_of)]
        for place, row in enumerate(rows):
            if self.focused in row:
                target = rows[(place + step) % len(rows)]
                self.set_focus(target[min(row.index(self.focused), len(target) - 1)])
                return
        self.focus_next()

    def _move_field(self, step: int) -> None:
        fields = self._fields()
        place = fields.index(self.focused) + step if self.focused in fields else 0
        self.set_focus(fields[place % len(fields)])

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Picker | TextField):
            for words in self.query("#about").results(TextBlock):
                words.say(self.focused.about)

    @on(Picker.Changed)
    def _explain_change(self) -> None:
        self.complain()
        self.on_descendant_focus()

    def _fields(self) -> list[Widget]:
        """In the order written. Textual's goes by the layout, which lags behind fast typing."""
        fields = self.query("Picker, TextField")
        return [field for field in fields if all(n.display for n in field.ancestors_with_self)]


def _line_of(field: Widget) -> object:
    return field.parent if isinstance(field.parent, Horizontal) else field
