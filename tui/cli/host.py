"""`passgo host`."""

from typing import Any

import click

from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.tui.cli.options import (
    hosting_options,
    new_game_options,
    screen_options,
    take_hosting_options,
)
from passgo.tui.settings import Pace


@click.command(
    epilog="""\b
Examples:
  passgo host
  passgo host --online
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
@hosting_options(web="on, except with --via")
@screen_options
def host(pace: Pace | None, plain: bool, **options: Any) -> None:
    """Start a game that friends join by a link or by ssh.

    It shows what to send them, and begins when the seats are full or when you say so.
    With no seats given, it is you, one friend and two bots.
    """
    from passgo.net.saves.records import Hosting
    from passgo.tui.cli.launch import launch
    from passgo.tui.cli.new_game import NewGame

    given = take_hosting_options(options)
    hosting = Hosting(**{"port": DEFAULT_PORT, "web": None if "via" in given else True, **given})
    launch(NewGame(hosting=hosting, **options).open, pace=pace, plain=plain)
