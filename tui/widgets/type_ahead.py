"""Keeps keys in order when they come in a burst, as they do over a slow link.

Textual sends each key to whatever has the focus at that instant, and handles it later. So a key
that opens a screen or moves the focus would be overtaken by those behind it. This keeps the order
for `KeyHandler`s and priority bindings; other bindings are looked up only after the whole burst.
"""

import asyncio
import weakref
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget

_TIMEOUT_SECONDS = 1  # for a handler that waits on a server, or a screen that has closed


class TypeAhead:
    def __init__(self) -> None:
        self._last_screen: Callable[[], object] = lambda: None
        self._last_key: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def turn(self, app: App[Any]) -> AsyncIterator[None]:
        """Wait until the last key is handled and the top screen is laid out: usually no wait."""
        if self._last_key:
            await self._last_key
        while app.screen is not self._last_screen():
            self._last_screen = weakref.ref(app.screen)
            await _drain([app.screen])
        path = (app.focused or app.screen).ancestors_with_self
        yield
        self._last_key = asyncio.create_task(_drain(path))


async def _drain(path: Iterable[DOMNode]) -> None:
    """Follow a key as it bubbles from the focus up to the screen."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            for node in path:
                done = asyncio.Event()
                if isinstance(node, Widget) and node.call_later(done.set):
                    await done.wait()
