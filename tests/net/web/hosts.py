"""A table in this process that browsers can join, and a network that can fail."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from passgo.net.client.client import Client
from passgo.net.gateway import Gateway
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Identity
from passgo.net.server.auth_policy import AuthPolicy
from passgo.net.server.server import Server
from passgo.net.web import link
from passgo.net.web.listener import WebListener
from tests.net.ssh.hosts import listening
from tests.waiting import eventually

OPEN, HOST = SeatSetup("open"), SeatSetup("here", "Hal")


@dataclass
class WebHost:
    server: Server
    gateway: Gateway
    game: str
    owner: Client

    @property
    def policy(self) -> AuthPolicy:
        return self.gateway.policy

    @property
    def web(self) -> WebListener:
        return self.gateway.web

    @property
    def ssh_line(self) -> str:
        return self.gateway.lines(self.server.invite(self.game))[0]

    @property
    def base(self) -> str:
        return f"http://127.0.0.1:{self.web.port}"

    @property
    def token(self) -> str:
        return self.policy.token(self.server.invite(self.game))

    @property
    def link(self) -> str:
        return link(self.base, self.token)

    def presence(self, seat: int) -> str:
        info = self.owner.table.seats[seat]
        return "open" if info.kind == "open" else info.presence

    async def seats(self, seat: int, presence="here") -> None:
        await eventually(lambda: self.presence(seat) == presence, lambda: str(self.owner.table))

    async def hears(self, text: str) -> None:
        lines = self.owner.lines
        await eventually(lambda: any(line.text == text for line in lines), lambda: str(lines))


@asynccontextmanager
async def web_hosting(
    seats=(OPEN, HOST), *, scenario=None, limits=None, resume=None, port=0, **options
):
    """The first seat moves first."""
    async with Server(limits) as server:
        rules = {} if scenario else {"first_player": "seat"}
        setup = Setup(seats=seats, rules=rules, pace="instant")
        game = await (
            server.resume(resume) if resume else server.open(setup, seed=1, scenario=scenario)
        )
        async with (
            listening(server, web=True, web_port=port, **options) as gateway,
            await server.connect(Identity(table=game, owner=True)) as owner,
        ):
            try:
                yield WebHost(server, gateway, game, owner)
            finally:
                await server.close()


class FaultyNetwork:
    """A TCP proxy on loopback whose connections can be cut, or left open and dead."""

    def __init__(self, port: int):
        self.is_up = True
        self._target = port
        self._writers: set[asyncio.StreamWriter] = set()
        self._dead: set[asyncio.StreamWriter] = set()

    async def __aenter__(self):
        self._socket = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.base = f"http://127.0.0.1:{self._socket.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._socket.close()
        self.cut()
        await asyncio.sleep(0)

    def cut(self) -> None:
        self.is_up = False
        for writer in self._writers:
            writer.transport.abort()

    def go_silent(self) -> None:
        """As when a phone changes network: neither end of an open connection is told."""
        self._dead |= self._writers

    async def _carry(self, reader, writer) -> None:
        if not self.is_up:
            writer.transport.abort()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    async def _copy(self, reader, writer) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if writer not in self._dead:
                    writer.write(data)
        if writer not in self._dead:
            writer.close()
