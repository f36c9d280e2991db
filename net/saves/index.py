"""An index of a folder's saves, in SQLite: a cache that is rebuilt from them whenever need be.

Each row has the size and time that its save had when it was read, so `refresh` reads only the saves
that have changed since. No method fails for the index's own sake: a damaged index is replaced, and
one that cannot be written is kept in memory. Any thread may use it.
"""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import msgpack
from msgspec.structs import replace

from passgo.net.saves.database import connect, with_checksum, without_checksum
from passgo.net.saves.file import SUFFIX, Unreadable
from passgo.net.saves.index_entry import (
    CODE_PREFIX,
    DELETED,
    WORD_PREFIX,
    IndexEntry,
    SavedGame,
    read_entry,
)

T = TypeVar("T")
log = logging.getLogger(__name__)

_VERSION = 1  # raise it when what is indexed changes, and old indexes are rebuilt
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, stamp TEXT, data BLOB);
    CREATE TABLE IF NOT EXISTS terms (
        term TEXT, played_at REAL, id TEXT, PRIMARY KEY (term, played_at, id)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS terms_of_game ON terms (id);
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""
_FAILURES = (sqlite3.Error, OSError, msgspec.DecodeError, ValueError, TypeError)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_BATCH = 250  # saves in one transaction
_COARSEST_MTIME_NS = 2 * 10**9  # a file changed again within this long may keep its time
_READ_AGAIN = ""  # a stamp that matches no file's
_decode = msgpack.Decoder(SavedGame).decode


class GameIndex:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "index" / "games.db"
        self.in_memory = False
        self._db: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self._repairing = False

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db, self.in_memory = None, False

    def games(self) -> list[SavedGame]:
        """Every save, in no order."""
        return self._select("SELECT data FROM games WHERE stamp IS NOT ?", DELETED)

    def get(self, game: str) -> SavedGame | None:
        return next(iter(self._select("SELECT data FROM games WHERE id = ?", game)), None)

    def find(
        self, term: str, *, since: float = -1e18, before: float = 1e18, most: int = -1
    ) -> list[SavedGame]:
        """The games with this term that were last played in this period, the latest first."""
        query = """SELECT data FROM terms JOIN games USING (id)
            WHERE term = ? AND played_at >= ? AND played_at < ? ORDER BY played_at DESC LIMIT ?"""
        return self._select(query, term, since, before, most)

    def count(self, term: str) -> int:
        query = "SELECT count(*) FROM terms WHERE term = ?"
        return int(self._run(lambda db: db.execute(query, [term]).fetchone()[0]))

    def terms_of(self, game: str) -> set[str]:
        query = "SELECT term FROM terms WHERE id = ?"
        return self._run(lambda db: {term for (term,) in db.execute(query, [game])})

    def check(self) -> None:
        """Look for damage that a search would not notice. Each term is stored twice."""

        def check(db: sqlite3.Connection) -> None:
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise ValueError("failed SQLite's check")
            for (data,) in db.execute("SELECT data FROM games"):
                without_checksum(data)

        self._run(check)

    def refresh(self, skip: Collection[str] = ()) -> list[SavedGame]:
        """Catch up with the folder, but for these games. Gives those that cannot be read."""
        known = self._run(lambda db: dict(db.execute("SELECT id, stamp FROM games")))
        present = self._saves()
        gone = [id for id, stamp in known.items() if id not in present and stamp != DELETED]
        changed = [id for id in present if not known.get(id) or known[id] != self._stamp(id)]
        return self.update([id for id in (*gone, *changed) if id not in skip], settled=False)

    def update(self, games: list[str], *, settled: bool = True) -> list[SavedGame]:
        """Read these saves again. `settled` says that no other process has just changed them."""
        unreadable = []
        for first in range(0, len(games), _BATCH):
            batch = [(id, self._stamp(id), self._read(id)) for id in games[first : first + _BATCH]]
            self._store(batch, settled)
            unreadable += [entry.game for _, _, entry in batch if entry and entry.game.fault]
        return unreadable

    def mark_deleted(self, game: SavedGame) -> None:
        """Keep only the invites and codes of a game whose save has been deleted."""
        kept = {t for t in self.terms_of(game.id) if t.startswith((CODE_PREFIX, WORD_PREFIX))}
        blank = SavedGame.blank(game.id, game.played_at)
        entry = IndexEntry(replace(blank, stage=game.stage, deleted=True), kept | {DELETED})
        self._write(lambda db: _put(db, game.id, DELETED, entry))

    def forget(self, game: str) -> None:
        self._write(lambda db: _put(db, game, _READ_AGAIN, None))

    def _saves(self) -> set[str]:
        try:
            names = os.listdir(self.folder)  # noqa: PTH208 (a `Path` each would double the time)
        except OSError:
            return set()
        # A name that is not valid Unicode cannot be stored, or typed as an ID.
        saves = (name for name in names if name.endswith(SUFFIX) and name.isprintable())
        return {name.removesuffix(SUFFIX) for name in saves}

    def _stamp(self, game: str) -> str:
        """A save that is open, or was when its process died, changes in its log alone."""
        path = f"{self.folder}{os.sep}{game}{SUFFIX}"
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            if not os.access(f"{path}-wal", os.F_OK):
                return f"{status.st_mtime_ns} {status.st_size}"
        return _READ_AGAIN

    def _read(self, game: str) -> IndexEntry | None:
        path = self.folder / f"{game}{SUFFIX}"
        try:
            return read_entry(path)
        except Unreadable as error:
            fault = str(error)
        try:
            changed = path.stat().st_mtime
        except OSError:
            return None
        # Its old terms are kept, so that whoever comes for it can be told.
        last = self.get(game) or SavedGame.blank(game, changed)
        return IndexEntry(replace(last, fault=fault, played_at=changed), self.terms_of(game))

    def _store(self, batch: list[tuple[str, str, IndexEntry | None]], settled: bool) -> None:
        def store(db: sqlite3.Connection) -> None:
            latest = time.time_ns() - _COARSEST_MTIME_NS
            for id, stamp, entry in batch:
                if stamp != self._stamp(id):  # whoever changed it may have stored it since
                    if db.execute("SELECT 1 FROM games WHERE id = ?", [id]).fetchone():
                        continue
                    stamp = _READ_AGAIN
                recent = stamp and not settled and int(stamp.split()[0]) > latest
                _put(
                    db, id, _READ_AGAIN if recent or (entry and entry.game.fault) else stamp, entry
                )

        self._write(store)

    def _select(self, query: str, *values: object) -> list[SavedGame]:
        return self._run(
            lambda db: [_decode(without_checksum(data)) for (data,) in db.execute(query, values)]
        )

    def _write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        def transaction(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                change(db)

        self._run(transaction)

    def _run(self, operation: Callable[[sqlite3.Connection], T]) -> T:
        """If it fails, try again with a new index, and then with one in memory."""
        with self._lock:
            try:
                self._db = self._db or self._open()
                return operation(self._db)
            except _FAILURES as error:
                if self._repairing:
                    raise
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                log.info("The index of games is being rebuilt (%s)", error)
            self._repairing = True
            try:
                if code not in (*_NO_ROOM, sqlite3.SQLITE_BUSY):
                    with suppress(*_FAILURES):
                        return operation(self._rebuild())
                return operation(self._move_to_memory(copy=code in _NO_ROOM))
            finally:
                self._repairing = False

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        db = connect(self.path, "rwc")
        try:
            db.execute("PRAGMA synchronous = OFF")  # after a power cut, `check` finds any damage
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                db.executescript(_SCHEMA)
            elif version != _VERSION:
                raise ValueError("it is another version's")
        except BaseException:
            db.close()
            raise
        return db

    def _rebuild(self) -> sqlite3.Connection:
        self.close()
        for path in (self.path.with_name(f"{self.path.name}-journal"), self.path):
            path.unlink(missing_ok=True)
        self._db = db = self._open()
        self.refresh()
        return db

    def _move_to_memory(self, copy: bool) -> sqlite3.Connection:
        memory = sqlite3.connect(":memory:", check_same_thread=False)
        if copy and self._db:
            with suppress(sqlite3.Error):
                self._db.backup(memory)
        memory.executescript(_SCHEMA)
        self.close()
        self._db, self.in_memory = memory, True
        self.refresh()
        return memory


def _put(db: sqlite3.Connection, id: str, stamp: str, entry: IndexEntry | None) -> None:
    db.execute("DELETE FROM terms WHERE id = ?", [id])
    db.execute("DELETE FROM games WHERE id = ?", [id])
    if entry:
        db.execute("INSERT INTO games VALUES (?, ?, ?)", [id, stamp, with_checksum(entry.game)])
        rows = ((term, entry.game.played_at, id) for term in entry.terms)
        db.executemany("INSERT INTO terms VALUES (?, ?, ?)", rows)
