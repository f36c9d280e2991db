"""A dialog that is open while the connection drops and comes back."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import pipe
from tests.tui.dialogs.helpers import MIDGAME, make_moves
from tests.tui.harness import OPEN, open_table, watching


class BreakableLink:
    """A guest's way to the server, which can be cut and restored."""

    def __init__(self, server, invite, tasks):
        self.server, self.invite, self.tasks = server, invite, tasks
        self.up = asyncio.Event()
        self.up.set()

    async def dial(self, code):
        await self.up.wait()
        near, self.far = pipe()
        identity = self.server.admit(code or self.invite, "127.0.0.1")
        self.tasks.create_task(self.server.serve(identity, self.far))
        return near

    async def cut(self, person):
        self.up.clear()
        self.far.close()
        await person.until(lambda: not person.client.connected)

    async def restore(self, person):
        self.up.set()
        await person.until(lambda: person.client.connected)
        await person.settle()


@pytest.fixture(autouse=True)
def redial_at_once(monkeypatch):
    monkeypatch.setattr("passgo.net.client.rejoin.REDIAL_SECONDS", (0,))


@asynccontextmanager
async def guest_on_a_breakable_link():
    setup = {"Ann": MIDGAME["Ann"], "Bot1": MIDGAME["Bo"]}
    async with open_table("Ann", OPEN, setup=setup) as ann, asyncio.TaskGroup() as tasks:
        line = BreakableLink(ann.server, ann.client.table.invite, tasks)
        async with await Client.connect(line.dial, redial=True) as client:
            await client.request(wire.Sit("Bo"))
            await client.until(lambda: client.table.stage == "playing")
            async with watching(ann.server, client) as bo:
                yield ann.client, bo, line


async def test_a_draft_outlasts_a_dropped_link_and_can_then_be_sent():
    async with guest_on_a_breakable_link() as (ann, bo, line):
        await bo.press("t", "down", "space", "left", "7", "5")
        await line.cut(bo)
        await bo.sees("The connection is down")
        await line.restore(bo)
        assert "The connection is down" not in bo.text()
        await bo.press("s")
        await ann.until(lambda: ann.view.offers)
        assert (ann.view.offers[0].give.cash, ann.view.offers[0].take.deeds) == (75, (21,))


async def test_a_plan_outlasts_a_dropped_link_and_the_table_still_waits_for_it():
    async with guest_on_a_breakable_link() as (ann, bo, line):
        await bo.press("m", "+")
        await line.cut(bo)
        await ann.until(lambda: not ann.table.holding)
        await line.restore(bo)
        await ann.until(lambda: ann.table.holding == (1,))
        await bo.press("y")
        assert sum(bo.view.buildings[at] for at in (16, 18, 19)) == 10


@pytest.mark.parametrize(
    ("answer", "words"), [("accept Bo", "It's a deal."), ("reject Bo", "Ann turned down Bo's")]
)
async def test_an_answer_given_while_the_link_was_down_is_shown(answer, words):
    async with guest_on_a_breakable_link() as (ann, bo, line):
        await bo.press("t", "down", "space", "left", "7", "5", "s")
        await line.cut(bo)
        await make_moves(ann, 0, answer)
        await line.restore(bo)
        bo.find(words)


async def test_the_remark_that_the_connection_was_lost_goes_once_it_is_back():
    async with guest_on_a_breakable_link() as (_, bo, line):
        await line.cut(bo)
        bo.table.attempt(bo.client.hint(1))
        await bo.until(lambda: bo.table.state.remark)
        await line.restore(bo)
        assert not bo.table.state.remark
        assert "connect" not in bo.text().lower().partition("log")[0]
