"""Games that nobody is at: they live on disk, come back when asked for, and may be finished."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from passgo.engine.errors import PassgoError, Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games, path_of
from passgo.net.saves.verify import verify
from passgo.net.server.lobby import IDLE_GAMES_LISTED
from tests.net.harness import LOBBY, play, said, settle
from tests.net.lobby_harness import DAY, HOUR, MINUTE, in_memory, leave
from tests.net.saves.test_saves import full_disk

SHORT = {"rounds": 3}


@pytest.mark.parametrize("restart", [False, True])
async def test_an_idle_game_is_on_disk_alone_and_every_way_in_opens_it(lobby, restart):
    ann = await lobby.host("here open", key="Ann's key")
    bo = await lobby.guest(first_invite := ann.table.invite, "Bo's key")
    await bo.request(wire.Sit("Bo"))
    await ann.request(wire.NewInvite())
    await play(ann, "Ann roll")
    await leave(ann, bo)
    for word, key, seats in (
        (ann.table.code.upper().replace("-", " "), "", (0,)),
        (LOBBY, "Ann's key", (0,)),
        (first_invite, "Bo's key", (1,)),
        (ann.table.invite, "", ()),
    ):
        await (lobby.restart() if restart else asyncio.sleep(MINUTE))
        assert in_memory() == set()
        with pytest.raises(Refused, match="not right"):
            await lobby.guest(first_invite, "a stranger's key")
        back = await lobby.guest(word, key)
        assert (back.seats, back.view) == (seats, ann.view)
        await leave(back)


async def test_a_word_changed_since_a_game_left_the_disk_no_longer_works(lobby):
    table = await lobby.idle_game()
    await (await lobby.guest(table.code)).request(wire.NewInvite())
    with pytest.raises(Refused, match="not right"):
        await lobby.guest(table.invite)


async def test_people_who_come_at_once_or_as_it_closes_share_one_table(lobby):
    table = await lobby.idle_game("here here")
    for wait in (MINUTE, 29.9999, 30, 30.000001):
        ann, watcher = await asyncio.gather(lobby.guest(table.code), lobby.guest(table.invite))
        await ann.say(f"After {wait}")
        await settle(watcher)
        assert f"After {wait}" in said(watcher)
        await leave(ann, watcher)
        await asyncio.sleep(wait)


async def test_the_lobby_lists_the_latest_idle_games_and_ones_own(lobby):
    own = await lobby.idle_game(key="Ann's key")
    others = [await lobby.idle_game("here open") for _ in range(IDLE_GAMES_LISTED + 1)]
    ann = await lobby.guest(LOBBY, "Ann's key")
    await ann.request(wire.Leave())
    await asyncio.sleep(MINUTE)
    listed = {table.id: table.yours for table in ann.lobby.tables}
    assert listed == {own.id: True} | {table.id: False for table in others[2:]}
    await ann.request(wire.Enter(others[2].id))
    assert ann.table.seats[0].presence == "away"


async def test_someone_removed_is_still_kept_out_after_a_restart(lobby):
    ann = await lobby.host("here open")
    await settle(ann, await lobby.guest(ann.table.invite, "a key"))
    await ann.request(wire.Remove(spectator=ann.table.spectators[0]))
    await lobby.restart()
    with pytest.raises(Refused, match="removed you"):
        await (await lobby.guest(LOBBY, "a key")).request(wire.Enter(ann.table.id))


async def test_words_lead_to_the_rematch_and_never_back_to_the_game_before(lobby):
    ann = await lobby.host(key="Ann's key", rules=SHORT)
    first = ann.table
    await play(ann, "Ann resign")
    await ann.request(wire.Rematch())
    await ann.request(wire.NewInvite())
    await asyncio.sleep(MINUTE)
    for _ in range(2):  # with the rematch in memory, and then finished and on disk
        with pytest.raises(Refused, match="not right"):
            await lobby.guest(first.invite)
        back = await lobby.guest(first.code)
        assert back.table.id == ann.table.id != first.id
        if not back.view.over:
            await play(back, "Ann resign")
        await lobby.restart()
    ann_again = await lobby.guest(LOBBY, "Ann's key")
    assert [table.id for table in ann_again.lobby.tables] == [ann.table.id]


async def test_games_that_everyone_has_resigned_from_are_finished_by_their_bots(lobby):
    await lobby.restart(tables=1, tables_each=1)
    for _ in range(3):
        ann = await lobby.host("here normal easy", key="Ann's key", rules=SHORT, pace="normal")
        await ann.play(0, ann.ruleset.parse(ann.view, 0, "resign"))
        await leave(ann)
    await asyncio.sleep(0.1)  # slowly, which leaves the processor to those who are playing
    assert {game.stage for game in list_games()} == {"playing"}
    await asyncio.sleep(MINUTE)
    assert [(game.stage, game.in_use) for game in list_games()] == [("over", False)] * 3
    assert verify(ann.table.id).faults == []
    assert (await lobby.guest(ann.table.code)).view.winners


async def test_a_game_left_to_its_bots_is_finished_after_a_restart_but_a_persons_waits(lobby):
    given_up = await lobby.host("here normal easy", rules=SHORT, pace="normal")
    await given_up.request(wire.Fill(0, "easy"))
    await given_up.request(wire.Pause(True))
    waiting = await lobby.host("here normal", rules=SHORT)
    await lobby.restart()
    await asyncio.sleep(DAY)
    states = {game.id: (game.stage, game.round) for game in list_games()}
    assert states == {given_up.table.id: ("over", 3), waiting.table.id: ("playing", 1)}


async def test_games_come_back_once_a_disk_that_was_full_at_the_start_has_room(lobby):
    table = await lobby.idle_game("here here")
    given_up = await lobby.host("normal normal", rules=SHORT, pace="normal")
    await lobby.stop()
    with full_disk():
        assert await lobby.restart() == []
        with pytest.raises(PassgoError, match="disk is full"):
            await lobby.guest(table.code)
        await asyncio.sleep(MINUTE)
    await play(await lobby.guest(table.code), "Ann roll")
    await asyncio.sleep(HOUR)
    assert {game.id: game.stage for game in list_games()}[given_up.table.id] == "over"


async def test_a_damaged_save_is_named_in_the_log_and_its_players_are_told(lobby):
    table = await lobby.idle_game(key="Ann's key")
    path_of(table.id).write_text("my shopping list\n" * 500)
    (fault,) = await lobby.restart()
    assert table.id in fault
    with pytest.raises(Refused, match=r"^Part of this game's save is damaged\.$"):
        await lobby.guest(table.code)
    assert not (await lobby.guest(LOBBY, "Ann's key")).at_table


async def test_the_last_move_is_made_and_answered_so_though_no_proof_can_be_given(lobby):
    ann = await lobby.host("here here")
    await play(ann, "Ann roll")
    await ann.request(wire.AskProof())
    with closing(sqlite3.connect(path_of(ann.table.id))) as db, db:
        db.execute("UPDATE updates SET data = 7 WHERE number = 1")
    await play(ann, "Bo resign")
    assert (ann.table.stage, ann.proof) == ("over", None)
    assert "dice cannot be checked" in said(ann)
