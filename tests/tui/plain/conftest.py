import json
from contextlib import AsyncExitStack

import pytest

from passgo.net.protocol.messages import Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from tests.tui.plain.user import PlainUser


@pytest.fixture
async def server():
    async with Server() as server:
        yield server


@pytest.fixture
async def connect(server):
    async with AsyncExitStack() as stack:

        async def connect(identity):
            user = PlainUser(await stack.enter_async_context(await server.connect(identity)))
            stack.callback(user.task.cancel)
            await user.types()
            return user

        yield connect


@pytest.fixture
def host(server, connect, tmp_path):
    async def host(*seats, pace="instant", **scenario):
        path = tmp_path / "start.json"
        path.write_text(json.dumps({"players": ["Ann", "Bo", "Cy"][: len(seats)], **scenario}))
        game = await server.open(Setup(seats=seats, pace=pace), seed=1, scenario=path)
        return await connect(Identity(table=game, owner=True))

    return host


@pytest.fixture
def guest_of(server, connect):
    return lambda host: connect(server.admit(host.client.table.invite, "127.0.0.1"))
