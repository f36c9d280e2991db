"""The SSH session handler: the full screen on a terminal, and plain mode without one."""

import asyncio

from passgo.net.client.client import Client
from passgo.net.ssh.session import SshSession
from passgo.tui.app import PassgoApp
from passgo.tui.exit_message import SshLines
from passgo.tui.plain.run import run_plain
from passgo.tui.settings import Settings
from passgo.tui.terminal.lines import EchoingLineIO, LineIO

_CANNOT_DRAW = ("dumb", "unknown")


async def run_guest(client: Client, session: SshSession, lines: SshLines) -> None:
    """The function to hand to `listen`. A screen gets the client, and nothing of the host's."""
    text = EchoingLineIO(session) if session.has_terminal else LineIO(session)
    if not session.has_terminal:
        text.write("For the full screen, connect from a terminal with ssh -t.")
    if not session.has_terminal or session.environ["TERM"] in _CANNOT_DRAW:
        await _play_plain(client, session, text)
        return
    # Bots keep to the slowest pace, so a guest starts at the host's rather than slow it unasked.
    settings = Settings(pace=client.table.pace) if client.at_table else Settings()
    if exit_message := await PassgoApp(client, settings=settings, ssh_lines=lines).run_remotely(
        session
    ):
        text.write(exit_message)


async def _play_plain(client: Client, session: SshSession, text: LineIO) -> None:
    """Until the guest quits or the connection drops, even while a command is waiting."""
    playing = asyncio.create_task(run_plain(client, text.read_line, text.write))
    dropping = asyncio.create_task(session.gone.wait())
    try:
        await asyncio.wait([playing, dropping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
    finally:
        playing.cancel()
        dropping.cancel()
