"""A guided game's table: a real one, on a server of its own in a temporary folder."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import Link, pipe
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.first_game.guide import PARTNER, GuidedClient
from passgo.tui.first_game.script import read_script, start_of


@asynccontextmanager
async def first_game(ruleset_name: str, name: str) -> AsyncIterator[GuidedClient]:
    """The partner is the table's host, so the learner has none of a host's controls."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="passgo-first-game-")))
        server = await stack.enter_async_context(Server(folder=folder / "games"))
        setup = wire.Setup(seats=(wire.SeatSetup("open"), wire.SeatSetup("here")))
        game = await server.open(setup, scenario=start_of(ruleset_name))
        partner = await server.connect(Identity(table=game, owner=True))
        await stack.enter_async_context(partner)
        tasks: list[asyncio.Task[None]] = []
        stack.push_async_callback(_cancel, tasks)

        async def dial(code: str) -> Link:
            near, far = pipe()
            tasks.append(asyncio.create_task(server.serve(Identity(table=game), far)))
            return near

        learner = await GuidedClient.connect(dial)
        stack.push_async_callback(learner.close)
        learner.script = read_script(ruleset_name)
        is_taken = folded(name) == folded(partner.table.seats[PARTNER].name)
        await learner.request(wire.Sit("Player" if is_taken else name))
        await learner.until(lambda: learner.table.stage == "playing")
        tasks.append(asyncio.create_task(learner.play_partner(partner)))
        yield learner


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
