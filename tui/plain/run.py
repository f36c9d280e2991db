"""Plain mode's main loop."""

import asyncio
from collections.abc import Awaitable, Callable

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.tui.exit_message import SshLines
from passgo.tui.plain.announcer import Announcer
from passgo.tui.plain.console import Console
from passgo.tui.plain.interpreter import Interpreter

ReadLine = Callable[[], Awaitable[str | None]]


async def run_plain(
    client: Client,
    read_line: ReadLine,
    write: Callable[[str], object],
    *,
    is_serving: bool = False,
    ssh_lines: SshLines | None = None,
) -> None:
    """Play until `quit`, the end of input (None) or the loss of the connection.

    Lines have no line ends. A user who `is_serving` the game from their own process resumes it
    instead of rejoining, and so gets no rejoin line. `ssh_lines` replaces the server's own lines,
    whose address may not be the one that this user connected to.
    """
    console = Console(client, write, is_serving, ssh_lines)
    console.tell("passgo, in plain mode. Type help for the commands.")
    announcer = Announcer(console)
    announcer.announce_arrival()
    stop_listening = client.listen(announcer.announce)
    reading = asyncio.create_task(_read_commands(Interpreter(console), read_line))
    closing = asyncio.create_task(client.wait_closed())
    try:
        await asyncio.wait([reading, closing], return_when=asyncio.FIRST_COMPLETED)
        if reading.done():
            reading.result()
        announcer.announce_departure()
    finally:
        stop_listening()
        reading.cancel()
        closing.cancel()


async def _read_commands(interpreter: Interpreter, read_line: ReadLine) -> None:
    line: str | None = None
    while not interpreter.finished:
        try:
            await (interpreter.begin() if line is None else interpreter.execute(line))
        except PassgoError as error:
            interpreter.console.tell(*str(error).splitlines())
        if interpreter.finished or (line := await read_line()) is None:
            return
