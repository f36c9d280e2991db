"""A real server on loopback, with short ways to open tables and bring guests to them."""

import asyncio
import json
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from passgo.engine.errors import Refused
from passgo.net.client.client import Client
from passgo.net.protocol.framing import Link, StreamLink
from passgo.net.protocol.messages import Goodbye, SeatSetup, Setup, Sit
from passgo.net.protocol.views import encode
from passgo.net.server.access import Identity, Limits
from passgo.net.server.server import Server

NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal")
LOBBY = "the-lobby"
_scenarios = count()


def setup_of(kinds: str, **options) -> Setup:
    """`kinds` has a word for each seat: here, open, or a bot's level."""
    seats = tuple(
        SeatSetup(kind, name * (kind == "here"))
        if kind in ("here", "open")
        else SeatSetup("bot", name, level=kind)
        for kind, name in zip(kinds.split(), NAMES, strict=False)
    )
    return Setup(seats=seats, **{"pace": "instant", **options})


class ServerHarness:
    """Guests come by TCP. In place of SSH's login, each first sends a line: word, key and name."""

    def __init__(self, folder: Path, **limits) -> None:
        self.folder = folder
        self.limits = Limits(**limits)
        self.port = 0
        self._stack = AsyncExitStack()
        self._writers: dict[Link, asyncio.StreamWriter] = {}

    async def __aenter__(self) -> "ServerHarness":
        self._start_server()
        tcp_server = await asyncio.start_server(self._answer, "127.0.0.1", 0)
        self._stack.callback(tcp_server.close)
        self.port = tcp_server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_) -> None:
        await self.server.close()
        await self._stack.aclose()

    async def restart(self, **limits) -> None:
        await self.server.close()
        self.limits = replace(self.limits, **limits)
        self._start_server()

    async def host(self, kinds: str, *, seed=1, scenario: dict | None = None, **options) -> Client:
        """Open a table, and give its host."""
        setup, path = setup_of(kinds, **options), None
        if scenario is not None:
            path = self.folder / f"scenario-{next(_scenarios)}.json"
            path.write_text(json.dumps({"players": NAMES[: len(setup.seats)], **scenario}))
        return await self.owner(await self.server.open(setup, seed=seed, scenario=path))

    async def table(self, kinds: str, **options) -> list[Client]:
        """The host, and a guest in each open seat. Each guest's key is named after them."""
        clients = [await self.host(kinds, **options)]
        for kind, name in zip(kinds.split(), NAMES, strict=False):
            if kind == "open":
                clients.append(await self.guest(clients[0].table.invite, key=f"{name}'s key"))
                await clients[-1].request(Sit(name))
        await settle(*clients)
        return clients

    async def owner(self, game: str) -> Client:
        client = await self.server.connect(Identity(table=game, owner=True))
        if client.seats and client.table.pace == "instant":
            await client.settled()
        return await self._stack.enter_async_context(client)

    async def guest(self, word: str, key="", name="", *, redial=False, tap=None) -> Client:
        """`tap` is a list that gets every frame that the guest is sent."""

        async def dial(code: str) -> Link:
            reader, writer = await self.socket(code or word, key, name)
            link = StreamLink(reader, writer) if tap is None else _Tapped(reader, writer, tap)
            self._writers[link] = writer
            return link

        return await self._stack.enter_async_context(await Client.connect(dial, redial=redial))

    async def socket(self, word: str, key="", name=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._stack.callback(lambda: writer.transport.abort())  # this keeps the writer, too
        writer.write(json.dumps([word, key, name]).encode() + b"\n")
        return reader, writer

    def cut(self, guest: Client) -> None:
        """Break a guest's connection with no goodbye."""
        self._writers[guest._rpc.link].transport.abort()

    def _start_server(self) -> None:
        self.server = Server(self.limits)
        self.server.lobby_invite = LOBBY

    async def _answer(self, reader, writer) -> None:
        word, key, name = json.loads(await reader.readline())
        link = StreamLink(reader, writer)
        try:
            identity = self.server.admit(word, "127.0.0.1", key)
        except Refused as refusal:
            await link.receive(1024)
            link.send(encode(Goodbye(str(refusal))))
            link.close()
        else:
            await self.server.serve(replace(identity, name=name), link)


class _Tapped(StreamLink):
    def __init__(self, reader, writer, frames: list[bytes]) -> None:
        super().__init__(reader, writer)
        self._frames = frames

    async def receive(self, most: int) -> bytes:
        self._frames.append(await super().receive(most))
        return self._frames[-1]


async def settle(*clients: Client) -> None:
    """Wait until each has heard of all that has happened."""
    for client in reversed(clients):
        await client.settled()


def read(client: Client, line: str):
    """The seat and the moves of a line such as "Ann build 1, build 3"."""
    name, _, moves = line.partition(" ")
    seat = [player.name for player in client.view.players].index(name)
    return seat, *(client.ruleset.parse(client.view, seat, move) for move in moves.split(", "))


async def play(client: Client, *lines: str) -> None:
    for line in lines:
        await client.settled()
        await client.play(*read(client, line))
    await client.settled()


def plainest_move(client: Client, seat: int):
    """A move that gets the seat's decision over with."""
    view, ruleset = client.view, client.ruleset
    return max(
        ruleset.legal_moves(view, seat),
        key=lambda move: (
            ruleset.decides(move),
            move.word in ("roll", "pay", "pass", "skip", "end"),
            move.word in ("sell", "mortgage"),
        ),
    )


def position(client: Client) -> dict:
    return client.ruleset.position(client.view)


def waiting(client: Client) -> dict[str, str]:
    return position(client)["waiting"]


def said(client: Client) -> str:
    return "\n".join(line.text for line in client.lines)


def happened(client: Client, kind: type) -> list:
    return [event for event in client.log if isinstance(event, kind)]
