"""The dialog for writing a note to go with an offer."""

from collections.abc import Iterable

from textual.app import ComposeResult

from passgo.net.protocol.messages import CHAT_LENGTH
from passgo.tui.widgets.fields import ChatField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock


class NotePanel(Panel[str]):
    def __init__(self, partner: str, note: str) -> None:
        super().__init__(f"A note for {partner}")
        self._field = ChatField(CHAT_LENGTH)
        self._field.value = note

    def body(self) -> ComposeResult:
        yield TextBlock("", "It goes with your offer, and the whole table can read it.", "")
        yield from (self._field, TextBlock(""))

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Keep it", lambda: self.finish(self._field.take()), primary=True)
        yield self.escape_key()
