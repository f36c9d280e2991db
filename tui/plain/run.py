"""Plain mode's main loop."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.client.events import Entered
from passgo.net.ssh.target import Target
from passgo.tui.exit_message import SshLines
from passgo.tui.plain.announcer import Announcer
from passgo.tui.plain.completion import complete
from passgo.tui.plain.console import Console
from passgo.tui.plain.first_game import follow_guide
from passgo.tui.plain.interpreter import Interpreter
from passgo.tui.settings import Settings, save_settings
from passgo.tui.terminal.line_editor import Completer

ReadLine = Callable[[], Awaitable[str | None]]


async def run_plain(
    client: Client,
    read_line: ReadLine,
    write: Callable[[str], object],
    *,
    complete_with: Callable[[Completer], None] | None = None,
    settings: Settings | None = None,
    is_serving: bool = False,
    ssh_lines: SshLines | None = None,
    joined: Target | None = None,
) -> None:
    """Play until `quit`, the end of input (None) or the loss of the connection.

    Lines have no line ends. A terminal that completes them is given its completer.

    Only the local user has `settings`, and may change their file. A user who `is_serving` the game
    from their own process resumes it instead of rejoining, and so gets no rejoin line. `ssh_lines`
    replaces the server's rejoin lines, which may not follow the way that this user came.
    """
    console = Console(client, write, is_serving, ssh_lines, joined)
    if settings:
        console.brief, console.save_settings = settings.narration == "brief", save_settings
        console.pace = settings.pace
    if complete_with:
        complete_with(partial(complete, console))
    console.tell("passgo, in plain mode. Type help for the commands.")
    announcer = Announcer(console)
    announcer.announce_arrival()
    follow_guide(console)
    stop_listening = client.listen(announcer.announce)
    closing = asyncio.create_task(_bid_in_turn(console))
    reading = asyncio.create_task(_read_commands(Interpreter(console), read_line))
    try:
        await asyncio.wait([reading, closing], return_when=asyncio.FIRST_COMPLETED)
        if reading.done():
            reading.result()
        announcer.announce_departure()
    finally:
        stop_listening()
        console.hold.stop_timer()
        reading.cancel()
        closing.cancel()


async def _bid_in_turn(console: Console) -> None:
    """Have the bots wait for our bids, at every table entered. Ends as the client closes."""
    feed = console.client.events()
    with suppress(PassgoError):
        if console.client.at_table:
            await console.send_pace()
    async for event in feed:
        if isinstance(event, Entered):
            with suppress(PassgoError):
                await console.send_pace()


async def _read_commands(interpreter: Interpreter, read_line: ReadLine) -> None:
    console = interpreter.console
    line: str | None = None
    while True:
        try:
            await (interpreter.begin() if line is None else interpreter.execute(line))
        except PassgoError as error:
            console.tell(*str(error).splitlines())
        if console.finished or (line := await read_line()) is None:
            return
