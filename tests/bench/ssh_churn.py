"""What is left of 200 guests who each saw the board: half quit, and half had `ssh` killed.

python -m tests.bench.ssh_churn
"""

import asyncio

from tests.bench.crowd import Guest, lobby, report


async def run() -> dict[str, float]:
    figures = {}
    async with lobby() as server:
        table = await server.table()
        descriptors = server.process.num_fds()
        for visit in range(1, 201):
            guest = Guest(server.ssh_user, table.line)
            await guest.sees_the_board()
            if visit % 2:
                await guest.ssh.type("\x03\x03")
                await guest.ssh.exits()
            guest.ssh.kill()
            if visit in (1, 50, 100, 150, 200):
                await table.is_still_for(1)
                figures[f"memory after visit {visit} (MB)"] = server.megabytes()
        figures["descriptors left open"] = server.process.num_fds() - descriptors
    return figures


def measure() -> dict[str, float]:
    return asyncio.run(run())


if __name__ == "__main__":
    report(measure())
