import asyncio
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from passgo.engine.errors import BadInput, PassgoError, Refused
from passgo.engine.events import ClockSet, Undone
from passgo.engine.island.state import HIDDEN
from passgo.engine.moves import Roll
from passgo.net.client.events import Played
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import games_folder, list_games, path_of
from passgo.net.saves.records import Hosting
from passgo.net.saves.replay import open_replay
from passgo.net.saves.verify import verify
from tests.net.decisions import DECISIONS
from tests.net.harness import plainest_move, play, position, said, settle, setup_of

FIXTURES = Path(__file__).parent / "format-1"


@pytest.mark.parametrize("decision", DECISIONS)
async def test_a_game_resumes_in_the_middle_of_any_decision(harness, decision):
    before = await harness.host("here here", scenario=DECISIONS[decision])
    await harness.restart()
    after = await harness.owner(await harness.server.resume())
    assert after.view == before.view
    await after.play(1, plainest_move(after, 1), seen=before.view)


async def test_an_open_offer_can_be_accepted_after_resuming(harness):
    ann = await harness.host("here here", scenario={"setup": {"Bo": {"deeds": [1]}}})
    await play(ann, "Ann offer Bo give $100 for 1")
    await harness.restart()
    ann = await harness.owner(await harness.server.resume())
    await play(ann, "Bo accept Ann")
    assert ann.view.owners[1] == 0


async def test_resuming_cannot_reroll_the_dice(harness, tmp_path):
    game = (await harness.host("here here", seed=None, rules={"first_player": "seat"})).table.id
    await harness.restart()
    shutil.copy(path_of(game), tmp_path / "copy")
    futures = []
    for _ in range(2):
        shutil.copy(tmp_path / "copy", path_of(game))
        ann = await harness.owner(await harness.server.resume(game))
        for _ in range(12):
            await ann.play(seat := ann.view.owing[0], plainest_move(ann, seat))
        futures.append(ann.log)
        await harness.restart()
    assert futures[0] == futures[1]


@pytest.mark.parametrize("kinds", ["here open normal", "here open open"])
async def test_a_hosted_game_comes_back_with_the_same_invite_and_seats(harness, kinds):
    ann = await harness.host(kinds)
    bo = await harness.guest(ann.table.invite, key="Bo's key")
    await bo.request(wire.Sit("Bo", token="hat"))
    await harness.server.remember_hosting(ann.table.id, Hosting(2200, "127.0.0.1"))
    await harness.restart()
    game = await harness.server.resume()
    assert harness.server.hosting(game) == Hosting(2200, "127.0.0.1")
    assert harness.server.has_guests(game)
    for word, key in ((ann.table.invite, "Bo's key"), (bo.table.code, "")):
        back = await harness.guest(word, key)
        assert (back.seats, back.table.seats[1].token) == ((1,), "hat")
    assert (await harness.owner(game)).seats == (0,)


async def test_resume_takes_the_last_played_unfinished_game_or_the_start_of_an_id(harness):
    first, second, third = [await harness.host("here here", scenario={}) for _ in range(3)]
    await play(first, "Ann roll")
    await play(third, "Ann resign")
    await harness.restart()
    assert [game.id for game in list_games()] == [each.table.id for each in (third, first, second)]
    assert await harness.server.resume() == first.table.id
    assert await harness.server.resume(second.table.id[:5].upper()) == second.table.id
    for missing in ("zzzzzzz", "", "../keys", "*"):
        with pytest.raises(BadInput, match="no saved game"):
            await harness.server.resume(missing)


async def test_with_nothing_saved_resume_says_so(harness):
    with pytest.raises(BadInput, match="no saved games"):
        await harness.server.resume()


async def test_a_folder_that_cannot_hold_saves_is_named(harness, home):
    home.write_text("This is a file.")
    with pytest.raises(PassgoError, match=r"cannot be saved in .*games: not a directory"):
        await harness.host("here here")


async def test_a_closed_save_is_one_private_file(harness):
    ann = await harness.host("here here")
    await harness.restart()
    (save,) = (path for path in games_folder().iterdir() if path.is_file())
    assert (save.stem, stat.S_IMODE(save.stat().st_mode)) == (ann.table.id, 0o600)


async def test_two_processes_cannot_play_one_game(harness):
    ann = await harness.host("here here", scenario={})
    assert list_games()[0].in_use
    command = [sys.executable, "-c", "from passgo.tui.cli import main; main()", "resume", "--plain"]
    other = subprocess.run(command, input="roll\n", capture_output=True, text=True, timeout=120)
    assert other.returncode == 1
    assert "already open in another passgo" in other.stderr
    await play(ann, "Ann roll")


def _cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def _change_a_name(path):
    path.write_bytes(path.read_bytes().replace(b"Ann", b"Amy"))


