"""Who gets a table or a connection when there are not enough for all."""

import asyncio

import pytest

from passgo.engine.errors import PassgoError, Refused
from passgo.net.protocol import messages as wire
from tests.net.harness import LOBBY, play
from tests.net.lobby_harness import MINUTE, in_memory, leave

OTHER = "198.51.100.7"


async def test_idle_games_keep_nobody_out_but_those_in_play_do(lobby):
    await lobby.restart(tables=2, tables_each=1)
    hosts = []
    for _ in range(5):
        hosts.append(await lobby.host())
        await leave(hosts[-1])
        await asyncio.sleep(1)
        assert len(in_memory()) <= 2
    await lobby.host(key="one")
    await lobby.host(key="two")
    for refused in (lobby.host(key="three"), lobby.guest(hosts[0].table.code)):
        with pytest.raises(PassgoError, match="limit is 2 tables"):
            await refused


async def test_a_table_with_only_spectators_gives_way_to_a_player_but_not_to_a_spectator(lobby):
    watched, wanted = await lobby.idle_game(), await lobby.idle_game()
    await lobby.restart(tables=1)
    spectator = await lobby.guest(watched.invite)
    with pytest.raises(PassgoError, match=r"limit is 1 table\."):
        await lobby.guest(wanted.invite)
    assert (await lobby.guest(wanted.code)).seats == (0,)
    await spectator.wait_closed()
    assert "make room for people who play" in spectator.close_reason


@pytest.mark.parametrize("addresses", [["192.0.2.1"] * 3, [f"2001:db8::{n}" for n in "123"]])
async def test_fresh_keys_from_one_address_cannot_take_a_public_servers_tables(lobby, addresses):
    await lobby.restart(public=True, tables=3, tables_each=2)
    idle = await lobby.idle_game(key="an old key", address=addresses[0])
    for number in range(2):
        await lobby.host(key=f"key {number}", address=addresses[number])
    for refused in (
        lobby.host(key="a fresh key", address=addresses[2]),
        lobby.guest(idle.code, address=addresses[2]),
    ):
        with pytest.raises(PassgoError, match="2 open tables each"):
            await refused
    await lobby.host(address=OTHER)


async def test_a_relays_address_is_nobodys(lobby):
    await lobby.restart(public=True, tables_each=1, games_each=1)
    for key in ("", "", "one", "two"):
        assert (await lobby.host(key=key, address="relay.example")).at_table


async def test_the_games_kept_for_one_address_are_capped_with_rematches_among_them(lobby):
    await lobby.restart(games_each=3)
    first = await lobby.idle_game(key="one")
    await play(ann := await lobby.host(key="two"), "Ann resign")
    await ann.request(wire.Rematch())
    await play(ann, "Ann resign")
    for refused in (ann.request(wire.Rematch()), lobby.host(key="three")):
        with pytest.raises(Refused, match="at most 3 games"):
            await refused
    await lobby.host(address=OTHER)
    await lobby.command("delete", first.id)
    await ann.request(wire.Rematch())
    assert ann.table.stage == "playing"


@pytest.mark.parametrize("idle", [False, True])
async def test_a_player_displaces_the_latest_spectator_and_never_the_other_way(lobby, idle):
    await lobby.restart(connections=3)
    await leave(ann := await lobby.host(key="Ann's key"))
    await asyncio.sleep(MINUTE * idle)
    show = await lobby.host()
    spectators = [await lobby.guest(show.table.invite, address=f"203.0.113.{n}") for n in (1, 2)]
    with pytest.raises(PassgoError, match="limit is 3 connections"):
        await lobby.guest(show.table.invite, address=OTHER)
    assert (await lobby.guest(LOBBY, "Ann's key")).table.id == ann.table.id
    await spectators[1].wait_closed()
    assert "came to play" in spectators[1].close_reason
    assert spectators[0].connected


async def test_someone_invited_to_an_open_seat_comes_before_those_in_the_lobby(lobby):
    await lobby.restart(connections=2)
    ann, idler = await lobby.host("here open"), await lobby.guest(address=OTHER)
    await (await lobby.guest(ann.table.invite, address="203.0.113.1")).request(wire.Sit("Bo"))
    await idler.wait_closed()


async def test_on_a_server_full_of_players_one_can_still_replace_their_own_connection(lobby):
    await lobby.restart(connections=2)
    ann, bo = await lobby.host(), await lobby.host()
    assert (await lobby.guest(ann.table.code)).seats == (0,)
    with pytest.raises(PassgoError, match="limit is 2 connections"):
        await lobby.guest(address=OTHER)
    assert (ann.connected, bo.connected) == (False, True)


async def test_one_address_cannot_take_every_connection(lobby):
    await lobby.restart(public=True, connections=6)
    crowd = [await lobby.guest(key=f"key {number}") for number in range(6)]
    others = [await lobby.guest(address=f"203.0.113.{number}") for number in range(4)]
    with pytest.raises(PassgoError, match="limit is 6 connections"):
        await lobby.guest(key="a fresh key")
    assert [client.connected for client in crowd + others] == [True] * 2 + [False] * 4 + [True] * 4
