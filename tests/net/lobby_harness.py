"""A lobby server on a virtual clock, whose guests come from any address and with any key."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest.mock import patch

from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from passgo.net.server.access import Limits, Retention
from passgo.net.server.admin import Command
from passgo.net.server.server import Server
from tests.net.harness import LOBBY, setup_of
from tests.net.quick_clock import quick_clock

MINUTE, HOUR, DAY = 60, 3600, 86_400
HOME = "192.0.2.1"


class LobbyHarness:
    def __init__(self) -> None:
        self.server: Server | None = None
        self.clients: list[Client] = []

    async def stop(self) -> None:
        if self.server:
            await self.server.close()
        await leave(*self.clients)
        self.server, self.clients = None, []

    async def restart(self, *, public=False, days=30, delete=False, **limits) -> list[str]:
        """Gives the faults that it reports as it starts."""
        await self.stop()
        self.server = Server(Limits(**limits), retention=Retention(days=days, delete=delete))
        self.server.lobby_invite = LOBBY
        return await self.server.open_lobby(public=public)

    async def guest(self, word=LOBBY, key="", address=HOME) -> Client:
        self.clients.append(
            client := await self.server.connect(self.server.admit(word, address, key))
        )
        return client

    async def host(self, kinds="here normal", key="", address=HOME, rules=(), **options) -> Client:
        """Open a table from the lobby. Its first seat moves first."""
        client = await self.guest(LOBBY, key, address)
        if client.at_table:
            await client.request(wire.Leave())
        rules = {"first_player": "seat", **dict(rules)}
        await client.request(wire.Open(setup_of(kinds, rules=rules, **options)))
        return client

    async def idle_game(self, *arguments, **options) -> wire.TableInfo:
        """Open a table and walk away from it."""
        await leave(host := await self.host(*arguments, **options))
        await asyncio.sleep(MINUTE)
        return host.table

    async def command(self, verb: str, argument=""):
        return await self.server.admin.run(Command(verb, argument))


@asynccontextmanager
async def lobby_server(now: float | None = None):
    """The time of day follows the virtual clock, as retention goes by it."""
    loop = asyncio.get_running_loop()
    offset = (now or time.time()) - loop.time()
    with quick_clock(most_days=800), patch("time.time", lambda: offset + loop.time()):
        lobby = LobbyHarness()
        await lobby.restart()
        try:
            yield lobby
        finally:
            await lobby.stop()


async def leave(*clients: Client) -> None:
    for client in clients:
        await client.close()


def in_memory() -> set[str]:
    return {game.id for game in list_games() if game.in_use}
