"""Fifty tables of four protocol clients over SSH, a move a second at each, with saves on.

python -m tests.bench.many_tables

The server is `passgo serve`, in a process of its own. A move's time runs from just before it is
sent until the last of its table's four clients has the update.
"""

import asyncio
import os
import random
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from passgo.net.client.client import Client
from passgo.net.client.events import Played
from passgo.net.protocol import messages as wire
from passgo.net.ssh.join import join
from tests.net.harness import NAMES, setup_of
from tests.net.killing import PASSGO

TABLES = 50
SECONDS = 40


def measure() -> dict[str, float]:
    with TemporaryDirectory() as home:
        scratch = {"HOME": home, "PASSGO_HOME": home, "SSH_AUTH_SOCK": ""}
        with patch.dict(os.environ, scratch):
            return asyncio.run(_measure(Path(home)))


async def _measure(home: Path) -> dict[str, float]:
    (settings := home / "bench.toml").write_text(f"[limits]\ntables_each = {TABLES}\n")
    options = ("--public", "--bind", "127.0.0.1", "--port", "0", "--config", str(settings))
    with (home / "log").open("w") as log:
        server = await asyncio.create_subprocess_exec(
            *PASSGO, "serve", *options, stdout=asyncio.subprocess.PIPE, stderr=log
        )
    try:
        async with AsyncExitStack() as stack:
            port = await _port(server)
            tables = [await _seat_four(port, number, stack) for number in range(TABLES)]
            process = psutil.Process(server.pid)
            before, began = sum(process.cpu_times()[:2]), time.perf_counter()
            each = await asyncio.gather(*(_play(clients, n) for n, clients in enumerate(tables)))
            cpu, wall = sum(process.cpu_times()[:2]) - before, time.perf_counter() - began
            memory = process.memory_info().rss
    finally:
        server.terminate()
        await server.wait()
    times = [1000 * seconds for table in each for seconds in table]
    return {
        "moves": len(times),
        "move_to_update_median_ms": median(times),
        "move_to_update_p99_ms": quantiles(times, n=100)[98],
        "server_cpu_ms_a_move": 1000 * cpu / len(times),
        "server_cpu_percent": 100 * cpu / wall,
        "server_memory_mb": memory / 1e6,
    }


async def _port(server: asyncio.subprocess.Process) -> str:
    async for line in server.stdout:
        if found := re.search(r"-p (\d+)", line.decode()):
            return found[1]
    raise RuntimeError("The server ended without showing an ssh line.")


async def _seat_four(port: str, number: int, stack: AsyncExitStack) -> list[Client]:
    async def trust(question: str) -> bool:
        return True

    async def connect(word: str) -> Client:
        return await stack.enter_async_context(await join(f"{word}@127.0.0.1:{port}", trust))

    clients = [host := await connect("play")]
    edition = "island" if number % 5 == 4 else "us"
    await host.request(wire.Open(setup_of("here open open open", edition=edition)))
    for name in NAMES[1:4]:
        clients.append(await connect(host.table.invite))
        await clients[-1].request(wire.Sit(name))
    return clients


async def _play(clients: list[Client], seed: int) -> list[float]:
    rng, times, arrivals = random.Random(seed), [], asyncio.Queue()
    for client in clients:
        client.listen(
            lambda news: (
                isinstance(news, Played) and arrivals.put_nowait((news, time.perf_counter()))
            )
        )
    start = time.perf_counter() + 1 + rng.random()
    for tick in range(SECONDS):
        await asyncio.sleep(start + tick - time.perf_counter())
        while not arrivals.empty():  # passes that the table made by itself
            arrivals.get_nowait()
        mover = clients[seat := clients[0].view.owing[0]]
        legal = mover.ruleset.legal_moves(mover.view, seat)
        move = rng.choice([m for m in legal if mover.ruleset.decides(m)])
        sent = time.perf_counter()
        await mover.play(seat, move)
        times.append(await _seen_by_all(arrivals, len(clients)) - sent)
    return times


async def _seen_by_all(arrivals: asyncio.Queue, clients: int) -> float:
    first, at = await arrivals.get()
    for _ in range(clients - 1):
        news, at = await arrivals.get()
        while news.number != first.number:
            news, at = await arrivals.get()
    return at


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name}: {value:.4g}")
