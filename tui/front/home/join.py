"""Joining a friend's table from the title."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult

from passgo.net.client import Client
from passgo.tui.front.parts.fields import TextField
from passgo.tui.front.parts.panel import Panel, Words
from passgo.tui.look.dialog import KeyButton
from passgo.tui.look.text import muted
from passgo.tui.venue import Venue


class JoinPage(Panel[None]):
    def __init__(self, venue: Venue, sit: Callable[[Client], None]) -> None:
        super().__init__("Join a table", page=True)
        self.venue, self.sit = venue, sit
        self.field = TextField(placeholder="ssh -p 2222 INVITE@HOST", longest=1000)
        self.progress = Words(classes="apart")

    def body(self) -> ComposeResult:
        yield Words("", "Paste the line that the host sent you, or type INVITE@HOST.", "")
        yield self.field
        yield self.progress

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("enter", "Join", "join", primary=True)
        yield KeyButton("escape", "Go back", "close")

    def action_join(self) -> None:
        self.attempt(self._dial, last=True)

    async def _dial(self) -> None:
        self.progress.say(muted("Connecting…"))
        try:
            self.sit(await self.venue.join(self.field.value))
        finally:
            self.progress.say()
