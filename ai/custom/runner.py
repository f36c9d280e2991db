"""The process that runs someone's own bot: pickled calls come in, and lines of JSON go out."""

import inspect
import os
import pickle
import runpy
import signal
import sys
import traceback
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

import msgspec

from passgo.ai.bot import Bot
from passgo.ai.custom.process import Fault, Reply
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.state import Edition, State

Call = tuple[str, tuple[Any, ...]]


class Runner:
    """Holds the bot. `load`, `start_game`, `observe` and `ask` answer the calls so named."""

    def __init__(self, spec: str) -> None:
        self._path, _, self._name = spec.rpartition(":")

    def load(self) -> Reply:
        sys.path.insert(0, str(Path(self._path).parent))  # so that it can import its neighbours
        kind = runpy.run_path(self._path, run_name="custom_bot").get(self._name)
        if not (isinstance(kind, type) and issubclass(kind, Bot)):
            raise Fault(f"has no class {self._name} that extends passgo.ai.bot.Bot")
        if inspect.isabstract(kind):
            raise Fault(f"must give {self._name} a `decide` method")
        self._kind = kind
        return Reply(observes=kind.observe is not Bot.observe)

    def start_game(self, seat: int, seed: int, edition: Edition) -> Reply:
        self._bot: Bot[State] = self._kind(seat, seed)
        self._edition = edition
        return Reply()

    def observe(self, events: list[Event]) -> Reply:
        self._bot.observe(events)
        return Reply()

    def ask(self, method: str, view: State, *arguments: int) -> Reply:
        view.edition = self._edition
        self._bot.remark = ""
        move = getattr(self._bot, method)(view, *arguments)
        if not isinstance(move, Move | None):
            raise Fault(f"returned {move!r:.60}, which is not a move")
        return Reply(msgspec.Raw(msgspec.json.encode(move)), str(self._bot.remark))

    def attempt(self, method: str, arguments: tuple[Any, ...]) -> bytes:
        try:
            return msgspec.json.encode(getattr(self, method)(*arguments))
        except Fault as fault:
            words = str(fault)
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self._path]
            place = f" at line {lines[-1]}" if lines else ""
            words = f"raised {type(error).__name__}{place} ({error!s:.120})"
        return msgspec.json.encode(Reply(fault=words.encode(errors="replace").decode()))


def _listen(requests: IO[bytes], calls: SimpleQueue[Call]) -> None:
    """Ends the process when the host has gone, even if the bot is in an endless loop."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def main(spec: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that the bot's own `print` and `input` cannot reach them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[Call] = SimpleQueue()
    Thread(target=_listen, args=(requests, calls), daemon=True).start()
    runner = Runner(spec)
    while True:
        reply = runner.attempt(*calls.get())
        sys.stdout.flush()
        replies.write(reply + b"\n")
        replies.flush()


if __name__ == "__main__":
    main(sys.argv[1])
