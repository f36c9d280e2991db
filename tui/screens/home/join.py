"""The page for joining a friend's table."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult

from passgo.net.client.client import Client
from passgo.tui.local_host import LocalHost
from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import muted


class JoinPage(Panel[None]):
    def __init__(self, local_host: LocalHost, enter: Callable[[Client], None]) -> None:
        super().__init__("Join a table", page=True)
        self.local_host, self.enter = local_host, enter
        self.field = TextField(placeholder="ssh -p 2222 INVITE@HOST", longest=1000)
        self.progress = TextBlock(classes="apart")

    def body(self) -> ComposeResult:
        yield TextBlock("", "Paste the line that the host sent you, or type INVITE@HOST.", "")
        yield self.field
        yield self.progress

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Join", lambda: self.attempt(self._connect, last=True), primary=True)
        yield self.escape_key()

    async def _connect(self) -> None:
        self.progress.say(muted("Connecting…"))
        try:
            self.enter(await self.local_host.join(self.field.value))
        finally:
            self.progress.say()
