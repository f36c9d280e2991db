"""Keeps one tunnel open: it falls back from relay to relay, and reconnects with backoff."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing

from passgo.engine.errors import PassgoError, Refused
from passgo.net.relay.route import Relay, Route

log = logging.getLogger(__name__)

# Seconds between rounds of tries. The last of each is repeated.
RECONNECT_WAITS = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0)
NEVER_OPENED_WAITS = (30.0, 60.0, 300.0)
SAME_RELAY_SECONDS = 25.0  # friends hold its address, so a stable relay gets this long to return


class TunnelSupervisor:
    """It starts at once, and calls `changed` whenever `route`, `failures` or `settled` changes."""

    def __init__(
        self, relays: Sequence[Relay], changed: Callable[[], None], last: Route | None = None
    ) -> None:
        """`last` is the route that friends already hold."""
        self.route: Route | None = None
        self.last = last
        self.failures: dict[str, str] = {}  # by relay
        self.settled = asyncio.Event()  # there has been a route, or every relay has failed
        self._relays = relays
        self._changed = changed
        self._was_open = False
        self._fall_back_at = 0.0
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self.route = None
        self.settled.set()
        for relay in self._relays:
            await relay.close()

    async def _run(self) -> None:
        rounds = 0  # that have failed in a row
        while True:
            errors = []
            for relay in self._candidates():
                errors.append(await self._use(relay))
                if self.route:
                    self.route, rounds = None, 0
                    self._fall_back_at = time.monotonic() + SAME_RELAY_SECONDS
                    log.warning("The tunnel through %s dropped; reopening it", relay.name)
                    break
            self.settled.set()
            self._changed()
            if not self._was_open and all(isinstance(error, Refused) for error in errors):
                return
            waits = RECONNECT_WAITS if self._was_open else NEVER_OPENED_WAITS
            await asyncio.sleep(waits[min(rounds, len(waits) - 1)])
            rounds += 1

    def _candidates(self) -> list[Relay]:
        held = [r for r in self._relays if r.stable and self.last and r.name == self.last.relay]
        if held and time.monotonic() < self._fall_back_at:
            return held
        return held + [relay for relay in self._relays if relay not in held]

    async def _use(self, relay: Relay) -> PassgoError:
        """Publish the relay's routes for as long as it has any, and give the reason for the end."""
        error = PassgoError(f"{relay.name} closed the tunnel.")
        try:
            async with aclosing(relay.routes()) as routes:
                async for route in routes:
                    self._publish(route)
        except PassgoError as raised:
            error = raised
        except Exception:
            log.exception("The tunnel through %s failed", relay.name)
            error = PassgoError(f"{relay.name} could not be used, which is a fault in passgo.")
        log.debug("%s", error)
        self.failures[relay.name] = str(error)
        return error

    def _publish(self, route: Route) -> None:
        log.info("The tunnel through %s is open%s", route.relay, " again" * self._was_open)
        self.route = self.last = route
        self._was_open = True
        self.failures.clear()
        self.settled.set()
        self._changed()
