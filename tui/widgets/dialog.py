"""The modal dialog that the others extend, a confirmation, and a prompt for an amount."""

import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from inspect import getfile
from typing import Any, TypeVar

from textual import events, on
from textual.app import ComposeResult, RenderResult
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.widgets import Static
from textual.worker import Worker

from passgo.engine.errors import PassgoError
from passgo.engine.numbers import NumberStyle
from passgo.engine.state import Edition
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.canvas import CanvasWidget
from passgo.tui.widgets.dimmed import Dimmed
from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.keys import Key, KeyHandler, checked, key_group
from passgo.tui.widgets.menu import Menu
from passgo.tui.widgets.pager import Pager
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, content
from passgo.tui.widgets.window import Shape, shape_of

T = TypeVar("T")
A = TypeVar("A")

_GROUPED_FROM = 10_000


class Dialog(KeyHandler, ModalScreen[T | None]):
    """A titled box over the screen, with buttons along its foot.

    Give it a `body` and `keys`; size it with a rule for `MyDialog > #dialog`. On a small
    window it takes the whole width and its body scrolls. It has the classes of the window's
    `Shape`, so a rule for `MyDialog.narrow` can stack what stood side by side.
    """

    DEFAULT_CSS = read_styles(__file__)
    SCOPED_CSS = False  # the file also styles subclasses
    shown_when_too_small = False
    _pending: Worker[None] | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        """A subclass is styled by the .tcss file beside its module, if there is one."""
        super().__init_subclass__(**options)
        if cls.__module__ != cls.__mro__[1].__module__:
            with suppress(FileNotFoundError):
                cls.DEFAULT_CSS, cls.SCOPED_CSS = read_styles(getfile(cls)), False

    def __init__(self, heading: Line) -> None:
        super().__init__()
        self.heading = heading
        self.button_bar = ButtonBar(self, id="buttons")
        self.box = Vertical(id="dialog")
        self.pager = Pager(self.box)
        self.shape = Shape(False, False, False)  # the window's, from when it is composed

    def body(self) -> ComposeResult:
        yield from ()

    def foot(self) -> ComposeResult:
        """What stays in sight, above the buttons, while the body scrolls."""
        yield from ()

    def keys(self) -> Iterable[Key]:
        yield Key("escape", "Close", self.finish)

    def fallback_keys(self) -> Iterable[Key]:
        yield from key_group({"up": -1, "down": 1}, self.pager.scroll_lines)
        yield from key_group({"pageup": -1, "pagedown": 1}, self.pager.turn_page)

    def refresh_keys(self) -> None:
        self.button_bar.show(self.keys())

    def compose(self) -> ComposeResult:
        self.shape = shape_of(self)
        self.update_classes(self.shape.classes)  # before there is anything to restyle
        self.box.border_title = content(self.heading)
        with self.box:
            yield from self.body()
            with VerticalGroup(id="foot"):
                yield self.pager
                yield from self.foot()
                yield Static(id="complaint")
                self.refresh_keys()
                yield self.button_bar

    def render(self) -> RenderResult:  # type: ignore[override]  # any widget may give a Visual
        beneath = super().render()
        if isinstance(beneath, BackgroundScreen):
            return Dimmed(beneath.screen, beneath.color)
        return beneath

    def reshape(self) -> None:
        """Called when the window's `Shape` has changed."""
        self.update_classes(self.shape.classes)
        for part in self.query("*"):
            part.refresh(layout=True)
            if isinstance(part, CanvasWidget | Menu):
                part.redraw()

    @on(events.Resize)
    def _follow_window(self) -> None:
        if self.shape != shape_of(self):
            self.shape = shape_of(self)
            self.reshape()

    def on_descendant_focus(self) -> None:
        """A focused widget may take Enter or an arrow first, but not a letter of the dialog's."""
        if isinstance(self.focused, KeyHandler):
            checked([*self.keys(), *(key for key in self.focused.keys() if len(key.key) == 1)])  # noqa: SIM118

    def complain(self, sentence: str = "") -> None:
        """Say why something was refused, above the buttons; or, with nothing, stop saying it."""
        for complaint in self.query("#complaint").results(Static):  # none, once it has closed
            complaint.update(content(" ".join(sentence.splitlines()[:2])))
            complaint.display = bool(sentence)
            self.set_class(bool(sentence), "complaining")

    def attempt(self, step: Callable[[], Awaitable[object]], *, last: bool = False) -> None:
        """Run a step as a worker, unless one is running. If it is refused, show why.

        The `last` step leads away from this dialog, so once it has worked no other is taken.
        """

        async def run() -> None:
            try:
                await step()
            except PassgoError as error:
                self.complain(str(error))
            else:
                if last:
                    return
            self._pending = None

        if not self._pending:
            self.complain()
            self._pending = self.app.run_worker(run)  # the app's, since it may outlive the dialog

    def ask(self, dialog: "Dialog[A]", then: Callable[[A], Any]) -> None:
        """Open another dialog, and pass on its answer if it gives one."""
        self.app.push_screen(dialog, lambda answer: None if answer is None else then(answer))

    def finish(self, result: T | None = None) -> None:
        """Close with this result, unless closed already."""
        if self.is_active:
            self.dismiss(result)


