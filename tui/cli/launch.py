"""Running a game for the person at this terminal, on the full screen or in plain mode."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.tui.cli.signals import on_stop_signal
from passgo.tui.local_host import LocalHost, LoginPrompts
from passgo.tui.settings import Pace, Settings, load_settings
from passgo.tui.terminal.login_prompts import secret, trust

if TYPE_CHECKING:
    from textual.screen import Screen

    from passgo.net.client.client import Client
    from passgo.tui.local_host import GuestHandlers

Opener = Callable[[LocalHost, Pace], Awaitable["Client"]]

SIGNALLED = 128  # a shell reports this, plus its number, for the signal that ended a program


def show_screen(only: Callable[[], Screen[None]] | None, advice: str) -> None:
    """Show one screen that needs no table, or the title. Without a terminal, give the advice."""
    _need_terminal(advice)
    _run(_show(LocalHost(_load_guest_handlers), load_settings(), only=only))


def launch(opener: Opener, *, pace: Pace | None, plain: bool) -> None:
    """Open the table before the screen, so that any error is printed on the bare terminal."""
    if not plain:
        _need_terminal("add --plain to play without one")
    settings = load_settings()
    _run(_play(opener, replace(settings, pace=pace or settings.pace), plain))


async def _play(opener: Opener, settings: Settings, plain: bool) -> None:
    async with LocalHost(_load_guest_handlers, LoginPrompts(trust, secret)) as local_host:
        client = await opener(local_host, settings.pace)
        client.wants_comments = settings.comments
        if plain:
            from passgo.tui.cli.stdio import play_on_stdio

            await play_on_stdio(client, local_host, settings.pace)
        else:
            await _show(local_host, settings, client)


async def _show(
    local_host: LocalHost,
    settings: Settings,
    client: Client | None = None,
    only: Callable[[], Screen[None]] | None = None,
) -> None:
    from passgo.tui.app import PassgoApp

    async with local_host:
        app = PassgoApp(client, settings=settings, local_host=local_host, only=only)
        exit_message = await app.run_locally()
        if app.wants_plain and app.client:
            from passgo.tui.cli.stdio import play_on_stdio

            local_host.prompts = LoginPrompts(trust, secret)
            await play_on_stdio(app.client, local_host, app.settings.pace)
    if exit_message:
        click.echo(exit_message)


def _need_terminal(advice: str) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise PassgoError(f"The full screen needs a terminal; {advice}.")


def _load_guest_handlers() -> GuestHandlers:
    from passgo.tui.guest import run_browser_guest, run_guest

    return run_guest, run_browser_guest


def _run(main: Coroutine[object, object, None]) -> None:
    """Run to the end. A signal cancels it as Ctrl-C does, so that guests are told why."""
    received: list[int] = []  # Textual swallows the cancellation, so that alone cannot tell us

    async def guarded() -> None:
        task = asyncio.current_task()

        def stop(number: int) -> None:
            if task and not received:  # a closing window may hang up twice
                received.append(number)
                task.cancel()

        on_stop_signal(stop)
        await main

    with suppress(asyncio.CancelledError):
        asyncio.run(guarded())
    if received:
        with suppress(OSError):  # the terminal may be gone
            click.echo("Stopped.", err=True)
        click.get_current_context().exit(SIGNALLED + received[0])
