"""Runs a lobby server until it is told to stop."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click

from passgo.config import data_folder
from passgo.net.gateway import Gateway
from passgo.net.server.control import control_socket
from passgo.net.server.invites import ANY_NAME, new_invite
from passgo.net.server.open_files import fit_to_open_files
from passgo.net.server.server import Server
from passgo.tui.cli.headless.settings import ServerSettings
from passgo.tui.cli.signals import on_stop_signal
from passgo.tui.guest import run_browser_guest, run_guest
from passgo.tui.logs import log_to_stderr
from passgo.tui.terminal import login_prompts

log = logging.getLogger(__name__)

MOST_WARNINGS = 20


async def serve_lobby(settings: ServerSettings, renew_invite: bool) -> None:
    log_to_stderr(logging.getLevelNamesMapping()[settings.log.upper()])
    async with AsyncExitStack() as stack:
        limits = fit_to_open_files(settings.limits)
        server = await stack.enter_async_context(Server(limits, retention=settings.retention))
        gateway = await stack.enter_async_context(_gateway(server, settings))
        await gateway.open(settings.hosting)
        stack.push_async_callback(server.close)  # before the gateway, so that guests hear why
        stop = asyncio.Event()
        on_stop_signal(lambda _: stop.set(), interrupt=True)
        if not (settings.public or settings.authorized_keys):
            server.lobby_invite = _lobby_invite(renew_invite)
        _warn(await server.open_lobby(public=settings.public))
        await stack.enter_async_context(control_socket(server.admin, data_folder()))
        if settings.public and 1 < limits.tables <= limits.tables_each:
            log.warning("One address can take every table: set limits.tables_each lower.")
        gateway.start()
        log.info("Listening on port %d with host key %s", gateway.ssh.port, gateway.ssh.fingerprint)
        _keep_welcoming(settings, gateway, server.lobby_invite or ANY_NAME)
        await stop.wait()
        log.info("Stopping")
    log.info("Stopped, with every table saved")


def _gateway(server: Server, settings: ServerSettings) -> Gateway:
    return Gateway(
        server,
        run_guest,
        run_browser_guest,
        public=settings.public,
        authorized_keys=Path(settings.authorized_keys) if settings.authorized_keys else None,
        trust=login_prompts.trust,
        secret=login_prompts.secret,
    )


def _warn(faults: list[str]) -> None:
    for fault in faults[:MOST_WARNINGS]:
        log.warning("%s", fault)
    if more := len(faults[MOST_WARNINGS:]):
        log.warning("%d more saves cannot be read: `passgo games` lists them.", more)


def _keep_welcoming(settings: ServerSettings, gateway: Gateway, word: str) -> None:
    """Print the ways in now, and again whenever a relay changes them."""
    printed = ""

    def welcome() -> None:
        nonlocal printed
        if printed != (printed := _welcome(settings, gateway, word)):
            click.echo(printed)

    welcome()
    gateway.watchers.add(welcome)


def _welcome(settings: ServerSettings, gateway: Gateway, word: str) -> str:
    links = gateway.links(word)
    who = f"Anyone who has {'one of these' if links else 'this line'}"
    if settings.public:
        who = "Anyone"
    elif settings.authorized_keys:
        who = f"Anyone whose key is in {settings.authorized_keys}"
    ways = [f"  {way}" for way in (*gateway.lines(word), *links)]
    return "\n".join([f"{who} can enter the lobby:", *ways, *gateway.notes, *gateway.warnings])


def _lobby_invite(renew: bool) -> str:
    """Kept on disk, so that the invite still works after a restart."""
    path = data_folder() / "lobby_invite"
    with suppress(FileNotFoundError, UnicodeError):
        if not renew and (kept := path.read_text(encoding="utf-8-sig").strip()):
            return kept
    invite = new_invite()
    path.touch(mode=0o600)
    path.write_text(f"{invite}\n", encoding="utf-8")
    return invite
