"""`passgo serve` with 10,000 idle games: start-up, memory, the lobby, and rejoining.

python -m tests.bench.idle_games [GAMES]

The games are copies of one that four people played for 60 moves, each with its own invite, codes,
keys and address. They take about a gigabyte. The first start finds no index, as after an upgrade,
and the second finds the first's. CPU time and memory are read once the server has shown its line;
memory again after 20 games have been rejoined, beside a server that has only those 20. The lobby
and each rejoin are timed from starting the real `ssh` to the first screen.
"""

import asyncio
import os
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

import psutil
from msgspec.structs import replace

from passgo.net.protocol.messages import Open
from passgo.net.saves.catalog import path_of
from passgo.net.saves.database import with_checksum
from passgo.net.saves.file import SaveReader
from passgo.net.saves.records import ROW_NAMES, SeatHolder, Seating
from passgo.net.server.access import Identity
from passgo.net.server.invites import new_code, new_invite
from passgo.net.server.server import Server
from passgo.net.ssh.target import parse_target
from tests.bench.crowd import Guest, Lobby, report
from tests.net.harness import plainest_move, setup_of
from tests.net.ssh.hosts import serving
from tests.net.ssh.openssh import SshUser
from tests.waiting import eventually

MOVES = 60
REJOINS = 20


async def played_game(folder: Path) -> Path:
    async with (
        Server(folder=folder) as server,
        await server.connect(Identity(lobby=True, key="the host's")) as client,
    ):
        await client.request(Open(setup_of("here here here here")))
        for _ in range(MOVES):
            await client.settled()
            await client.play(seat := client.view.owing[0], plainest_move(client, seat))
        return path_of(client.table.id, folder)


def copy_game(original: Path, number: int, home: Path) -> str:
    """Gives a rejoin code of the copy."""
    with closing(SaveReader(original)) as save:
        seating = save.read(Seating)
    seating.invite, seating.parties = new_invite(), {}
    for index, seat in enumerate(seating.seats):
        seat.holder = new_code()
        seating.parties[seat.holder] = SeatHolder(key=f"{number}/{index}", word=seating.invite)
    address = f"10.0.{number // 256}.{number % 256}"
    seating = replace(seating, host=seat.holder, opener=f"{number}/{index}", origin=address)
    (home / "games").mkdir(parents=True, exist_ok=True)
    shutil.copy(original, path := path_of(f"{number:06}", home / "games"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        row = with_checksum(seating), ROW_NAMES[Seating]
        db.execute("UPDATE records SET data = ? WHERE name = ?", row)
    return seating.host


@asynccontextmanager
async def started(home: Path):
    home.mkdir(exist_ok=True)
    (home / "serve.toml").write_text(f"[limits]\ntables_each = {REJOINS}")
    with patch.dict(os.environ, HOME=str(home), PASSGO_HOME=str(home), SSH_AUTH_SOCK=""):
        async with SshUser(home) as ssh_user:
            server, line = await serving(ssh_user)
            yield Lobby(ssh_user, line, psutil.Process(server.process.pid))
            server.process.terminate()
            await server.exits()


async def lobby_ms(server: Lobby) -> float:
    guest = Guest(server.ssh_user, server.line)
    await eventually(lambda: b"New table" in guest.ssh.output, lambda: guest.ssh.text)
    guest.ssh.kill()
    return 1000 * (guest.frames[-1] - guest.began)


async def rejoin_ms(server: Lobby, code: str) -> float:
    guest = Guest(server.ssh_user, parse_target(server.line).line(code))
    seconds = await guest.sees_the_board()
    guest.ssh.kill()
    return 1000 * seconds


async def use(home: Path, codes: list[str]) -> dict[str, float]:
    async with started(home) as server:
        figures = {
            "start-up (CPU ms)": 1000 * server.cpu_seconds(),
            "memory (MB)": server.megabytes(),
        }
        if codes:
            lobbies = [await lobby_ms(server) for _ in range(5)]
            rejoins = [await rejoin_ms(server, code) for code in codes]
            figures |= {
                "lobby, median (ms)": statistics.median(lobbies),
                "lobby, slowest (ms)": max(lobbies),
                "rejoin, median (ms)": statistics.median(rejoins),
                "rejoin, slowest (ms)": max(rejoins),
                "memory after those (MB)": server.megabytes(),
            }
        return figures


async def run(games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        empty, few, many, first = (Path(scratch, name) for name in ("0", "few", "many", "first"))
        original = await played_game(first)
        few_codes = [copy_game(original, number, few) for number in range(REJOINS)]
        codes = [copy_game(original, number, many) for number in range(games)]
        time.sleep(2)  # the index reads a save again if it had only just been changed
        runs = {
            "no games": await use(empty, []),
            f"{REJOINS} games": await use(few, few_codes),
            f"{games:,} games and no index": await use(many, []),
            f"{games:,} games": await use(many, random.Random(1).sample(codes, REJOINS)),
        }
    return {f"{run}, {name}": figure for run in runs for name, figure in runs[run].items()}


if __name__ == "__main__":
    report(asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else 10_000)))