def _sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return run


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text("my shopping list\n" * 500), "damaged"),
        (_cut_short, "damaged"),
        (_change_a_name, "damaged"),
        (_sql("DELETE FROM records WHERE name = 'current'"), "damaged"),
        (_sql("DELETE FROM updates WHERE number = 1"), "damaged"),
        (_sql("DELETE FROM updates WHERE number = 2"), "damaged"),
        (_sql("UPDATE updates SET data = 7"), "damaged"),
        (_sql("DROP TABLE updates"), "damaged"),
        (_sql("PRAGMA user_version = 2"), "newer passgo"),
    ],
)
async def test_a_damaged_or_newer_save_is_reported_and_left_untouched(harness, spoil, reason):
    older = await harness.host("here here")
    ann = await harness.host("here here", scenario={"dice": [4, 6]})
    await play(ann, "Ann roll", "Ann end")
    await harness.restart()
    spoil(path := path_of(ann.table.id))
    spoilt = path.read_bytes()
    with pytest.raises(PassgoError, match=reason):
        await harness.server.resume()
    with pytest.raises(PassgoError, match=reason):
        open_replay(ann.table.id)
    assert len(list_games()) == 2
    assert path.read_bytes() == spoilt
    await harness.server.resume(older.table.id)


@contextmanager
def full_disk():
    """No file of this process can grow, or even be written to."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def test_a_full_disk_pauses_the_table_says_so_and_shows_nobody_the_move(harness):
    ann, bo = await harness.table("here open", scenario={"dice": [1, 2]})
    before = position(ann)
    with full_disk():
        with pytest.raises(PassgoError, match="disk is full"):
            await ann.play(0, Roll())
        await asyncio.sleep(60)
        assert "disk is full" in bo.table.paused
        assert position(bo) == position(ann) == before
        with pytest.raises(Refused, match="disk is full"):
            await ann.play(0, Roll())
        await bo.say("Chat needs no disk.")
    await ann.until(lambda: not ann.table.paused)
    await play(ann, "Ann roll")
    assert ann.view.players[0].at == 3
    assert said(bo).count("disk is full") == 1
    assert open_replay().frames[-1].view == ann.view


async def test_bots_carry_on_by_themselves_once_the_disk_has_room(harness):
    host = await harness.host("normal normal", pace="fast", rules={"rounds": 4})
    await host.until(lambda: host.view.round == 2)
    with full_disk():
        await host.until(lambda: host.table.paused)
    await host.until(lambda: host.view.over)
    assert verify().faults == []


async def test_a_full_disk_refuses_a_new_game_and_leaves_nothing(harness):
    with full_disk(), pytest.raises(PassgoError, match="disk is full"):
        await harness.server.open(setup_of("here here"))
    assert list(games_folder().iterdir()) == []


@pytest.mark.parametrize("edition", ["uk", "island"])
async def test_a_replay_is_what_a_spectator_saw(harness, edition):
    host = await harness.host("normal normal open", edition=edition, rules={"rounds": 8})
    news = host.events()
    await host.request(wire.Fill(2, "easy"))
    await settle(host)
    live = [item for item in news.drain() if isinstance(item, Played) and item.number > 0]
    replay = open_replay(host.table.id)
    assert replay.frames[1:] == live
    assert replay.standings == await host.standings()


async def test_replaying_an_unfinished_game_gives_no_secret_away(harness):
    scenario = {"edition": "island", "dice": [1, "bug"], "piles": {"1": [3, 4]}}
    ann = await harness.host("here here", scenario=scenario)
    await play(ann, "Ann roll")
    last = open_replay().frames[-1]
    assert [chip.value for chip in last.view.players[0].chips] == [HIDDEN]
    assert [c.value for event in last.events for c in getattr(event, "chips", ())] == [HIDDEN]


@pytest.mark.parametrize("ruleset", ["classic", "island"])
async def test_a_save_in_format_1_still_replays_resumes_and_verifies(harness, ruleset):
    games_folder().mkdir(parents=True)
    shutil.copy(FIXTURES / f"{ruleset}.sqlite3", path_of(ruleset))
    replay = open_replay(ruleset)
    assert replay.ruleset.name == ruleset
    assert len(replay.frames) > 50
    ann = await harness.owner(await harness.server.resume(ruleset))
    assert replay.ruleset.scores(replay.frames[-1].view) == ann.ruleset.scores(ann.view)
    assert (ann.seats, ann.view.round) == ((0,), 10)
    assert (await harness.guest(ann.table.invite, key="Bo's key")).seats == (1,)
    await ann.request(wire.Fill(1, "normal"))
    await ann.request(wire.Auto(0, True))
    await ann.until(lambda: ann.view.over)
    assert verify(ruleset).faults == []


@pytest.mark.parametrize(("ruleset", "decision"), [("classic", "tax"), ("island", "roll")])
async def test_a_save_with_what_was_added_to_format_1_keeps_all_of_it(harness, ruleset, decision):
    games_folder().mkdir(parents=True)
    shutil.copy(FIXTURES.with_name("format-1-added") / f"{ruleset}.sqlite3", path_of(ruleset))
    events = [event for frame in open_replay(ruleset).frames for event in frame.events]
    assert {ClockSet, Undone} <= set(map(type, events))
    ann = await harness.owner(await harness.server.resume("Friday night"))
    seat = ann.table.seats[0]
    assert (seat.token, seat.colour, seat.extra_money) == ("hat", "pink", 7)
    assert (ann.pace, ann.table.auction_countdown, ann.view.decision) == ("slow", False, decision)
    assert ann.table.clock > 29 * 60
    assert harness.server.hosting(ruleset).last_web_port == 8222
    await ann.request(wire.Finish())
    while not ann.view.over:
        await ann.play(owing := ann.view.owing[0], plainest_move(ann, owing))
    assert verify(ruleset).faults == []
