"""Keeps keys in order when they come in a burst, as they do over a slow link.

Textual sends each key to whatever has the focus at that instant, and handles it later. So a key
that opens a screen or moves the focus would be overtaken by those behind it.
"""

import asyncio
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

_PATIENCE_SECONDS = 2


class KeysInOrder:
    """Marks a screen whose handlers never wait long, so that each key can wait for the last.

    Its bindings must have priority: others are looked up only after the whole burst is sent on.
    """


class TypeAhead:
    def __init__(self) -> None:
        self._last_screen: Callable[[], object] = lambda: None

    async def wait_for_turn(self, app: App[Any]) -> None:
        """Until the top screen is laid out and, if it asks for that, has handled earlier keys."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if isinstance(app.screen, KeysInOrder):
                    await _catch_up(app.screen)
                while app.screen is not self._last_screen():
                    self._last_screen = weakref.ref(app.screen)
                    await _catch_up(app.screen)


async def _catch_up(screen: Screen[Any]) -> None:
    """Follow a key's own path, from the focus up to the screen."""
    for node in (screen.focused or screen).ancestors_with_self:
        done = asyncio.Event()
        if isinstance(node, Widget) and node.call_later(done.set):
            await done.wait()
