"""A hosted table in this process, and `passgo serve` in another."""

import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

from passgo.net.client.client import Client
from passgo.net.gateway import Gateway
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.saves.records import Hosting
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.guest import run_browser_guest, run_guest
from tests.net.ssh.openssh import Program, SshUser
from tests.waiting import eventually

PASSGO = [sys.executable, "-c", "from passgo.tui.cli import main; main()"]
WINDOW = (120, 30)


@dataclass
class Host:
    """Ann hosts, and moves first. The other seats are open."""

    server: Server
    gateway: Gateway
    game: str
    ann: Client

    @property
    def invite(self) -> str:
        return self.server.invite(self.game)

    @property
    def line(self) -> str:
        return self.gateway.lines(self.invite)[0]

    @property
    def link(self) -> str:
        return self.gateway.links(self.invite)[0]

    @property
    def listener(self):
        return self.gateway.ssh

    def presence(self, seat: int) -> str:
        info = self.ann.table.seats[seat]
        return "open" if info.kind == "open" else info.presence

    async def seats(self, seat: int, presence="here") -> None:
        await eventually(lambda: self.presence(seat) == presence, lambda: str(self.ann.table))


@asynccontextmanager
async def listening(server, port=0, **options):
    """The options are those of a `Hosting` and of a `Gateway`."""
    where = {key: options.pop(key) for key in Hosting.__struct_fields__ if key in options}
    async with Gateway(server, run_guest, run_browser_guest, **options) as gateway:
        await gateway.open(Hosting(port, **{"bind": "127.0.0.1", **where}))
        gateway.start()
        yield gateway


@asynccontextmanager
async def hosting(guests=1, limits=None, scenario=None, port=0, **options):
    async with Server(limits) as server:
        seats = (SeatSetup("here", "Ann"), *[SeatSetup("open")] * guests)
        rules = {} if scenario else {"first_player": "seat"}
        setup = Setup(seats=seats, rules=rules, pace="instant")
        game = await server.open(setup, seed=1, scenario=scenario)
        async with (
            listening(server, port, **options) as gateway,
            await server.connect(Identity(table=game, owner=True)) as ann,
        ):
            try:
                yield Host(server, gateway, game, ann)
            finally:
                await server.close()


async def serving(ssh_user: SshUser, *options, port=0, **environ) -> tuple[Program, str]:
    """A lobby server with no terminal, and the line that it shows."""
    command = [*PASSGO, "serve", "--bind", "127.0.0.1", "--port", str(port), *map(str, options)]
    server = ssh_user.run(command, **environ)
    return server, (await server.shows(r"(ssh .*)\n"))[1]


async def sit_down(guest: Program, name: str) -> None:
    """On the full screen."""
    await guest.shows("Your name")
    await guest.type(f"{name}\r")


def simple_move(client: Client, seat: int):
    """A move that gets the game on, whatever is owed."""
    moves = {move.word: move for move in client.ruleset.legal_moves(client.view, seat)}
    return next(moves[w] for w in ("roll", "buy", "decline", "pass", "pay", "end") if w in moves)


async def play_turn(client: Client, seat: int) -> None:
    """Play until this seat owes nothing."""
    for _ in range(30):
        if seat not in client.view.owing:
            return
        await client.play(seat, simple_move(client, seat))
    raise AssertionError("The turn never ended.")
