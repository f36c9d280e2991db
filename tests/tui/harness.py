"""The test harness for the table: the app, a server within the process, and a headless terminal.

async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
    await ann.press("space")
    await ann.click("Buy $60")
    assert "Ann bought Baltic" in ann.text()
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key
from textual.pilot import Pilot
from textual.strip import Strip

from passgo.net.client.client import Client
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.app import PassgoApp
from passgo.tui.dialogs.base import SeatDialog
from passgo.tui.screens.table.screen import TableScreen
from passgo.tui.settings import Settings

TIMEOUT = 60  # seconds; only a failing test waits so long
BOT, OPEN = SeatSetup("bot"), SeatSetup("open")


def _unwrapped(screen: str) -> str:
    return " ".join(screen.replace("│", " ").split())


@dataclass
class TableHarness:
    app: PassgoApp
    pilot: Pilot[Any]
    client: Client
    server: Server

    @property
    def view(self) -> Any:
        return self.client.view

    @property
    def table(self) -> TableScreen:
        return next(s for s in self.app.screen_stack if isinstance(s, TableScreen))

    def strips(self) -> list[Strip]:
        """The top screen as the terminal would get it."""
        return self.app.screen._compositor.render_strips()

    def text(self) -> str:
        return "\n".join(strip.text.rstrip() for strip in self.strips())

    def find(self, text: str) -> tuple[int, int]:
        """Where the text last appears, since buttons lie below the words that lead to them."""
        for y, line in reversed(list(enumerate(self.text().split("\n")))):
            if text in line:
                return cell_len(line[: line.index(text)]), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text()}")

    def send(self, *keys: str) -> None:
        """Type keys in one burst, with no wait for what they do."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, character))

    async def press(self, *keys: str) -> None:
        """Press each key, and wait for all that it sets off."""
        for key in keys:
            self.send(key)
            await self.settle()

    async def click(self, target: str | tuple[int, int], times: int = 1) -> None:
        offset = self.find(target) if isinstance(target, str) else target
        await self.pilot.click(offset=offset, times=times)
        await self.settle()

    async def tap(self, target: str | tuple[int, int]) -> None:
        """A click as a terminal reports it, which spares a long game the pilot's pauses."""
        x, y = self.find(target) if isinstance(target, str) else target
        self.app._click_chain_last_offset = None  # so that it is never half of a double click
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    async def resize(self, width: int, height: int) -> None:
        await self.pilot.resize_terminal(width, height)
        # The app passes on a new size only after a timer, which the pilot does not wait for.
        await self.until(lambda: self.app.screen.outer_size == (width, height))
        await self.settle()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                await asyncio.sleep(0.005)

    async def sees(self, text: str) -> None:
        """Wait for these words, wherever their lines break."""
        try:
            await self.until(lambda: text in (shown := self.text()) or text in _unwrapped(shown))
        except TimeoutError:
            self.find(text)

    async def settle(self) -> None:
        """Wait until the screens have handled their messages and the bots wait for a person."""
        seen = None
        while seen != (seen := (self.app.screen, self.client.view, len(self.client.lines))):
            await self._drain()
            if self.client.at_table and not self.client.closed:
                await self.client.settled()
            await self._drain()

    def _awaits_an_answer(self) -> bool:
        screen = self.app.screen
        asked = (worker for worker in self.app.workers if isinstance(worker.node, TableScreen))
        return any(not w.is_finished for w in asked) or (
            isinstance(screen, SeatDialog) and screen.busy
        )

    async def _drain(self) -> None:
        for node in (self.app, self.app.screen):
            done = asyncio.Event()
            if node.call_later(done.set):
                await self.until(lambda: done.is_set() or not node.is_running)  # noqa: B023
        await self.until(lambda: not self._awaits_an_answer())
        await self.pilot.pause(0)


@asynccontextmanager
async def watching(
    server: Server, client: Client, size: tuple[int, int] = (120, 30), **settings: Any
) -> AsyncIterator[TableHarness]:
    """An app for a client that is connected already."""
    app = PassgoApp(client, settings=Settings(**{"pace": "instant", **settings}))
    async with app.run_test(size=size) as pilot:
        person = TableHarness(app, pilot, client, server)
        await person.settle()
        yield person


@asynccontextmanager
async def open_table(
    *players: str | SeatSetup,
    size: tuple[int, int] = (120, 30),
    seed: int = 1,
    edition: str = "us",
    rules: dict[str, Any] | None = None,
    settings: dict[str, Any] | None = None,
    table: dict[str, Any] | None = None,
    **scenario: Any,
) -> AsyncIterator[TableHarness]:
    """A game with these players: names sit at this keyboard.

    Any other keyword (`dice`, `setup`, `decks`, `moves`) is a scenario's, and stages the game.
    """
    seats = tuple(SeatSetup("here", each) if isinstance(each, str) else each for each in players)
    options = {"seats": seats, "pace": "instant", **(table or {})}
    with TemporaryDirectory() as folder:
        async with Server(folder=Path(folder) / "saves") as server:
            if scenario:
                names = [seat.name or f"Bot{number}" for number, seat in enumerate(seats)]
                staged = {"edition": edition, "players": names, "rules": rules or {}, **scenario}
                path = Path(folder) / "scenario.json"
                path.write_text(json.dumps(staged), encoding="utf-8")
                game = await server.open(Setup(**options), seed=seed, scenario=path)
            else:
                setup = Setup(edition=edition, rules=rules or {}, **options)
                game = await server.open(setup, seed=seed)
            client = await server.connect(Identity(table=game, owner=True))
            async with client, watching(server, client, size, **(settings or {})) as person:
                yield person
