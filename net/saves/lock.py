"""A file lock, so that one process at a time plays a saved game.

The lock is SQLite's own, on an empty file: it works on every system, and dies with its process.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from passgo.engine.errors import PassgoError
from passgo.net.saves.database import connect

_TIMEOUT_SECONDS = 0.25  # long enough to outlast someone who is only listing the games


class SaveLock:
    def __init__(self, save: Path) -> None:
        self.path = path = _lock_path(save)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        self._db = sqlite3.connect(
            path, timeout=_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._db.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise PassgoError(
                    f"Game {save.stem} is already open in another passgo: close that one first."
                ) from None
            raise

    def release(self) -> None:
        self._db.close()


def is_locked(save: Path) -> bool:
    try:
        with closing(connect(_lock_path(save), "ro", timeout=0)) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _lock_path(save: Path) -> Path:
    return save.parent / "locks" / save.stem
