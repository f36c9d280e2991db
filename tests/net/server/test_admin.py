"""The operator's commands."""

import asyncio

import pytest

from passgo.config import data_folder
from passgo.engine.errors import BadInput, PassgoError, Refused
from passgo.net.saves.catalog import games_folder, list_games
from tests.net.harness import LOBBY, play, setup_of
from tests.net.lobby_harness import DAY, HOME

KEY = "SHA256:" + "k" * 43


async def test_the_operator_sees_who_is_here_and_what_state_each_game_is_in(lobby):
    expired = await lobby.idle_game()
    await asyncio.sleep(31 * DAY)
    idle, closed = await lobby.idle_game(), await lobby.idle_game()
    await lobby.command("close", closed.id)
    await lobby.server.open(setup_of("here here"))  # the owner's own
    game = (ann := await lobby.host(key=KEY)).table.id
    await lobby.guest(ann.table.invite)
    await lobby.guest(LOBBY)
    status = await lobby.command("status")
    assert [(guest.activity, guest.game, guest.name, guest.key) for guest in status.guests] == [
        ("playing", game, "Ann", KEY),
        ("watching", game, "Guest 2", ""),
        ("in the lobby", "", "", ""),
    ]
    assert (status.tables, status.games) == (1, 4)
    listed = [(game.id, access) for game, access in (await lobby.command("games")).games]
    assert listed == [
        (game, "in play"),
        (closed.id, "closed"),
        (idle.id, "idle"),
        (expired.id, "expired"),
    ]


async def test_a_closed_game_stays_closed_and_whole_until_it_is_reopened(lobby):
    await play(ann := await lobby.host("here here", key=KEY), "Ann roll")
    await lobby.command("close", ann.table.id)
    await ann.wait_closed()
    assert "operator has closed" in ann.close_reason
    await lobby.restart()
    with pytest.raises(Refused, match="operator has closed"):
        await lobby.guest(ann.table.code)
    assert (await lobby.guest(LOBBY, KEY)).lobby.tables == ()
    await asyncio.sleep(40 * DAY)
    await lobby.command("reopen", ann.table.id.upper())
    assert (await lobby.guest(ann.table.code)).view == ann.view


async def test_a_deleted_game_leaves_no_file_and_its_players_are_told(lobby):
    ann = await lobby.host()
    await lobby.command("delete", ann.table.id)
    assert list(games_folder().rglob(f"{ann.table.id}*")) == []
    with pytest.raises(Refused, match="operator has deleted"):
        await lobby.guest(ann.table.invite)


async def test_only_a_lobbys_game_named_in_full_can_be_closed_or_deleted(lobby):
    own, served = await lobby.server.open(setup_of("here here")), await lobby.idle_game()
    await lobby.restart()
    for verb in ("close", "delete"):
        for game in (own, served.id[:5], "", "*", "../bans"):
            with pytest.raises(BadInput, match="The lobby has no game"):
                await lobby.command(verb, game)
    assert len(list_games()) == 2


@pytest.mark.parametrize(
    ("ban", "address"),
    [(KEY, HOME), (HOME, HOME), ("192.0.2.0/24", f"::ffff:{HOME}"), ("2001:db8::1", "2001:db8::2")],
)
async def test_a_ban_applies_at_once_and_lasts_until_it_is_lifted(lobby, ban, address):
    pest = await lobby.host(key=KEY, address=address)
    other = await lobby.guest(pest.table.invite, address="198.51.100.7")
    assert "1 connection closed" in await lobby.command("ban", ban)
    await pest.wait_closed()
    assert other.connected
    await lobby.restart()
    with pytest.raises(Refused, match="shut you out"):
        await lobby.guest(pest.table.code, KEY, address)
    await lobby.command("unban", ban)
    assert (await lobby.guest(LOBBY, KEY, address)).seats == (0,)


async def test_only_a_key_or_an_address_can_be_banned(lobby):
    for text in ("", "Ann", "relay.example", "SHA256:short", "192.0.2.1:22"):
        with pytest.raises(BadInput, match="neither a key nor an address"):
            await lobby.command("ban", text)
    with pytest.raises(BadInput, match="is not banned"):
        await lobby.command("unban", HOME)


async def test_the_ban_list_can_be_edited_by_hand_and_keeps_its_comments(lobby, caplog):
    path = data_folder() / "bans.txt"
    path.write_text(f"# spam\r\n{HOME}  # in May\r\nnonsense\r\n", encoding="utf-16")
    with pytest.raises(PassgoError, match="shut you out"):
        await lobby.guest()
    assert '"nonsense" is neither' in caplog.text
    await lobby.command("ban", KEY)
    assert path.read_text().splitlines() == ["# spam", f"{HOME}  # in May", "nonsense", KEY]