class Confirm(Dialog[bool]):
    """Asks before something that cannot be undone. Only `y` or a click agrees."""

    def __init__(self, heading: str, question: Line, yes: str, no: str = "Go back") -> None:
        super().__init__(heading)
        self.question, self.yes, self.no = question, yes, no

    def body(self) -> ComposeResult:
        yield Static(content("", self.question))

    def keys(self) -> Iterable[Key]:
        yield Key("y", self.yes, lambda: self.finish(True))
        yield Key("escape n", self.no, self.finish, primary=True)


class AskAmount(Dialog[int]):
    """Asks for a whole number within bounds, typed or stepped with the arrows or the mouse.

    Given an `edition` it is a sum of money, which is read and stepped as suits that board.
    """

    def __init__(
        self,
        heading: str,
        question: Line,
        verb: str,
        *,
        least: int,
        most: int,
        start: int,
        covered: bool = False,
        edition: Edition | None = None,
    ) -> None:
        super().__init__(heading)
        self.question, self.verb, self.least, self.most = question, verb, least, most
        self.covered = covered  # hidden from others at the same keyboard
        self.numbers = edition.numbers if edition else NumberStyle()
        self._scale = edition.step if edition else int
        self.field = TextField(self._written(start), longest=20, password=covered)
        marks = "".join([self.numbers.example, *self.numbers.short.values(), ".,kmb"])
        self.field.restrict = rf"(?i)(\d[\d{re.escape(marks)}]*)?"

    def body(self) -> ComposeResult:
        sizes = sorted({self._scale(usual) for usual in (1, 10, 50)})
        less, more = (
            [
                Key("", f"{'+' * (by > 0)}{self.numbers.fit(by, 4)}", partial(self._step, by))
                for by in sorted(way * size for size in sizes)
            ]
            for way in (-1, 1)
        )
        yield Static(content("", self.question))
        yield Horizontal(ButtonBar(self, less), self.field, ButtonBar(self, more), id="amount")

    def keys(self) -> Iterable[Key]:
        yield Key("enter", self.verb, self._submit, primary=True)
        if self.covered:
            yield Key("tab", "Peek" if self.field.password else "Cover", self._toggle_peek)
        yield Key("escape", "Go back", self.finish)
        yield from key_group({"up": self._scale(10), "down": -self._scale(10)}, self._step)

    def _toggle_peek(self) -> None:
        self.field.password = not self.field.password

    def _step(self, by: int) -> None:
        self.field.value = self._written((self.numbers.read(self.field.value) or 0) + by)

    def _submit(self) -> None:
        amount, write = self.numbers.read(self.field.value), self.numbers.write
        if amount is not None and self.least <= amount <= self.most:
            self.finish(amount)
        else:
            self.complain(f"Give an amount from {write(self.least)} to {write(self.most)}.")

    def _written(self, amount: int) -> str:
        """Brought within bounds. A short figure has no separator, so that it is easy to edit."""
        amount = max(self.least, min(self.most, amount))
        return str(amount) if amount < _GROUPED_FROM else self.numbers.write(amount)
