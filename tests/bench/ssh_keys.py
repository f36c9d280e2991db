"""Key to paint, and bytes for a turn, over the real `ssh` at normal pace.

python -m tests.bench.ssh_keys

Tables of four play at once. Each waits for its animation to end, and its player then takes 0.4 to
0.7 seconds to press a key. A sample is one move for one of the four: from the key to the first
frame that they receive once the table has made the move.
"""

import asyncio
import random
import statistics
import time

from passgo.net.client.events import Played
from tests.bench.crowd import Table, lobby, percentile, report

MOVES = 36  # at each table: about three rounds, in which nobody runs short of cash
SAME_INSTANT = 0.01  # news of the move is decrypted here, so it may be noticed after its frame


async def press(table: Table, seconds_to_think: float) -> list[float]:
    """Make one move, and give its four delays in milliseconds."""
    news = table.watcher.events()
    guest, key = table.next_key()
    pressed = time.perf_counter()
    await guest.ssh.type(key)
    async with asyncio.timeout(30):
        while not isinstance(await anext(news), Played):
            pass
    made = max(pressed, time.perf_counter() - SAME_INSTANT)
    await table.is_still_for(seconds_to_think)
    painted = (next((at for at in g.frames if at >= made), made) for g in table.guests)
    return [1000 * (at - pressed) for at in painted]


async def play(table: Table, seed: int, moves: int) -> list[float]:
    thinking = random.Random(seed)
    await table.is_still_for(thinking.uniform(1, 3))
    return [ms for _ in range(moves) for ms in await press(table, thinking.uniform(0.4, 0.7))]


async def key_to_paint(players: int) -> dict[str, float]:
    async with lobby() as server:
        tables = [await server.table() for _ in range(players // 4)]
        cpu, began = server.cpu_seconds(), time.perf_counter()
        played = await asyncio.gather(*(play(table, n, MOVES) for n, table in enumerate(tables)))
        load = (server.cpu_seconds() - cpu) / (time.perf_counter() - began)
    delays = [ms for samples in played for ms in samples]
    return {
        f"key to paint, {players} players, median (ms)": percentile(delays, 50),
        f"key to paint, {players} players, 99th percentile (ms)": percentile(delays, 99),
        f"server's load, {players} players (% of a core)": 100 * load,
    }


async def bytes_for_a_turn() -> dict[str, float]:
    """In true colour, which takes the most. A turn includes its doubles and its purchases."""
    async with lobby() as server:
        table = await server.table(term="xterm-direct")
        await table.is_still_for(2)
        turns: list[int] = []
        for _ in range(8):
            seat, before = table.watcher.view.turn, [len(g.ssh.output) for g in table.guests]
            while table.watcher.view.turn == seat:
                await press(table, 1.2)
            turns += [len(g.ssh.output) - had for g, had in zip(table.guests, before, strict=True)]
    return {
        "bytes to a guest for a turn, mean (kB)": statistics.mean(turns) / 1000,
        "bytes to a guest for a turn, most (kB)": max(turns) / 1000,
    }


def measure() -> dict[str, float]:
    return {
        **asyncio.run(key_to_paint(8)),
        **asyncio.run(key_to_paint(32)),
        **asyncio.run(bytes_for_a_turn()),
    }


if __name__ == "__main__":
    report(measure())
