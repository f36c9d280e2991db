"""The index of saves is only a copy: whatever happens to it, the answers stay the same."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from passgo.net.saves import index
from passgo.net.saves.catalog import games_folder, list_games, path_of
from passgo.net.saves.database import sqlite_uri
from passgo.net.saves.file import SaveFile
from passgo.net.saves.index import GameIndex
from tests.net.harness import LOBBY, play
from tests.net.saves.test_saves import full_disk


def index_path():
    return GameIndex(games_folder()).path


def _another_version(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def _a_folder(path):
    path.unlink()
    path.mkdir()


HARMS = {
    "deleted": lambda path: shutil.rmtree(path.parent),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "overwritten": lambda path: path.write_text("my shopping list\n" * 2000),
    "a name changed": lambda path: path.write_bytes(path.read_bytes().replace(b"Ann", b"Amy")),
    "another version": _another_version,
    "a folder": _a_folder,
}


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("harm", HARMS)
async def test_a_deleted_or_damaged_index_is_rebuilt(lobby, harm, running):
    table = await lobby.idle_game(key="Ann's key")
    if not running:
        await lobby.stop()
    HARMS[harm](index_path())
    if not running:
        assert await lobby.restart() == []
    later = await lobby.idle_game()
    for each in (table, later):
        assert (await lobby.guest(each.code)).table.id == each.id
    assert (await lobby.guest(LOBBY, "Ann's key")).table.id == table.id
    assert [game.names for game in list_games()] == [("Ann", "Bo")] * 2


async def test_no_changed_byte_of_the_index_changes_an_answer_after_a_start(lobby):
    table = await lobby.idle_game(key="Ann's key")
    await lobby.stop()

    def answers():
        with closing(GameIndex(games_folder())) as games:
            games.check()
            games.refresh()
            return {term: games.find(term) for term in games.terms_of(table.id)}

    right, sound = answers(), index_path().read_bytes()
    used = [place for place, byte in enumerate(sound) if byte]
    for place in random.Random(1).sample(used, 150):
        index_path().write_bytes(sound[:place] + bytes([sound[place] ^ 4]) + sound[place + 1 :])
        assert answers() == right, place


async def test_an_old_copy_of_the_index_catches_up_by_reading_only_what_changed(lobby, monkeypatch):
    unchanged, played, removed = [await lobby.idle_game("here here") for _ in range(3)]
    old = index_path().read_bytes()
    await play(await lobby.guest(played.code), "Ann resign")
    added = await lobby.idle_game()
    await lobby.stop()
    path_of(removed.id).unlink()
    index_path().write_bytes(old)
    read, read_entry = set(), index.read_entry
    monkeypatch.setattr(index, "read_entry", lambda path: read.add(path.stem) or read_entry(path))
    stages = {game.id: game.stage for game in list_games()}
    assert stages == {unchanged.id: "playing", played.id: "over", added.id: "playing"}
    assert read == {played.id, removed.id, added.id}


async def test_games_are_listed_on_a_full_disk_with_no_index(lobby):
    table = await lobby.idle_game()
    await lobby.stop()
    index_path().unlink()
    with full_disk():
        assert [game.id for game in list_games()] == [table.id]


async def test_the_index_holds_no_invite_or_code(lobby):
    table = await lobby.idle_game()
    data = index_path().read_bytes().replace(b"-", b"")
    assert table.id.encode() in data
    assert not any(word.replace("-", "").encode() in data for word in (table.invite, table.code))


async def test_a_save_asks_macos_to_flush_the_drives_cache(lobby):
    with closing(SaveFile(path_of((await lobby.idle_game()).id))) as save:
        assert save._db.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\my games\a.db"), "file:////nas/home/my%20games/a.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/games?/a#.db"), "file:///games%3F/a%23.db"),
    ],
)
def test_a_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(path) == uri
