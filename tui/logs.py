"""Logging set-up. The default is never `sys.stderr`, which may be a player's screen."""

import logging
import os
import sys
from contextlib import suppress

from passgo.config import data_folder

_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_TIME = "%Y-%m-%d %H:%M:%S"
_LARGEST_FILE = 1024 * 1024


def log_to_file() -> None:
    """Keep faults in passgo.log, beside the saved games. It is made only if there is one."""
    if not logging.root.handlers:
        _start(_LazyFileHandler(), _FORMAT, logging.WARNING)


def log_to_stderr(level: int) -> None:
    """For a server with no screen. systemd's journal adds the time by itself."""
    form = "%(levelname)s %(message)s" if "JOURNAL_STREAM" in os.environ else _FORMAT
    _start(logging.StreamHandler(sys.__stderr__), form, level)


def _start(handler: logging.Handler, form: str, level: int) -> None:
    handler.setFormatter(logging.Formatter(form, _TIME))
    # asyncio logs each write to a guest whose connection has just gone.
    handler.addFilter(lambda record: record.msg != "socket.send() raised exception.")
    logging.root.addHandler(handler)
    logging.getLogger("passgo").setLevel(level)  # not asyncssh's, which would record invites


class _LazyFileHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        path = data_folder() / "passgo.log"
        with suppress(OSError):  # the fault may well be a full disk
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LARGEST_FILE:
                path.replace(path.with_suffix(".log.1"))
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{self.format(record)}\n")
