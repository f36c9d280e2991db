"""A game ten times the usual length, against a usual one: a move, resuming, memory and the save.

python -m tests.bench.long_game

Four people play through a real table with saves on. They buy but never build, so nobody goes
bankrupt, and a move is the same work early and late. Resuming is timed within the process, from
opening the save until a client holds the table, so that starting Python does not hide it.
"""

import asyncio
import gc
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from passgo.engine.classic.moves import Buy
from passgo.net.client.client import Client
from passgo.net.saves.catalog import path_of
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from tests.net.harness import plainest_move, setup_of

USUAL_MOVES = 600  # a little over what four `normal` bots take
SAMPLES = 300
RESUMES = 15


def measure() -> dict[str, float]:
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))


async def _measure(folder: Path) -> dict[str, float]:
    async with Server(folder=folder) as server:
        await _play(await _new_game(server), 100)  # loads all that is loaded once
        start = _memory()
        usual = await _new_game(server)
        await _play(usual, USUAL_MOVES)
        halfway = _memory()
        long = await _new_game(server)
        await _play(long, 10 * USUAL_MOVES)
        memory = halfway - start, _memory() - halfway
    games = usual.table.id, long.table.id
    sizes = [path_of(game, folder).stat().st_size for game in games]
    # The two games take turns, so that other load on the machine falls on both alike.
    resumes = [[await _resume(folder, game) for game in games] for _ in range(RESUMES)]
    async with Server(folder=folder) as server:
        clients = [await _sit(server, await server.resume(game)) for game in games]
        for client in clients:
            await client.whole_log()
        moves = [[await _play(client, 1) for client in clients] for _ in range(SAMPLES)]
    return {
        **_compared("move_ms", *(1000 * median(each) for each in zip(*moves, strict=True))),
        **_compared("resume_ms", *(1000 * median(each) for each in zip(*resumes, strict=True))),
        **_compared("save_kb", *(size / 1000 for size in sizes)),
        "memory_kb_usual": memory[0] / 1000,
        "memory_kb_long": memory[1] / 1000,
    }


def _compared(name: str, usual: float, long: float) -> dict[str, float]:
    return {f"{name}_usual": usual, f"{name}_long": long, f"{name}_ratio": long / usual}


def _memory() -> int:
    gc.collect()
    return psutil.Process().memory_info().rss


async def _new_game(server: Server) -> Client:
    setup = setup_of("here here here here", rules={"starting_cash": 100_000})
    return await _sit(server, await server.open(setup, seed=1))


async def _sit(server: Server, game: str) -> Client:
    return await server.connect(Identity(table=game, owner=True))


async def _play(client: Client, moves: int) -> float:
    began = time.perf_counter()
    for _ in range(moves):
        seat = client.view.owing[0]
        await client.play(
            seat, Buy() if client.view.decision == "buy" else plainest_move(client, seat)
        )
    return time.perf_counter() - began


async def _resume(folder: Path, game: str) -> float:
    async with Server(folder=folder) as server:
        began = time.perf_counter()
        await _sit(server, await server.resume(game))
        return time.perf_counter() - began


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name}: {value:.4g}")
