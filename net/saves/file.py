"""Reading and writing one save's SQLite file."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from msgspec import msgpack

from passgo.engine.errors import PassgoError
from passgo.net.protocol.messages import RoundScores
from passgo.net.saves.database import connect, with_checksum, without_checksum
from passgo.net.saves.lock import SaveLock
from passgo.net.saves.records import ROW_NAMES, GameSummary, Record, SavedState, SavedUpdate

T = TypeVar("T")

FORMAT = 1
SUFFIX = ".sqlite3"
_APPLICATION_ID = int.from_bytes(b"PsGo")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE records (name TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE updates (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE standings (round INTEGER PRIMARY KEY, data BLOB NOT NULL);
"""
_FULL_FSYNC = "PRAGMA fullfsync = ON"  # on macOS, a plain fsync stops at the drive's cache
_SPARE_BYTES = 64 * 1024


class Unreadable(PassgoError):
    """A save is damaged, or from a newer passgo."""


class DiskFault(Unreadable):
    """A save may be sound, but the disk will not let it be read for now."""


class SaveFailed(PassgoError):
    """Nothing was written. Guests may read this, so only `for_owner` names the folder."""

    def __init__(self, cause: str, folder: Path) -> None:
        super().__init__(f"The game cannot be saved: {cause}.")
        self.for_owner = f"The game cannot be saved in {folder}: {cause}."


class SaveReader:
    """Reads a save, even one that is being played, and never changes it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Only a connection that may write can roll back a journal that a crash left.
        mode = "rw" if path.with_name(f"{path.name}-journal").exists() else "ro"
        with self.reading():
            self._db = connect(path, mode)
        try:
            self._check_format()
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report whatever cannot be read or decoded within as damage."""
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError, ValueError, TypeError, LookupError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_CANTOPEN:
                raise Unreadable(f"{self.path} cannot be opened: check its permissions.") from error
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise DiskFault(
                    f"{self.path} cannot be read: the disk is full or failing."
                ) from error
            raise Unreadable(f"{self.path} is damaged, and has been left as it is.") from error

    def check(self) -> None:
        with self.reading():
            self._db.execute("PRAGMA cache_size = 16")  # no page is read twice, so reuse the memory
            if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise ValueError("failed SQLite's check")

    def find(self, kind: type[T]) -> T | None:
        found = self._select(kind, "SELECT data FROM records WHERE name = ?", ROW_NAMES[kind])
        return found[0] if found else None

    def read(self, kind: type[T]) -> T:
        with self.reading():
            if (record := self.find(kind)) is None:
                raise LookupError(ROW_NAMES[kind])
            return record

    def entries(self, first: int = 0, before: int | None = None) -> list[SavedUpdate]:
        """The updates from `first` up to `before`, or else up to the last."""
        query = "SELECT data FROM updates WHERE number >= ? AND number < ? ORDER BY number"
        entries = self._select(SavedUpdate, query, first, 2**62 if before is None else before)
        expected = range(first, first + len(entries) if before is None else before)
        with self.reading():
            if [entry.number for entry in entries] != list(expected):
                raise LookupError("an update is missing")
        return entries

    def current(self) -> SavedState | None:
        """The game as it stands, or None if it has not begun."""
        return None if self.read(GameSummary).stage == "waiting" else self.read(SavedState)

    def standings(self) -> list[RoundScores]:
        return self._select(RoundScores, "SELECT data FROM standings ORDER BY round")

    def last_round(self) -> int:
        """The last round that has a row of standings."""
        with self.reading():
            return int(self._db.execute("SELECT max(round) FROM standings").fetchone()[0] or 0)

    def _select(self, kind: type[T], query: str, *values: object) -> list[T]:
        with self.reading():
            rows = self._db.execute(query, values).fetchall()
            return [msgpack.decode(without_checksum(data), type=kind) for (data,) in rows]

    def _check_format(self) -> None:
        with self.reading():
            (application,) = self._db.execute("PRAGMA application_id").fetchone()
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if application != _APPLICATION_ID or version < 1:
                raise ValueError("not a saved game")
        if version > FORMAT:
            raise Unreadable(
                f"{self.path} was saved by a newer passgo (format {version}): upgrade to open it."
            )


class SaveFile(SaveReader):
    """A save that this process alone may write. Any thread may use it, but one at a time."""

    def __init__(self, path: Path) -> None:
        """Take over a save. Check it with a `SaveReader` first: this writes to it."""
        self.path = path
        with writing(path), ExitStack() as undo:
            self._lock = SaveLock(path)
            undo.callback(self._lock.release)
            self._db = undo.enter_context(closing(connect(path, "rw")))
            self._db.execute(_FULL_FSYNC)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA schema_version")  # makes the log, the sign of an open save
            undo.pop_all()

    @classmethod
    def create(cls, path: Path, *records: Record) -> Self:
        """A new save. It appears whole or not at all, and only its owner can read it."""
        draft = path.with_suffix(".draft")
        with writing(path), ExitStack() as cleanup:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            cleanup.callback(draft.unlink, missing_ok=True)
            draft.touch(mode=0o600)
            with closing(connect(draft, "rw")) as db:
                db.executescript(
                    f"PRAGMA fullfsync = ON; PRAGMA journal_mode = OFF; BEGIN; {_SCHEMA}"
                )
                _put_records(db, records)
                db.commit()
            draft.replace(path)
        return cls(path)

    def write(
        self,
        *records: Record,
        entries: Iterable[SavedUpdate] = (),
        standings: Iterable[RoundScores] = (),
    ) -> None:
        """Commit all of this to the disk, or raise `SaveFailed`."""
        with writing(self.path), self._db as db:
            _put_records(db, records)
            rows = ((entry.number, with_checksum(entry)) for entry in entries)
            db.executemany("INSERT OR REPLACE INTO updates VALUES (?, ?)", rows)
            rows = ((standing.round, with_checksum(standing)) for standing in standings)
            db.executemany("INSERT OR REPLACE INTO standings VALUES (?, ?)", rows)

    def check_disk_space(self) -> None:
        """Raise `SaveFailed` unless a few more moves would fit."""
        with writing(self.path):
            with suppress(sqlite3.Error):  # a checkpoint lets the log's space be used again
                self._db.execute("PRAGMA wal_checkpoint")
            with self._db as db:
                db.execute("REPLACE INTO records VALUES ('room', zeroblob(?))", [_SPARE_BYTES])
            with self._db as db:
                db.execute("DELETE FROM records WHERE name = 'room'")

    def close(self) -> None:
        with suppress(sqlite3.Error):  # at rest, a save is a single file that can be copied
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA journal_mode = DELETE")
        self._db.close()
        self._lock.release()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report whatever cannot be written within as `SaveFailed`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        if full or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full"
        else:
            cause = (getattr(error, "strerror", None) or str(error)).lower()
            cause = cause.replace("disk i/o error", "the disk is full or failing")
        raise SaveFailed(cause, path.parent) from error


def _put_records(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    rows = ((ROW_NAMES[type(record)], with_checksum(record)) for record in records)
    db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?)", rows)
