"""The line for typing chat, under the latest lines. It covers the foot of any screen."""

from collections.abc import Iterator
from typing import Protocol

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from passgo.net.client.client import Client
from passgo.net.protocol.messages import CHAT_LENGTH
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.chat_lines import ChatLog, rows_of
from passgo.tui.widgets.fields import ChatField
from passgo.tui.widgets.keys import Key, KeyHandler, key_group
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Span, bold, clip, content
from passgo.tui.widgets.window import shape_of

_USUAL_LINES = 3


class ChatActions(Protocol):
    @property
    def client(self) -> Client | None: ...
    @property
    def speaker(self) -> int | None: ...
    def send(self) -> None: ...
    def close(self) -> None: ...


class ChatBar(KeyHandler, Widget):
    DEFAULT_CSS = read_styles(__file__)

    def __init__(self, chat: ChatActions, draft: str, unread: int) -> None:
        super().__init__()
        self._chat, self._lines_shown = chat, max(unread, _USUAL_LINES)
        self.field = ChatField(CHAT_LENGTH, "" if chat.client else "Chat is for a table")
        self.field.value = draft
        self._history = ChatLog("tile")
        self._focused_before: Widget | None = None

    def compose(self) -> ComposeResult:
        self.show_lines()
        yield self._history
        self.on_resize()
        entry = Horizontal(Static(content(self._label())), self.field, id="entry")
        yield Horizontal(entry, ButtonBar(self, self.keys()))

    def on_resize(self) -> None:
        self.set_class(shape_of(self).narrow, "narrow")

    def keys(self) -> Iterator[Key]:
        yield Key("enter", "Send", self._chat.send)
        yield Key("escape", "Close", self._chat.close)
        scrolls = {"up": -1, "down": 1, "pageup": -_USUAL_LINES, "pagedown": _USUAL_LINES}
        yield from key_group(scrolls, self._history.scroll_rows)

    def on_key(self, event: events.Key) -> None:
        event.stop()  # whatever the field has no use for, the screen must not get either

    def on_click(self, event: events.Click) -> None:
        event.stop()

    def show_lines(self) -> None:
        client, (width, height) = self._chat.client, self.app.size
        listed = client and not getattr(self.parent, "shows_chat", False)
        lines = [line for line in client.lines if line.kind == "chat"] if client and listed else []
        rows = min(len(rows_of(lines[-self._lines_shown :], width)), height // 3)
        self._history.styles.height, self._history.display = rows, bool(rows)
        self._history.show(lines)

    def take_focus(self) -> None:
        if (focused := self.screen.focused) is not self.field:
            self._focused_before = focused
            self.screen.set_focus(self.field)  # `focus` would wait, and miss keys of a burst

    def withdraw(self) -> None:
        """Go, and give the focus back at once."""
        if self.is_attached:
            if self.screen.focused is self.field:
                before = self._focused_before
                self.screen.set_focus(before if before and before.is_attached else None)
            self.display = False
            self.remove()

    def _label(self) -> list[Span]:
        client, seat = self._chat.client, self._chat.speaker
        if client is None or seat is None or len(client.seats) < 2:
            return [bold(" Say", "gold")]
        name = Span(client.table.seats[seat].name, fill=seat_colour(seat), bold=True)
        return [Span(" "), *clip(name, 4 if shape_of(self).narrow else 16), bold(" Say", "gold")]
