"""What the SSH benchmarks share: `passgo serve` on loopback, and real `ssh` guests at 120x30."""

import asyncio
import os
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import psutil

from passgo.net.client.client import Client
from passgo.net.protocol.messages import Open, SeatSetup, Setup
from passgo.net.ssh.join import join
from tests.net.ssh.hosts import WINDOW, serving
from tests.net.ssh.openssh import Program, SshUser
from tests.waiting import eventually

NAMES = ("Ann", "Bo", "Cy", "Di")


def key_for(view) -> str:
    """The key that gets the game on."""
    return {"buy": "b", "bid": "p"}.get(view.decision, " ")


class Guest:
    """Notes when each frame comes. Emulating the screen would take the server's processor."""

    def __init__(self, ssh_user: SshUser, line: str, name: str = "", **environ: str):
        self.began = time.perf_counter()
        self.frames: list[float] = []
        self.board_painted = 0.0
        self.ssh: Program = ssh_user.ssh(line, "-t", name=name, size=WINDOW, **environ)
        self.ssh.on_output = self._note

    def _note(self, data: bytes) -> None:
        if data.strip(b"\a"):
            self.frames.append(time.perf_counter())
        if not self.board_painted and b"jail" in self.ssh.output.lower():
            self.board_painted = time.perf_counter()

    async def sees_the_board(self) -> float:
        """Seconds from starting `ssh`."""
        await eventually(lambda: self.board_painted, lambda: self.ssh.text)
        return self.board_painted - self.began


@dataclass
class Table:
    watcher: Client  # speaks the protocol, to know whose move it is
    guests: list[Guest]

    @property
    def line(self) -> str:
        return self.watcher.table.invite_lines[0]

    async def is_still_for(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        while (left := max(g.frames[-1] for g in self.guests) + seconds - time.perf_counter()) > 0:
            await asyncio.sleep(left)

    def next_key(self) -> tuple[Guest, str]:
        """Who must decide, and their key."""
        view = self.watcher.view
        return self.guests[view.owing[0]], key_for(view)


@dataclass
class Lobby:
    ssh_user: SshUser
    line: str
    process: psutil.Process

    async def open_table(self, seats: int) -> Client:
        """A classic game at normal pace, whose seats are all open, and a client that watches it."""
        watcher = await self.ssh_user.enter_async_context(await join(self.line, _yes))
        await watcher.request(Open(Setup(seats=(SeatSetup("open"),) * seats)))
        return watcher

    async def table(self, **environ: str) -> Table:
        """Four guests, at the start of a classic game at normal pace."""
        watcher = await self.open_table(len(NAMES))
        table = Table(watcher, [])
        for seat, name in enumerate(NAMES):
            table.guests.append(Guest(self.ssh_user, table.line, name, **environ))
            await eventually(lambda seat=seat: watcher.table.seats[seat].kind == "person")
        for guest in table.guests:
            await guest.sees_the_board()
        return table

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@asynccontextmanager
async def lobby(*options: str):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, HOME=folder, PASSGO_HOME=folder, SSH_AUTH_SOCK=""),
    ):
        async with SshUser(Path(folder)) as ssh_user:
            server, line = await serving(ssh_user, *options)
            yield Lobby(ssh_user, line, psutil.Process(server.process.pid))


def percentile(samples: list[float], rank: int) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[rank - 1]


def report(figures: dict[str, float]) -> None:
    for name, figure in figures.items():
        print(f"{name}: {figure:.1f}")


async def _yes(question: str) -> bool:
    return True
