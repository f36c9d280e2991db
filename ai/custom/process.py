"""The host's end of the process that runs someone's own bot."""

import pickle
import subprocess
import sys
import weakref
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

import msgspec
from msgspec import Raw, Struct

from passgo.config import data_folder
from passgo.engine.errors import BadInput

LOADING_SECONDS = 30.0
LARGEST_LOG = 1 << 20


class Reply(Struct):
    move: Raw = Raw(b"null")
    remark: str = ""
    fault: str = ""
    observes: bool = False  # in answer to `load`


class Fault(Exception):
    """What a bot did wrong, in words that follow its name."""


class ProcessLost(Fault):
    """The bot's process hung or ended, and is of no further use."""


class BotProcess:
    """Runs one `path.py:Class`, for one seat at a time."""

    def __init__(self, spec: str) -> None:
        with _open_log() as log:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "passgo.ai.custom.runner", spec],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        assert child.stdin and child.stdout
        self.spec = spec
        self._requests = child.stdin
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self.stop = weakref.finalize(self, _stop, child, child.stdin)
        Thread(target=_listen, args=(child.stdout, self._replies), daemon=True).start()
        self.observes = self.call("load", seconds=LOADING_SECONDS).observes

    @classmethod
    def acquire(cls, spec: str) -> "BotProcess":
        """An idle process if there is one, since starting one takes longer than a game."""
        try:
            return _idle[spec].pop()
        except IndexError:
            return cls(spec)

    def release(self) -> None:
        if self.stop.alive:
            _idle[self.spec].append(self)

    def call(self, method: str, *arguments: object, seconds: float) -> Reply:
        with suppress(OSError):  # a dead process shows in the reply
            self._requests.write(pickle.dumps((method, arguments)))
            self._requests.flush()
        try:
            reply = msgspec.json.decode(self._replies.get(timeout=seconds), type=Reply)
        except Empty:
            self.stop()
            raise ProcessLost(f"took over {seconds:g} seconds") from None
        except msgspec.DecodeError:
            self.stop()
            raise ProcessLost("ended its process") from None
        if reply.fault:
            raise Fault(reply.fault)
        return reply


_idle: defaultdict[str, list[BotProcess]] = defaultdict(list)


def check_code(spec: str) -> str:
    """The spec with its path made absolute, or `BadInput` if its class cannot be loaded."""
    file, _, name = spec.rpartition(":")
    if not file or not name.isidentifier():
        raise BadInput(f"{spec}: name the class too, as in mybot.py:MyBot.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise BadInput(f"{file}: there is no such file.")
    whole = f"{path.resolve()}:{name}"
    try:
        BotProcess(whole).stop()
    except Fault as fault:
        raise BadInput(f"{file} {fault}.") from None
    return whole


def _open_log() -> IO[bytes]:
    """Where a bot's prints and tracebacks go, since they would spoil a screen or a report."""
    path = data_folder() / "bots.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("wb" if path.exists() and path.stat().st_size > LARGEST_LOG else "ab")


def _listen(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


def _stop(child: subprocess.Popen[bytes], requests: IO[bytes]) -> None:
    child.kill()
    child.wait()
    with suppress(OSError):
        requests.close()
