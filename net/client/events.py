"""The events that a client publishes to its screen, and an async queue of them."""

import asyncio
from dataclasses import dataclass
from typing import Self

from passgo.engine.events import Event
from passgo.engine.state import State
from passgo.net.protocol.messages import Line, Lobby, TableInfo
from passgo.net.protocol.views import Played as Played


@dataclass(frozen=True, slots=True)
class Entered:
    """Draw everything afresh: a table was entered or rejoined, a game began, or seats changed."""

    table: TableInfo
    view: State
    log: list[Event]  # the latest events, up to this view


@dataclass(frozen=True, slots=True)
class TableChanged:
    table: TableInfo


@dataclass(frozen=True, slots=True)
class Reconnecting:
    """The connection dropped. `Entered` or `Lobby` follows when it is back."""

    reason: str


ClientEvent = Played | Entered | TableChanged | Line | Lobby | Reconnecting


class EventFeed:
    """The events since the feed was made. Iteration ends when the client has closed for good."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[ClientEvent | None] = asyncio.Queue()
        self.put = self._queue.put_nowait  # None ends the feed

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ClientEvent:
        if (event := await self._queue.get()) is None:
            self.put(None)  # for whoever asks next
            raise StopAsyncIteration
        return event

    def drain(self) -> list[ClientEvent]:
        """All that is unread, without waiting."""
        items = [self._queue.get_nowait() for _ in range(self._queue.qsize())]
        if None in items:
            self.put(None)
        return [item for item in items if item is not None]
