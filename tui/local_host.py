"""The local user's game: an in-process server with its listeners, or a joined table.

Only the local user's screen and plain mode are given a `LocalHost`. A guest's screen never is.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.net.ssh.constants import DEFAULT_PORT

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.net.gateway import Gateway
    from passgo.net.protocol.messages import Setup
    from passgo.net.saves.records import Hosting
    from passgo.net.server.server import Server
    from passgo.net.ssh.client_login import Secret, Trust
    from passgo.net.ssh.listener import RunGuest
    from passgo.net.ssh.target import Target
    from passgo.net.web.listener import RunGuest as RunBrowserGuest
    from passgo.tui.first_game.guide import GuidedClient

    GuestHandlers = tuple[RunGuest, RunBrowserGuest]


class LoginPrompts(NamedTuple):
    """Callbacks that ask SSH's login questions, on the bare terminal or in a dialog."""

    trust: Trust | None = None
    secret: Secret | None = None


class LocalHost:
    """One game at a time. What a game needs is imported as it opens, for a faster launch."""

    def __init__(
        self, load_guest_handlers: Callable[[], GuestHandlers], prompts: LoginPrompts | None = None
    ) -> None:
        self.prompts = prompts or LoginPrompts()
        self.notice = ""  # shown on reaching the table
        self.gateway: Gateway | None = None
        self.joined: Target | None = None
        self.guide: GuidedClient | None = None  # the client, in a guided game
        self._guided = AsyncExitStack()
        self.watchers: set[Callable[[], None]] = set()  # told when a note or a warning changes
        self._load_guest_handlers = load_guest_handlers
        self._server: Server | None = None
        self._saving: set[asyncio.Task[None]] = set()
        self._client: Client | None = None
        self._receipts: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def is_serving(self) -> bool:
        """Whether the game runs in this process, and so stops with it."""
        return self._server is not None

    @property
    def is_hosting(self) -> bool:
        return self.gateway is not None

    @property
    def notes(self) -> list[str]:
        """What the host should know about the link and the line."""
        return self.gateway.notes if self.gateway else []

    @property
    def warnings(self) -> list[str]:
        """What has failed or changed in them."""
        return self.gateway.warnings if self.gateway else []

    def ssh_lines(self, code: str) -> list[str]:
        """The command that brings someone who has joined a game back to it, by the same way."""
        if not (self.joined and self._client):
            return []
        from passgo.net.server.tokens import looks_like_token

        token = looks_like_token(self.joined.invite) and self._client.table.code_token
        return [self.joined.join_command(token or code)]

    async def open(
        self,
        setup: Setup,
        hosting: Hosting | None = None,
        *,
        seed: int | str | None = None,
        scenario: Path | None = None,
    ) -> Client:
        async with self._new_server() as server:
            # Listening comes first, so that a busy port leaves no saved game behind.
            gateway = hosting and await self._listen(hosting)
            game = await server.open(setup, seed=seed, scenario=scenario)
            if gateway:
                await self._start_hosting(game, gateway)
            return await self.connect(game)

    async def open_first_game(self, ruleset_name: str, name: str) -> Client:
        """A guided game. It has a server of its own, and leaves nothing behind."""
        from passgo.tui.first_game.table import first_game

        self.guide = await self._guided.enter_async_context(first_game(ruleset_name, name))
        return self.guide

    async def resume(self, game: str | None = None, **moved: object) -> Client:
        """A hosted game listens where it did before, but for the parts of `Hosting` given."""
        from passgo.net.saves.records import Hosting

        async with self._new_server() as server:
            named, game = game, await server.resume(game)
            # --offline and --no-web are no reason to open a game at home to the network.
            if any(value is not False for value in moved.values()) or server.has_guests(game):
                before = server.hosting(game) or Hosting(DEFAULT_PORT)
                if moved.get("via") and not before.via and before.web:
                    before = replace(before, web=None)  # or it would cross the internet unasked
                await self.host(game, replace(before, **moved))
            client = await self.connect(game)
        if named is None and client.table.stage == "over":
            self.notice = f"Every saved game is finished. This is how the latest, {game}, ended."
        return client

    async def host(self, game: str, hosting: Hosting) -> None:
        """Start letting guests in to the game that is open."""
        await self._start_hosting(game, await self._listen(hosting))

    async def connect(self, game: str) -> Client:
        from passgo.net.server.access import Identity

        assert self._server
        self._client = await self._server.connect(Identity(table=game, owner=True))
        return self._client

    async def join(self, text: str) -> Client:
        from passgo.net.client.receipts import keep_receipts
        from passgo.net.ssh.join import join
        from passgo.net.ssh.target import parse_target

        self._client = await join(text, *self.prompts)
        self.joined = parse_target(text)
        self._receipts = asyncio.create_task(keep_receipts(self._client))
        return self._client

    async def close(self) -> None:
        """End the game's part in this process. It stays saved, and guests are told why."""
        client, server, gateway = self._client, self._server, self.gateway
        receipts, self.notice = self._receipts, ""
        self._client = self._server = self.gateway = self.joined = self._receipts = None
        if gateway:
            gateway.watchers.clear()
            await asyncio.gather(*self._saving)
        if server:
            await server.close()
        if client:
            await client.close()
        if receipts:
            await receipts
        if gateway:
            await gateway.close()
        self.guide = None
        await self._guided.aclose()

    @asynccontextmanager
    async def _new_server(self) -> AsyncIterator[Server]:
        """Start a server, and close it again if the block fails."""
        from passgo.net.server.server import Server

        self._server = Server()
        try:
            yield self._server
        except BaseException:
            await self.close()
            raise

    async def _listen(self, hosting: Hosting) -> Gateway:
        from passgo.net.gateway import Gateway

        assert self._server
        trust, secret = self.prompts
        gateway = Gateway(self._server, *self._load_guest_handlers(), trust=trust, secret=secret)
        await gateway.open(hosting)
        self.gateway = gateway
        return gateway

    async def _start_hosting(self, game: str, gateway: Gateway) -> None:
        assert self._server
        await self._server.remember_hosting(game, gateway.hosting)
        gateway.watchers.add(partial(self._on_gateway_change, self._server, game, gateway))
        gateway.start()

    def _on_gateway_change(self, server: Server, game: str, gateway: Gateway) -> None:
        async def save() -> None:
            with suppress(PassgoError):  # the table itself reports a disk that has failed
                if server.hosting(game) != gateway.hosting:
                    await server.remember_hosting(game, gateway.hosting)

        task = asyncio.create_task(save())
        self._saving.add(task)
        task.add_done_callback(self._saving.discard)
        for watcher in list(self.watchers):
            watcher()
