import pytest

from passgo.config import SHIPPED
from passgo.engine.editions import editions_folder
from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from tests.net.harness import LOBBY, play, setup_of

IN_ORDER = {"first_player": "seat"}


async def opener(harness, kinds="here open", key="Ann's key", **options):
    client = await harness.guest(LOBBY, key=key)
    await client.request(wire.Open(setup_of(kinds, rules=IN_ORDER, **options)))
    return client


async def test_a_guest_opens_a_table_and_another_finds_it_and_sits(harness):
    bo = await harness.guest(LOBBY)
    assert (bo.at_table, bo.lobby.tables) == (False, ())
    ann = await opener(harness, edition="island")
    assert (ann.table.host, ann.seats) == (True, (0,))
    await bo.until(lambda: bo.lobby.tables)
    await bo.request(wire.Enter(bo.lobby.tables[0].id))
    await bo.request(wire.Sit("Bo"))
    await play(ann, "Ann roll")
    await bo.request(wire.Leave())
    assert bo.lobby.tables[0].stage == "playing"


async def test_the_lobby_never_reaches_the_owners_own_games(harness):
    own = await harness.host("here open")
    guest = await harness.guest(LOBBY)
    assert guest.lobby.tables == ()
    with pytest.raises(Refused, match="not open"):
        await guest.request(wire.Enter(own.table.id))
    await harness.restart()
    assert await harness.server.open_lobby() == []
    with pytest.raises(Refused, match="not right"):
        await harness.guest(own.table.invite)
    with pytest.raises(Refused, match="not open"):
        await (await harness.guest(LOBBY)).request(wire.Enter(own.table.id))
    assert not list_games()[0].in_use


async def test_a_guest_can_name_only_the_editions_on_offer_and_no_code(harness, tmp_path):
    editions_folder().mkdir(parents=True)
    for path in (editions_folder() / "ours.toml", tmp_path / "private.toml"):
        path.write_bytes((SHIPPED / "editions/uk.toml").read_bytes())
    guest = await harness.guest(LOBBY)
    for setup, reason in (
        (setup_of("here open", edition=str(tmp_path / "private.toml")), "has no edition"),
        (setup_of("here bot.py:Bot"), "own command line"),
    ):
        with pytest.raises(Refused, match=reason):
            await guest.request(wire.Open(setup))
    await guest.request(wire.Open(setup_of("here open", edition="ours")))
    assert guest.view.edition.title == "UK"


async def test_a_tables_own_invite_does_not_lead_to_the_lobby(harness):
    ann, other = await opener(harness), await opener(harness, key="another key")
    guest = await harness.guest(ann.table.invite)
    for request in (wire.Leave(), wire.Enter(other.table.id), wire.Open(setup_of("here open"))):
        with pytest.raises(Refused):
            await guest.request(request)
    assert guest.table.id == ann.table.id


async def test_a_restart_keeps_every_table_and_a_key_goes_straight_back_to_its_own(harness):
    running, waiting = await opener(harness, "here normal"), await opener(harness, key="Bo's key")
    await play(running, "Ann roll")
    await harness.restart()
    assert await harness.server.open_lobby() == []
    assert len((await harness.guest(LOBBY)).lobby.tables) == 2
    for before, key in ((running, "Ann's key"), (waiting, "Bo's key")):
        back = await harness.guest(LOBBY, key=key)
        assert (back.view, back.table.host, back.seats) == (before.view, True, (0,))
        assert back.table.invite == before.table.invite


async def test_someone_removed_cannot_walk_back_in_from_the_lobby(harness):
    ann = await opener(harness)
    pest = await harness.guest(LOBBY, key="a key", name="Pest")
    await pest.request(wire.Enter(ann.table.id))
    await ann.request(wire.Remove(spectator="Pest"))
    with pytest.raises(Refused, match="removed you"):
        await (await harness.guest(LOBBY, key="a key")).request(wire.Enter(ann.table.id))


async def test_tables_beyond_the_limits_are_refused_by_name(harness):
    await harness.restart(tables=3, tables_each=2)
    for _ in range(2):
        await opener(harness, key="")
    with pytest.raises(Refused, match="2 open tables each"):
        await opener(harness, key="")
    await opener(harness)
    with pytest.raises(Refused, match="limit is 3 tables"):
        await opener(harness, key="Bo's key")
