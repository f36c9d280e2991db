"""The temperaments and comments of a table's bots."""

import pytest

from passgo.ai import registry
from passgo.net.protocol.messages import Undo
from passgo.net.server.table import bot_runner
from tests.net.harness import plainest_move, play


async def finish(ann):
    while not ann.view.over:
        await ann.play(0, plainest_move(ann, 0))
        await ann.settled()
    return [line for line in ann.lines if line.comment]


async def test_each_bot_at_a_table_bargains_in_a_manner_of_its_own(harness, monkeypatch):
    styles = []

    def make_bot(*arguments, **options):
        bot = registry.make_bot(*arguments, **options)
        styles.append(bot.style)
        return bot

    monkeypatch.setattr(bot_runner, "make_bot", make_bot)
    await harness.host("here normal normal normal", edition="island")
    assert len(set(styles)) == 3


async def test_a_comment_is_chat_that_a_latecomer_is_not_sent(harness):
    ann = await harness.host("here normal", edition="island", rules={"rounds": 2})
    assert [(line.kind, line.name) for line in await finish(ann)] == [("chat", "Bo")]
    assert not (await harness.guest(ann.table.invite)).lines


async def test_a_player_who_has_turned_comments_off_gets_none(harness):
    ann = await harness.host("here normal", edition="island", rules={"rounds": 2})
    ann.wants_comments = False
    assert await finish(ann) == []


@pytest.mark.parametrize("undone", [False, True])
async def test_no_bot_comments_on_what_has_been_taken_back(harness, undone):
    scenario = {"dice": [1, 2], "moves": ["Ann roll"], "setup": {"Ann": {"deeds": [1]}}}
    ann = await harness.host("here normal", scenario=scenario)
    await play(ann, "Ann buy")
    if undone:
        await ann.request(Undo())
    await play(ann, "Ann mortgage 1")
    assert any(line.comment for line in ann.lines) != undone
