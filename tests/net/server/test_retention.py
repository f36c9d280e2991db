"""How long a lobby's games can be entered, and what becomes of them then."""

import asyncio

import pytest

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from tests.net.harness import LOBBY, play, setup_of
from tests.net.lobby_harness import DAY, leave


async def test_by_default_an_invite_works_next_weekend_and_a_result_is_there_next_day(lobby):
    tonight = await lobby.idle_game("here open")
    await play(ann := await lobby.host(), "Ann resign")
    await leave(ann)
    await asyncio.sleep(DAY)
    assert (await lobby.guest(ann.table.invite)).view.winners == (1,)
    await asyncio.sleep(12 * DAY)
    bo = await lobby.guest(tonight.invite)
    await bo.request(wire.Sit("Bo"))
    assert bo.table.stage == "playing"


async def test_a_game_expires_by_its_saved_time_and_whoever_comes_is_told(lobby):
    table = await lobby.idle_game(key="Ann's key")
    for _ in range(4):
        await asyncio.sleep(7 * DAY)
        await lobby.restart()
        await leave(await lobby.guest(table.invite))  # a spectator does not keep it
    await asyncio.sleep(3 * DAY)
    for word in (table.invite, table.code):
        with pytest.raises(Refused, match=r"has expired: .* for 30 days"):
            await lobby.guest(word)
    ann = await lobby.guest(LOBBY, "Ann's key")
    assert ann.lobby.tables == ()
    with pytest.raises(Refused, match="has expired"):
        await ann.request(wire.Enter(table.id))


async def test_a_players_visit_keeps_a_game_though_they_make_no_move(lobby):
    table = await lobby.idle_game("here open")
    for _ in range(3):
        await asyncio.sleep(29 * DAY)
        assert (await lobby.guest(table.code)).seats == (0,)
        await lobby.restart()


async def test_expiry_deletes_nothing_so_a_longer_period_brings_a_game_back(lobby):
    table = await lobby.idle_game("here open")
    await asyncio.sleep(40 * DAY)
    await lobby.restart(days=60)
    assert (await lobby.guest(table.code)).seats == (0,)


async def test_if_asked_a_server_deletes_its_expired_games_and_no_others(lobby):
    await lobby.restart(days=2, delete=True)
    own = await lobby.server.open(setup_of("here here"))
    expired = await lobby.idle_game()
    await lobby.restart(days=2, delete=True)
    staying = await lobby.host()
    await asyncio.sleep(3 * DAY)
    recent = await lobby.idle_game()
    await asyncio.sleep(DAY)
    assert {game.id for game in list_games()} == {own, staying.table.id, recent.id}
    await lobby.restart(days=2, delete=True)
    with pytest.raises(Refused, match="has expired and has been deleted"):
        await lobby.guest(expired.code)
    await asyncio.sleep(370 * DAY)
    with pytest.raises(Refused, match="not right"):
        await lobby.guest(expired.code)
