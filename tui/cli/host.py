"""`passgo host`."""

from typing import Any

import click

from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.tui.cli.options import hosting_options, new_game_options, screen_options
from passgo.tui.settings import Pace


@click.command(
    epilog="""\b
Examples:
  passgo host
  passgo host --player Ann --open 2 --bot hard
  passgo host --open 3 --port 2200 --preset timed
  passgo host --open 3 --via me@example.org"""
)
@click.option(
    "--open",
    "open_seats",
    metavar="N",
    type=click.IntRange(0, 8),
    help="Keep this many seats for friends. Default: 1.",
)
@new_game_options
@hosting_options()
@screen_options
def host(
    port: int | None,
    bind: str | None,
    via: str | None,
    pace: Pace | None,
    plain: bool,
    **options: Any,
) -> None:
    """Start a game that friends join with plain ssh.

    It shows the line to send them, and begins when the seats are full or when you say so.
    With no seats given, it is you, one friend and two bots.
    """
    from passgo.net.saves.records import Hosting
    from passgo.tui.cli.launch import launch
    from passgo.tui.cli.new_game import NewGame

    hosting = Hosting(DEFAULT_PORT if port is None else port, bind, via)
    launch(NewGame(hosting=hosting, **options).open, pace=pace, plain=plain)
