"""The dialog in which the others answer a request to undo, and its asker may withdraw it."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult

from passgo.engine.sentences import in_words
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.undo_text import later_moves
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, bold, muted, player_name


class UndoPanel(ClientListener, Panel[None]):
    """For those who answer it never opens or closes by itself, so that no key goes astray."""

    def __init__(self, client: Client, asked: wire.UndoRequest) -> None:
        super().__init__("Undo")
        self.client, self._asked = client, asked
        self._is_asked = bool(self._voters())
        self._words = TextBlock(*self._lines())

    def body(self) -> ComposeResult:
        yield self._words

    def keys(self) -> Iterable[Key]:
        if self._voters():
            yield Key("y", "Allow it", partial(self._answer, True))
            yield Key("n", "Let it stand", partial(self._answer, False))
        elif self._waiting() and self._asked.seat in self.client.seats:
            yield Key("x", "Withdraw", partial(self._answer, False))
        yield self.escape_key("Later" if self._voters() else "Close")

    def catch_up(self) -> None:
        if not self.client.at_table:
            return
        self._words.say(*self._lines())
        self.refresh_keys()
        if not (self._is_asked or self._waiting()):
            self.finish()

    def _waiting(self) -> tuple[int, ...]:
        request = self.client.table.undo
        return request.waiting if request and request.number == self._asked.number else ()

    def _voters(self) -> list[int]:
        return [seat for seat in self._waiting() if seat in self.client.seats]

    def _lines(self) -> list[Line]:
        view, asked = self.client.view, self._asked
        names = in_words([view.players[seat].name for seat in self._voters() or self._waiting()])
        status: Line = muted("That has been settled: the log says how.")
        if self._waiting():
            status = f"{names}, do you agree?" if self._voters() else f"Waiting for {names}."
        opening: Line = [player_name(view, asked.seat), " asks to take back this, and all since:"]
        return ["", opening, "", bold(asked.move), *later_moves(asked), "", status, ""]

    def _answer(self, agree: bool) -> None:
        async def answer() -> None:
            await self.client.request(wire.AnswerUndo(self._asked.number, agree))
            self.finish()

        self.attempt(answer)
