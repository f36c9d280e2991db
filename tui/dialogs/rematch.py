"""The rematch dialog: the running score, who has asked, and what the host has changed."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.app import ComposeResult

from passgo.engine.sentences import in_words
from passgo.net.client.client import Client
from passgo.net.protocol.messages import Rematch
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.record_text import running_score
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, bold, muted


class RematchPanel(ClientListener, Panel[None]):
    def __init__(self, client: Client) -> None:
        super().__init__("Rematch")
        self.client = client
        self.words = TextBlock(*self._lines())

    def body(self) -> ComposeResult:
        yield self.words

    def keys(self) -> Iterable[Key]:
        yield Key("y", "Play again", partial(self.attempt, self._ask))
        if self.client.at_table and self.client.table.host:
            yield Key("c", "Change players or rules", self._change)
        yield Key("escape n", "Go back", self.finish, primary=True)

    def catch_up(self) -> None:
        if self.client.at_table and self.client.table.stage == "over":
            self.words.say(*self._lines())
            self.refresh_keys()

    def _lines(self) -> Iterator[Line]:
        table = self.client.table
        if score := running_score(table):
            yield from ("", bold(score, "gold"))
        yield ""
        if table.rematch_plan:
            yield f"The host proposes: {table.rematch_plan}."
        else:
            yield "Play again, with the same players and rules?"
        if asked := [seat.name for seat in table.seats if seat.rematch]:
            yield f"Ready: {in_words(asked)}."
        yield muted("This game stays saved.")

    async def _ask(self) -> None:
        await self.client.request(Rematch())
        self.finish()

    async def _change(self) -> None:
        await self.app.run_action("change_rematch")
