"""The host's dialog for ending a game on time: the last round, or a clock."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from textual.app import ComposeResult

from passgo.engine.sentences import counted
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.widgets.dialog import AskAmount
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, bold

_USUAL_MINUTES = (10, 20, 30)
_EXTENSION = 10  # minutes
_RULE = "The last round is played out, so that all have had equal turns. Then the best score wins."


class FinishPanel(ClientListener, Panel[None]):
    def __init__(self, client: Client) -> None:
        super().__init__("Finish the game")
        self.client = client
        self._words, self._menu = TextBlock(*self._lines()), Menu(list(self._items()))

    def body(self) -> ComposeResult:
        yield from (self._words, self._menu)

    def catch_up(self) -> None:
        if self.client.at_table:
            self._words.say(*self._lines())
            self._menu.show(list(self._items()))

    @property
    def _is_called(self) -> bool:
        return bool(self.client.view.last_round or self.client.view.time_up)

    @property
    def _minutes_left(self) -> int:
        return 0 if self._is_called else ceil((self.client.clock or 0) / 60)

    def _lines(self) -> list[Line]:
        view, status = self.client.view, "There is no clock."
        if self._is_called:
            status = f"This is the last {'round' if view.last_round else 'turn'}."
        elif self._minutes_left:
            status = f"The clock has {counted(self._minutes_left, 'minute')} left."
        return ["", [bold(status, "gold"), f" {_RULE}"], ""]

    def _items(self) -> Iterator[MenuItem]:
        if not self.client.view.last_round:
            yield MenuItem("Make this round the last", partial(self._finish, None), key="0")
        for key, minutes in enumerate(_USUAL_MINUTES, 1):
            label = f"Last round in {minutes} minutes"
            yield MenuItem(label, partial(self._finish, minutes), key=str(key))
        yield MenuItem("Another time…", self._ask_minutes, key="t")
        if self._minutes_left:
            yield MenuItem(f"Add {_EXTENSION} minutes", self._extend, key="e")
        if self._minutes_left or self._is_called:
            yield MenuItem("Call it off, and play on", partial(self._finish, 0), key="x")

    def _extend(self) -> None:
        self._finish(min(self._minutes_left + _EXTENSION, wire.LONGEST_CLOCK))

    def _ask_minutes(self) -> None:
        question, most = "In how many minutes is the last round called?", wire.LONGEST_CLOCK
        asking = AskAmount("The clock", question, "Set it", least=1, most=most, start=45)
        self.ask(asking, self._finish)

    def _finish(self, minutes: int | None) -> None:
        async def send() -> None:
            await self.client.request(wire.Finish(minutes))
            self.finish()

        self.attempt(send)
