"""The dialog and the button that every screen uses."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.keys import Key, KeyHandler, key_group
from passgo.tui.widgets.text import Line, Span, content

T = TypeVar("T")

_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "space": "Space", "tab": "Tab", "right": "←→"}


def key_name(key: str) -> str:
    """A key as it is printed on a button."""
    return _KEY_NAMES.get(key, key.replace("ctrl+", "^"))


def is_key(event: events.Key, key: str) -> bool:
    """Whether this is the key, named as Textual does or by its character, Caps Lock or not."""
    return key in (event.key, (event.character or "").lower() if event.is_printable else event.key)


def button_line(
    key: str, label: str, *, primary: bool = False, enabled: bool = True, fill: str = "button"
) -> list[Span]:
    """A button's face. Its brackets show only where its background cannot."""
    fill = "gold" if primary and enabled else fill if enabled else "tile"
    colour = "" if enabled else "muted"
    shown = f"{key_name(key)} " if key and enabled else ""
    return [
        Span("[", fill, fill),
        Span(shown, colour, fill, bold=True),
        Span(label, colour, fill),
        Span("]", fill, fill),
    ]


class KeyButton(Widget):
    """A one-line button that shows its key, and runs an action of its screen when clicked.

    In a `Dialog` the key works by itself. Elsewhere, bind the key to the same action.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "KeyButton { width: auto; height: 1; margin: 0 1; &:disabled { opacity: 1; } }"

    def __init__(
        self, key: str, label: str, action: str, *, primary: bool = False, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.key, self.label, self.action, self.primary = key, label, action, primary
        self._clicked = False

    def relabel(self, label: str) -> None:
        self.label = label
        self.refresh(layout=True)

    def render(self) -> Content:
        enabled = not self.disabled
        return content(button_line(self.key, self.label, primary=self.primary, enabled=enabled))

    async def press(self) -> None:
        # A second click can arrive after the first has closed the dialog.
        if not self.disabled and self.screen is self.app.screen:
            await self.app.run_action(self.action, self.screen)

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        # The second half of a double click may have been meant for what lay here before.
        if event.chain == 1 or self._clicked:
            self._clicked = True
            self.screen.call_later(self.press)


class Dialog(KeyHandler, ModalScreen[T | None]):
    """A titled box over the screen, with buttons along its foot. Escape closes it with None.

    Give it a `body` and `keys`; size it with a rule for `MyDialog > #dialog`.
    """

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text(encoding="utf-8")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]

    SCOPED_CSS = False  # the file also styles subclasses

    def __init__(self, heading: Line) -> None:
        super().__init__()
        self.heading = heading
        self.button_bar = ButtonBar(self, id="buttons")

    def body(self) -> ComposeResult:
        yield from ()

    def buttons(self) -> Iterable[KeyButton]:
        if type(self).keys is KeyHandler.keys:
            yield KeyButton("escape", "Close", "close")

    def refresh_keys(self) -> None:
        self.button_bar.show(self.keys())

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = content(self.heading)
            yield from self.body()
            yield Static(id="complaint")
            old = list(self.buttons())
            self.refresh_keys()
            yield Horizontal(*old, id="buttons") if old else self.button_bar

    def complain(self, sentence: str = "") -> None:
        """Say why something was refused, above the buttons; or, with nothing, stop saying it."""
        complaint = self.query_one("#complaint", Static)
        complaint.update(content(sentence))
        complaint.display = bool(sentence)

    def finish(self, result: T | None = None) -> None:
        """Close with this result, unless closed already."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish()

    async def on_key(self, event: events.Key) -> None:
        for button in self.query(KeyButton):
            if button.display and not button.disabled and is_key(event, button.key):
                event.stop()
                event.prevent_default()
                await button.press()
                return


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
    """Asks for a whole number within bounds, typed or stepped with the arrows or the mouse."""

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
    ) -> None:
        super().__init__(heading)
        self.question, self.verb, self.least, self.most = question, verb, least, most
        self.covered = covered  # hidden from others at the same keyboard
        self.field = TextField(str(self._bounded(start)), longest=9, digits=True, password=covered)

    def body(self) -> ComposeResult:
        steps = [Key("", f"{by:+}", partial(self._step, by)) for by in (-50, -10, -1, 1, 10, 50)]
        yield Static(content("", self.question))
        yield Horizontal(
            ButtonBar(self, steps[:3]), self.field, ButtonBar(self, steps[3:]), id="amount"
        )

    def keys(self) -> Iterable[Key]:
        yield Key("enter", self.verb, self._submit, primary=True)
        if self.covered:
            yield Key("tab", "Peek" if self.field.password else "Cover", self._toggle_peek)
        yield Key("escape", "Go back", self.finish)
        yield from key_group({"up": 10, "down": -10}, self._step)

    def _toggle_peek(self) -> None:
        self.field.password = not self.field.password

    def _step(self, by: int) -> None:
        self.field.value = str(self._bounded(int(self.field.value or 0) + by))

    def _submit(self) -> None:
        if self.field.value and self.least <= int(self.field.value) <= self.most:
            self.finish(int(self.field.value))
        else:
            self.complain(f"Give an amount from {self.least:,} to {self.most:,}.")

    def _bounded(self, amount: int) -> int:
        return max(self.least, min(self.most, amount))
