"""What a guest costs: connect to first paint, memory, and the processor while 32 sit idle.

python -m tests.bench.ssh_guests

First paint runs from starting `ssh` to the board of a game in progress, which is the heaviest first
screen. Memory is the growth of the server's resident set from 4 guests to 32, tables included.
"""

import asyncio
import statistics

from tests.bench.crowd import Guest, lobby, report
from tests.bench.ssh_keys import play

IDLE_SECONDS = 20


async def run() -> dict[str, float]:
    async with lobby() as server:
        first = await server.table()
        waits = []
        for _ in range(15):
            await first.is_still_for(0.3)
            guest = Guest(server.ssh_user, first.line)
            waits.append(await guest.sees_the_board())
            guest.ssh.kill()
    async with lobby() as server:
        await play(await server.table(), 0, moves=8)
        with_four = server.megabytes()
        tables = [await server.table() for _ in range(7)]
        await asyncio.gather(*(play(table, n, moves=8) for n, table in enumerate(tables)))
        await asyncio.sleep(5)
        cpu = server.cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        return {
            "connect to first paint, median (ms)": 1000 * statistics.median(waits),
            "memory for a guest (MB)": (server.megabytes() - with_four) / 28,
            "32 idle guests (% of a core)": 100 * (server.cpu_seconds() - cpu) / IDLE_SECONDS,
        }


def measure() -> dict[str, float]:
    return asyncio.run(run())


if __name__ == "__main__":
    report(measure())
