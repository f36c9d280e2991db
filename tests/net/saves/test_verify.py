import asyncio
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from passgo.engine.classic.events import Rolled
from passgo.engine.errors import PassgoError
from passgo.engine.rng import commitment, new_secret
from passgo.net.client.receipts import keep_receipts
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import codec_of, raw
from passgo.net.saves.catalog import list_games, path_of
from passgo.net.saves.file import SaveFile
from passgo.net.saves.records import GameConfig, SeenUpdates
from passgo.net.saves.replay import open_replay
from passgo.net.saves.verify import verify
from passgo.tui import cli
from tests.net.harness import play, settle


def passgo(*arguments):
    return CliRunner().invoke(cli.passgo, arguments)


async def finished_game(harness, **options):
    host = await harness.host("normal normal", **{"rules": {"rounds": 5}, **options})
    await host.settled()
    await harness.restart()
    return host


def change_a_roll(path):
    codec = codec_of("classic")
    with closing(SaveFile(path)) as save:
        for entry in save.entries():
            first, *rest = codec.events(entry.events)
            if isinstance(first, Rolled):
                loaded = replace(first, dice=(first.dice[0] % 6 + 1, first.dice[1]))
                return save.write(entries=[replace(entry, events=raw([loaded, *rest]))])
    raise AssertionError("nobody rolled")


async def test_the_hash_is_published_before_the_start_and_the_secret_only_at_the_end(harness):
    ann = await harness.host("here open", seed=None)
    frames = []
    bo = await harness.guest(ann.table.invite, tap=frames)
    published = bo.table.commitment
    bo.want_proof()
    await bo.request(wire.Sit("Bo"))
    await bo.settled()
    during_play = b"".join(frames)
    with pytest.raises(PassgoError, match="not over"):
        verify(ann.table.id)
    await play(bo, "Bo resign")
    secret = bytes.fromhex(bo.table.secret)
    assert commitment(secret) == published
    assert secret not in during_play
    assert secret.hex().encode() not in during_play
    assert not bo.table.seeded


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_an_honest_game_verifies_and_the_report_says_what_that_does_not_prove(
    harness, edition
):
    host = await finished_game(harness, edition=edition)
    result = passgo("verify", host.table.id)
    assert result.exit_code == 0
    for words in (host.table.commitment, host.table.secret, "--seed", "does not show"):
        assert words in result.output


async def test_a_changed_roll_fails(harness):
    host = await finished_game(harness)
    change_a_roll(path_of(host.table.id))
    result = passgo("verify")
    assert result.exit_code == 1
    assert "but the secret gives" in result.output


async def test_a_swapped_secret_fails(harness):
    host = await finished_game(harness)
    with closing(SaveFile(path_of(host.table.id))) as save:
        save.write(replace(save.read(GameConfig), secret=new_secret()))
    assert "not the one whose hash" in verify().faults[0]


async def test_a_game_from_a_scenario_is_not_called_verified(harness):
    await play(await harness.host("here here", scenario={}), "Ann resign")
    with pytest.raises(PassgoError, match="began from a scenario"):
        verify()


@pytest.fixture
async def joined(harness, tmp_path):
    """A guest who keeps receipts on another computer, and has joined a game that plays itself."""
    folder = tmp_path / "guest"

    async def join(edition="us", rounds=4):
        host = await harness.host("normal open", edition=edition, rules={"rounds": rounds})
        bo = await harness.guest(host.table.invite)
        keeping = asyncio.create_task(keep_receipts(bo, folder))
        await bo.request(wire.Sit("Bo"))
        await bo.request(wire.Auto(1, True))
        return bo, keeping, folder

    return join


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_a_guest_who_joined_can_verify_on_their_own_computer(joined, edition):
    bo, keeping, folder = await joined(edition)
    await bo.until(lambda: bo.view.over)
    await settle(bo)
    await bo.close()
    await keeping
    verdict = verify(bo.table.id, folder)
    assert (verdict.faults, verdict.commitment) == ([], bo.table.commitment)
    assert verdict.witnessed > 10
    assert list_games(folder) == []
    with pytest.raises(PassgoError, match="host's computer"):
        open_replay(bo.table.id, folder)


async def test_a_guest_who_left_early_gets_the_secret_by_joining_again(harness, joined):
    bo, keeping, folder = await joined()
    await bo.until(lambda: bo.view.round == 2)
    await bo.close()
    await keeping
    with pytest.raises(PassgoError, match="not seen the end"):
        verify(None, folder)
    host = await harness.owner(bo.table.id)
    await host.until(lambda: host.view.over)
    again = await harness.guest(bo.table.code)
    keeping = asyncio.create_task(keep_receipts(again, folder))
    await again.until(lambda: again.proof)
    await again.close()
    await keeping
    assert verify(None, folder).faults == []
    with pytest.raises(PassgoError, match="ones that you joined"):
        open_replay(None, folder)


async def test_a_guest_gets_a_receipt_for_each_game_of_a_rematch(joined):
    bo, keeping, folder = await joined()
    await bo.until(lambda: bo.view.over)
    first = bo.table.id
    await bo.request(wire.Rematch())
    await play(bo, "Bo resign")
    await bo.close()
    await keeping
    assert first != bo.table.id
    assert verify(first, folder).faults == verify(bo.table.id, folder).faults == []


async def test_a_host_cannot_show_one_roll_and_record_another(joined):
    bo, keeping, folder = await joined()
    await settle(bo)
    await bo.close()
    await keeping
    with closing(SaveFile(path_of(f"{bo.table.id}-guest", folder))) as receipt:
        (number, seats, _), *rest = receipt.read(SeenUpdates).updates
        receipt.write(SeenUpdates([(number, seats, raw([Rolled(0, (7, 7))])), *rest]))
    assert "differs from what you saw" in verify(None, folder).faults[0]


async def test_games_lists_each_save_with_its_state(harness):
    assert "no saved games" in passgo("games").output
    won = await harness.host("here here", scenario={})
    await play(won, "Ann resign")
    await harness.restart()
    waiting, running = (
        await harness.host("here open"),
        await harness.host("here here", edition="uk"),
    )
    shutil.copy(__file__, path_of("junk"))
    rows = {row.split()[0]: row for row in passgo("games").stdout.splitlines()}
    assert "won by Bo  " in rows[won.table.id]
    assert "not started, open now" in rows[waiting.table.id]
    assert rows[running.table.id].split()[3:] == ["UK", "round", "1,", "open", "now", "Ann,", "Bo"]
    assert "cannot be read" in rows["junk"]
