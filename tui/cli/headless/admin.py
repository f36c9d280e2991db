"""Runs the operator's commands, on the running server or else on its folder, and prints replies."""

import asyncio
from collections import Counter

import click

from passgo.config import data_folder
from passgo.engine.errors import PassgoError
from passgo.engine.sentences import counted
from passgo.engine.text import printable
from passgo.net.server.admin import Command, Games, Reply, Status, Verb
from passgo.net.server.control import send_command
from passgo.net.server.server import Server
from passgo.tui.cli.games import HEADINGS, game_row, print_table
from passgo.tui.cli.headless.settings import ServerSettings


def run_commands(settings: ServerSettings, verb: Verb, arguments: tuple[str, ...]) -> None:
    """One failure does not stop the rest."""
    failures = []
    for argument in arguments:
        try:
            _show(*asyncio.run(_run(settings, Command(verb, printable(argument[:200])))))
        except PassgoError as error:
            failures.append(str(error))
    if failures:
        raise PassgoError("\n".join(failures))


async def _run(settings: ServerSettings, command: Command) -> tuple[Reply, bool]:
    """The reply, and whether a running server gave it."""
    if (reply := await send_command(command, data_folder())) is not None:
        return reply, True
    async with Server(settings.limits, retention=settings.retention) as server:
        await server.open_lobby(upkeep=False)
        return await server.admin.run(command), False


def _show(reply: Reply, running: bool) -> None:
    match reply:
        case Status():
            _show_status(reply, running)
        case Games([]):
            click.echo("The lobby has no games.")
        case Games(games):
            rows = [
                (*game_row(game), access, " ".join(dict.fromkeys([game.origin, game.opener])))
                for game, access in games
            ]
            print_table((*HEADINGS, "Access", "Opened by"), rows)
        case _:
            click.echo(reply)


def _show_status(status: Status, running: bool) -> None:
    doing = Counter(guest.activity for guest in status.guests)
    if running:
        click.echo(
            f"{doing['playing']} playing and {doing['watching']} watching at"
            f" {counted(status.tables, 'table')}, and {doing['in the lobby']} in the lobby."
        )
    else:
        click.echo(f"No server is running on {data_folder()}.")
    click.echo(f"The lobby has {counted(status.games, 'saved game')}.")
    if status.guests:
        click.echo()
        guests = sorted(status.guests, key=lambda guest: (not guest.game, guest.game))
        rows = [(g.name, g.activity, g.game, g.address, g.key or "none") for g in guests]
        print_table(("Name", "Doing", "Game", "Address", "Key"), rows)
    if status.bans:
        click.echo("\n  ".join(["\nBanned:", *status.bans]))
