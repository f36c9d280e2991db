"""A lobby server to be killed, forked afresh for each line of input since importing is slow.

The line is the plan to follow from the start. The server prints its port, and when it has died, the
signal is printed. A connection begins with a line too: a word to log in by, or a new plan.

The kill is SIGALRM from a kernel timer. With no handler it ends a process just as SIGKILL does,
even in the middle of a commit, and it can be timed to microseconds from the start of a write.
"""

import asyncio
import os
import signal
import sys
import traceback
from contextlib import suppress

from msgspec import Struct, json

from passgo.engine.editions import list_editions
from passgo.engine.errors import Refused
from passgo.net.protocol.framing import StreamLink
from passgo.net.saves.file import SaveFile
from passgo.net.saves.index import GameIndex
from passgo.net.server.access import Limits
from passgo.net.server.server import Server
from tests.net.harness import LOBBY

WRITES = {"save": (SaveFile, "write"), "index": (GameIndex, "_write")}
LONGEST_LIFE = 120  # seconds, in case whoever started it has gone


class Plan(Struct, frozen=True):
    write: str = ""  # die after the next of these begins
    delay: float = 0.0  # by this many seconds
    stop: bool = False  # close every table now


def arm(plan: Plan) -> None:
    owner, name = WRITES[plan.write]
    write = getattr(owner, name)

    def fatal_write(*arguments, **options):
        setattr(owner, name, write)
        signal.setitimer(signal.ITIMER_REAL, plan.delay)
        return write(*arguments, **options)

    setattr(owner, name, fatal_write)


async def serve(first: Plan) -> None:
    async def answer(reader, writer) -> None:
        asked = json.decode(await reader.readline(), type=str | Plan)
        if isinstance(asked, str):
            with suppress(Refused):
                await server.serve(server.admit(asked, "127.0.0.1"), StreamLink(reader, writer))
            writer.close()
        else:
            arm(asked)
            writer.close()
            if asked.stop:
                await server.close()

    server = Server(Limits(messages_a_second=10_000, tables_each=100, games_each=100_000))
    server.lobby_invite = LOBBY
    if first.write:
        arm(first)
    faults = await server.open_lobby()
    assert not faults, faults
    if not first.write:
        listener = await asyncio.start_server(answer, "127.0.0.1", 0)
        print(listener.sockets[0].getsockname()[1], flush=True)
    await asyncio.sleep(LONGEST_LIFE)


def main() -> None:
    list_editions()
    for line in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        try:
            asyncio.run(serve(json.decode(line, type=Plan)))
        except BaseException:
            traceback.print_exc()
        os._exit(0)


if __name__ == "__main__":
    main()
