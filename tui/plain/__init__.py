"""Plain mode: the whole game in lines of text, for screen readers and scripts."""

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
    """Play until `quit`, the end of input (None) or the loss of the table.

    Lines are read and written without their line ends. Whoever `is_serving` the game from their
    own process comes back by resuming it, and so is given no rejoin line. `ssh_lines` stands in
    for the table's own lines, whose address may not be the one that this person came by.
    """
    console = Console(client, write, is_serving, ssh_lines)
    console.tell("passgo, in plain mode. Type help for the commands.")
    announcer = Announcer(console)
    announcer.arrive()
    stop_listening = client.listen(announcer.announce)
    talking = asyncio.create_task(_converse(Interpreter(console), read_line))
    closing = asyncio.create_task(client.wait_closed())
    try:
        await asyncio.wait([talking, closing], return_when=asyncio.FIRST_COMPLETED)
        if talking.done():
            talking.result()
        announcer.depart()
    finally:
        stop_listening()
        talking.cancel()
        closing.cancel()


async def _converse(interpreter: Interpreter, read_line: ReadLine) -> None:
    line: str | None = None
    while not interpreter.finished:
        try:
            await (interpreter.begin() if line is None else interpreter.obey(line))
        except PassgoError as error:
            interpreter.console.tell(*str(error).splitlines())
        if interpreter.finished or (line := await read_line()) is None:
            return
