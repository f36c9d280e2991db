"""What bots observe at a table."""

import pytest

from passgo.ai import registry
from passgo.engine.events import GameEnded
from passgo.engine.island.events import Gathered
from passgo.engine.island.secrets import censor
from passgo.net.server.table import bot_runner
from tests.ai.test_custom import Recorder
from tests.net.harness import plainest_move


@pytest.fixture
def recorders(monkeypatch):
    made = []

    def make_bot(level, ruleset, seat, seed, **_):
        if level != "hard":
            return registry.make_bot(level, ruleset, seat, seed)
        made.append(Recorder(seat, seed))
        return made[-1]

    monkeypatch.setattr(bot_runner, "make_bot", make_bot)
    return made


async def play_to(ann, last_round):
    while not ann.view.over and ann.view.round < last_round:
        await ann.play(0, plainest_move(ann, 0))
        await ann.settled()


async def test_a_bot_observes_the_whole_game_once_in_order_and_no_secret(harness, recorders):
    ann = await harness.host("here hard", edition="island", rules={"rounds": 6})
    await play_to(ann, 3)
    game = ann.table.id
    await harness.restart()
    ann = await harness.owner(await harness.server.resume(game))
    await play_to(ann, 10)
    seen = recorders[-1].events
    assert len(recorders) == 2
    assert isinstance(seen[-1], GameEnded)
    assert [censor(event, ()) for event in seen] == [censor(event, ()) for event in ann.log]
    chips = [(e.seat, chip.value) for e in seen if isinstance(e, Gathered) for chip in e.chips]
    assert {(seat, value > 0) for seat, value in chips} == {(0, False), (1, True)}
