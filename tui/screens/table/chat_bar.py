"""The line for typing a chat message, which covers the footer while it is open."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from passgo.net.protocol.messages import CHAT_LENGTH
from passgo.tui.board.key_bar import KeyBar
from passgo.tui.widgets.fields import ChatField
from passgo.tui.widgets.keys import Key, KeyHandler
from passgo.tui.widgets.text import Line, bold, content, spans


class ChatBar(KeyHandler, Widget):
    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self._send = send
        self._label, self._field = Static(), ChatField(CHAT_LENGTH)

    def compose(self) -> ComposeResult:
        buttons = KeyBar(self.press)
        buttons.show(self.keys())
        yield from (self._label, self._field, buttons)

    def keys(self) -> list[Key]:
        return [Key("enter", "Send", self._submit), Key("escape", "Close", self._close)]

    def open(self, speaker: Line) -> None:
        self.display = True
        self.show_speaker(speaker)
        self.screen.set_focus(self._field)  # `focus` would wait, and miss keys typed in a burst

    def show_speaker(self, speaker: Line) -> None:
        if not self.display:
            return
        label = content([*spans(speaker), bold(" Say", "gold")])
        if label != self._label.content:  # an update costs a layout pass
            self._label.update(label)

    def _close(self) -> None:
        """The draft is kept."""
        self.screen.set_focus(None)
        self.display = False

    def _submit(self) -> None:
        self._close()
        if text := self._field.take():
            self._send(text)
