"""The events that a client publishes to its screen, and an async queue of them."""

import asyncio
from collections import deque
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
        self._items: deque[ClientEvent] = deque()
        self._arrived = asyncio.Event()
        self._ended = False

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ClientEvent:
        while not self._items:
            if self._ended:
                raise StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        return self._items.popleft()

    def drain(self) -> list[ClientEvent]:
        """All that is unread, without waiting."""
        items = list(self._items)
        self._items.clear()
        return items

    def put(self, item: ClientEvent) -> None:
        self._items.append(item)
        self._arrived.set()

    def end(self) -> None:
        self._ended = True
        self._arrived.set()
