"""`passgo resume`."""

from typing import Any

import click

from passgo.tui.cli.options import (
    hosting_options,
    saved_games,
    screen_options,
    take_hosting_options,
)
from passgo.tui.settings import Pace


@click.command(
    epilog="""\b
Examples:
  passgo resume
  passgo resume k7m2qx --pace fast
  passgo resume k7 --port 2200"""
)
@click.argument("game", metavar="[ID]", required=False, shell_complete=saved_games)
@hosting_options("as before")
@screen_options
def resume(game: str | None, pace: Pace | None, plain: bool, **hosting: Any) -> None:
    """Go on with a saved game: by default, the latest.

    The start of an ID is enough. A hosted game comes back with the same link, line and seats.
    """
    from passgo.tui.cli.launch import launch

    moved = take_hosting_options(hosting)
    launch(lambda local_host, _: local_host.resume(game, **moved), pace=pace, plain=plain)
