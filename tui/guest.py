"""The session handlers for guests: the full screen or plain mode, over SSH or in a browser."""

import asyncio
from functools import partial

from passgo.net.client.client import Client
from passgo.net.ssh.session import SshSession
from passgo.net.web.session import WebSession
from passgo.tui.app import PassgoApp
from passgo.tui.browser_tab import keep_tab_informed
from passgo.tui.exit_message import SshLines, rejoin_line
from passgo.tui.plain.run import run_plain
from passgo.tui.settings import Settings
from passgo.tui.terminal.browser_driver import BrowserDriver
from passgo.tui.terminal.lines import EchoingLineIO, LineIO

_CANNOT_DRAW = ("dumb", "unknown")


async def run_guest(client: Client, session: SshSession, lines: SshLines) -> None:
    """The SSH listener's handler. A screen gets the client, and nothing of the host's."""
    text = EchoingLineIO(session) if session.has_terminal else LineIO(session)
    if not session.has_terminal:
        text.write("For the full screen, connect from a terminal with ssh -t.")
    if session.has_terminal and session.environ["TERM"] not in _CANNOT_DRAW:
        app = _guest_app(client, lines)
        if exit_message := await app.run_remotely(session):
            text.write(exit_message)
        if not app.wants_plain:
            return
    await _play_plain(client, text, partial(_plain_lines, lines), session.gone)


async def run_browser_guest(client: Client, session: WebSession) -> None:
    """The web listener's handler. The page is told why it ends, and whether to try again."""
    stop_informing = keep_tab_informed(client, session)
    try:
        if session.is_plain:
            await _play_plain(client, LineIO(session), session.links, session.gone)
        else:
            await _guest_app(client, session.links).run_remotely(session, BrowserDriver)
    finally:
        stop_informing()
    has_seat = not client.closed and rejoin_line(client, session.links)
    farewell = "You have left the table. Your seat is kept." if has_seat else "You have left."
    session.end(client.close_reason or farewell, retry=client.may_return)


def _plain_lines(lines: SshLines, word: str) -> list[str]:
    return [line.replace("ssh ", "ssh -T ", 1) for line in lines(word)]


def _guest_app(client: Client, lines: SshLines) -> PassgoApp:
    # Bots keep to the slowest pace, so a guest starts at the host's rather than slow it unasked.
    settings = Settings(pace=client.pace) if client.at_table else Settings()
    return PassgoApp(client, settings=settings, ssh_lines=lines)


async def _play_plain(client: Client, text: LineIO, lines: SshLines, gone: asyncio.Event) -> None:
    """Until the guest quits or the connection drops, even while a command is waiting."""
    playing = asyncio.create_task(
        run_plain(
            client, text.read_line, text.write, complete_with=text.complete_with, ssh_lines=lines
        )
    )
    dropping = asyncio.create_task(gone.wait())
    try:
        await asyncio.wait([playing, dropping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
    finally:
        playing.cancel()
        dropping.cancel()
