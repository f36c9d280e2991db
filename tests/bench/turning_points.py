"""What a long game's turning points cost, and the longest that they hold up the event loop."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from passgo.net.client.replay import fetch_review
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from tests.tui.dialogs.helpers import play_out

ROUNDS = 300
SEATS = (SeatSetup("here"), *[SeatSetup("bot", level="baseline")] * 3)


async def main():
    with TemporaryDirectory() as folder:
        async with Server(folder=Path(folder) / "games") as server:
            rules = {"rounds": ROUNDS, "starting_cash": 10**6}  # so that nobody goes bankrupt
            game = await server.open(Setup(seats=SEATS, rules=rules, pace="instant"), seed=1)
            async with await server.connect(Identity(table=game, owner=True)) as client:
                await play_out(client)
                began, longest = time.process_time(), 0.0
                review = asyncio.create_task(fetch_review(client))
                while not review.done():
                    before = time.thread_time()
                    await asyncio.sleep(0.001)
                    longest = max(longest, time.thread_time() - before)
                spent = time.process_time() - began
    print(f"{len(review.result().replay.frames):,} updates: {spent:.2f} CPU seconds")
    print(f"longest use of the event loop: {1000 * longest:.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
