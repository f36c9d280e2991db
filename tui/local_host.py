"""The local user's game: an in-process server with its SSH listener, or a joined table.

Only the local user's screen and plain mode are given a `LocalHost`. A guest's screen never is.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec.structs import replace

from passgo.net.ssh.constants import DEFAULT_PORT

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.net.protocol.messages import Setup
    from passgo.net.saves.records import Hosting
    from passgo.net.server.server import Server
    from passgo.net.ssh.client_login import Secret, Trust
    from passgo.net.ssh.listener import Listener, RunGuest
    from passgo.net.ssh.target import Target


class LoginPrompts(NamedTuple):
    """Callbacks that ask SSH's login questions, on the bare terminal or in a dialog."""

    trust: Trust | None = None
    secret: Secret | None = None


class LocalHost:
    """One game at a time. What a game needs is imported as it opens, for a faster launch."""

    def __init__(
        self, load_guest_handler: Callable[[], RunGuest], prompts: LoginPrompts | None = None
    ) -> None:
        self.prompts = prompts or LoginPrompts()
        self.notice = ""  # shown on reaching the table
        self._load_guest_handler = load_guest_handler
        self._server: Server | None = None
        self._listener: Listener | None = None
        self._joined: Target | None = None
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
        return self._listener is not None

    @property
    def notes(self) -> list[str]:
        """What the host should know about the `ssh` lines."""
        return self._listener.notes if self._listener else []

    def ssh_lines(self, word: str) -> list[str]:
        """How someone reaches this game with an invite or rejoin code, the best way first."""
        if self._joined:
            return [self._joined.line(word)]
        return self._listener.lines(word) if self._listener else []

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
            hosting = hosting and await self._listen(hosting)
            game = await server.open(setup, seed=seed, scenario=scenario)
            if hosting:
                await server.remember_hosting(game, hosting)
            return await self.connect(game)

    async def resume(self, game: str | None = None, **moved: object) -> Client:
        """A hosted game listens where it did before, but for the parts of `Hosting` given."""
        from passgo.net.saves.records import Hosting

        async with self._new_server() as server:
            named, game = game, await server.resume(game)
            if moved or server.has_guests(game):
                before = server.hosting(game) or Hosting(DEFAULT_PORT)
                await self.host(game, replace(before, **moved))
            client = await self.connect(game)
        if named is None and client.table.stage == "over":
            self.notice = f"Every saved game is finished. This is how the latest, {game}, ended."
        return client

    async def host(self, game: str, hosting: Hosting) -> None:
        """Start letting guests in to the game that is open."""
        assert self._server
        await self._server.remember_hosting(game, await self._listen(hosting))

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
        self._joined = parse_target(text)
        self._receipts = asyncio.create_task(keep_receipts(self._client))
        return self._client

    async def close(self) -> None:
        """End the game's part in this process. It stays saved, and guests are told why."""
        client, server, listener = self._client, self._server, self._listener
        receipts, self.notice = self._receipts, ""
        self._client = self._server = self._listener = self._joined = self._receipts = None
        if server:
            await server.close()
        if client:
            await client.close()
        if receipts:
            await receipts
        if listener:
            await listener.close()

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

    async def _listen(self, hosting: Hosting) -> Hosting:
        """Return `hosting` with the actual port, since 0 stands for any that is free."""
        from passgo.net.ssh.listener import listen

        assert self._server
        self._listener = await listen(
            self._server,
            self._load_guest_handler(),
            port=hosting.port,
            bind=hosting.bind,
            via=hosting.via,
            trust=self.prompts.trust,
            secret=self.prompts.secret,
        )
        return replace(hosting, port=self._listener.port)
