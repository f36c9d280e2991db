"""Running a game for the person at this terminal, on the full screen or in plain mode."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.tui.local_host import LocalHost, LoginPrompts
from passgo.tui.settings import Pace, Settings, load_settings
from passgo.tui.terminal.asking import secret, trust

if TYPE_CHECKING:
    from textual.screen import Screen

    from passgo.net.client.client import Client

Opener = Callable[[LocalHost, Pace], Awaitable["Client"]]

SIGNALLED = 128  # a shell reports this, plus its number, for the signal that ended a program


def show_title() -> None:
    _need_terminal("`passgo play --plain` plays without one")
    _run(_show(LocalHost(), load_settings()))


def show_screen(make: Callable[[], Screen[None]], advice: str) -> None:
    """Show one screen that needs no table; without a terminal, give the advice."""
    _need_terminal(advice)
    _run(_show(LocalHost(), load_settings(), only=make))


def launch(opener: Opener, *, pace: Pace | None, plain: bool) -> None:
    """Get to a table first, so that whatever stands in the way is told on the bare terminal."""
    if not plain:
        _need_terminal("add --plain to play without one")
    settings = load_settings()
    _run(_play(opener, replace(settings, pace=pace or settings.pace), plain))


async def _play(opener: Opener, settings: Settings, plain: bool) -> None:
    async with LocalHost(LoginPrompts(trust, secret)) as venue:
        client = await opener(venue, settings.pace)
        if plain:
            from passgo.tui.cli.stdio import play_on_stdio

            await play_on_stdio(client, venue, settings.pace)
        else:
            await _show(venue, settings, client)


async def _show(
    venue: LocalHost,
    settings: Settings,
    client: Client | None = None,
    only: Callable[[], Screen[None]] | None = None,
) -> None:
    from passgo.tui.app import PassgoApp

    async with venue:
        parting = await PassgoApp(client, settings=settings, venue=venue, only=only).run_here()
    if parting:
        click.echo(parting)


def _need_terminal(advice: str) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise PassgoError(f"The full screen needs a terminal; {advice}.")


def _run(main: Coroutine[object, object, None]) -> None:
    """Run to the end. A signal unwinds it as Ctrl-C does, so that guests are told why."""
    received: list[int] = []  # Textual swallows the cancellation, so that alone cannot tell us

    async def guarded() -> None:
        task = asyncio.current_task()
        assert task

        def stop(number: int) -> None:
            if not received:  # a closing window may hang up twice
                received.append(number)
                task.cancel()

        for number in _stop_signals():
            with suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(number, stop, number)
        await main

    with suppress(asyncio.CancelledError):
        asyncio.run(guarded())
    if received:
        with suppress(OSError):  # the terminal may be gone
            click.echo("Stopped.", err=True)
        click.get_current_context().exit(SIGNALLED + received[0])


def _stop_signals() -> list[signal.Signals]:
    """Those that this system has, less one that `nohup` has put out of our way."""
    known = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    return [each for each in known if signal.getsignal(each) != signal.SIG_IGN]
