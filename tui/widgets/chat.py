"""Chat over every screen: the draft, what is unread, and who has the keyboard.

It belongs to the app, so a sentence goes on being text when the screen beneath it changes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App
from textual.signal import Signal
from textual.widgets import Input

from passgo.engine.errors import PassgoError
from passgo.tui.terminal.key_mapping import mapped
from passgo.tui.terminal.text_entry import text_entry_of

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.net.client.events import ClientEvent
    from passgo.net.protocol.messages import Line
    from passgo.tui.widgets.chat_bar import ChatBar
    from passgo.tui.widgets.chat_lines import UnreadBar


class Chat:
    """A screen may have a `speaker`, the seat at its keyboard; and `shows_chat` or `shows_unread`,
    if it has a place of its own for the lines, or for the mark that some are unread.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self.changed: Signal[None] = Signal(app, "chat_changed")
        self.is_open = False
        self.unread: list[Line] = []
        self._client: Client | None = None
        self._draft = ""  # while there is no bar to hold it
        self._bar: ChatBar | None = None
        self._unread_bar: UnreadBar | None = None

    @contextmanager
    def following(self, client: Client) -> Iterator[None]:
        from passgo.tui.widgets.unread_chat import UnreadChat

        def follow(event: ClientEvent) -> None:
            if unread.follow(event):
                if self._bar:
                    self._bar.show_lines()
                self._show_unread()

        unread = UnreadChat(client)
        self._client, self.unread = client, unread.lines
        stop_listening = client.listen(follow)
        try:
            yield
        finally:
            stop_listening()
            self._client, self.unread = None, []

    @property
    def client(self) -> Client | None:
        """The client, while it is at a table."""
        return self._client if self._client and self._client.at_table else None

    @property
    def speaker(self) -> int | None:
        seats = self.client.seats if self.client else ()
        named = (getattr(screen, "speaker", None) for screen in reversed(self._app.screen_stack))
        return next((seat for seat in named if seat in seats), None)

    async def intercept(self, event: events.Event) -> bool:
        """Called before each key is sent to the focus. Gives whether the key has been used."""
        opens = not self.is_open and self._opens(event)
        if opens:
            self.is_open = True
        if self.is_open:
            await self._show_bar()
        return opens

    def open(self) -> None:
        self.is_open = True
        self._app.call_later(self.follow_screen)

    def close(self) -> None:
        """The draft is kept."""
        self.is_open = False
        self._remove_bar()

    def send(self) -> None:
        text = self._bar.field.take() if self._bar else ""
        self.close()
        if text and self.client:
            self._app.run_worker(self._say(self.client, text, self.speaker))

    def mark_read(self) -> None:
        if self.unread:
            self.unread.clear()
            self._show_unread()

    async def follow_screen(self) -> None:
        """Move to the screen that is on top now."""
        if self.is_open:
            await self._show_bar()
        self._show_unread()

    def _opens(self, event: events.Event) -> bool:
        entry = text_entry_of(self._app)
        key = mapped(event, entry)
        if not (isinstance(key, events.Key) and key.character == "/"):
            return False
        field = self._app.focused
        if not isinstance(field, Input) or not re.fullmatch(field.restrict or "/", "/"):
            return True
        # In a field of free text it is text, but for the very start of one at a table.
        return bool(self.client and entry and not (entry.before or field.password))

    async def _show_bar(self) -> None:
        from passgo.tui.widgets.chat_bar import ChatBar

        while self.is_open and self._app.screen_stack:
            screen = self._app.screen
            if self._bar and self._bar.parent is screen:
                self._bar.take_focus()
                return
            self._remove_bar()
            self._bar = ChatBar(self, self._draft, len(self.unread))
            await screen.mount(self._bar)
            self.mark_read()

    def _remove_bar(self) -> None:
        if bar := self._bar:
            self._bar, self._draft = None, bar.field.value
            bar.withdraw()

    async def _say(self, client: Client, text: str, seat: int | None) -> None:
        """A refused line goes back into the draft, ahead of anything typed since."""
        from passgo.net.protocol.messages import CHAT_LENGTH

        try:
            await client.say(text, seat)
        except PassgoError as error:
            self._app.notify(str(error), title="Not sent: / has your line", markup=False)
            since = self._bar.field.value if self._bar else self._draft
            self._draft = f"{text} {since}".strip()[:CHAT_LENGTH]
            if self._bar:
                self._bar.field.value = self._draft
                self._bar.field.action_end()
        else:
            if not client.seats:  # a spectator's own line has no seat to be known by
                self.mark_read()

    def _show_unread(self) -> None:
        screen = self._app.screen if self._app.screen_stack else None
        if self._bar or getattr(screen, "shows_chat", False):
            self.unread.clear()
        if not self.unread or getattr(screen, "shows_unread", False):
            screen = None
        if self._unread_bar and self._unread_bar.parent is not screen:
            self._unread_bar.remove()
            self._unread_bar = None
        if self._unread_bar:
            self._unread_bar.redraw()
        elif screen and screen.is_attached:
            from passgo.tui.widgets.chat_lines import UnreadBar

            self._unread_bar = UnreadBar(lambda: self.unread, self.open)
            screen.mount(self._unread_bar)
        self.changed.publish(None)
