"""`passgo play`."""

from typing import Any

import click

from passgo.tui.cli.options import new_game_options, screen_options
from passgo.tui.settings import Pace


@click.command(
    epilog="""\b
Examples:
  passgo play
  passgo play --player Ann --player Bo --bot hard
  passgo play --edition uk --preset short --rule auctions=false
  passgo play --edition island --pace fast
  passgo play --plain --seed 7"""
)
@new_game_options
@screen_options
def play(pace: Pace | None, plain: bool, **options: Any) -> None:
    """Start a game at once.

    With no seats given, it is you and three bots; with only bots given, you and those.
    """
    from passgo.tui.cli.launch import launch
    from passgo.tui.cli.new_game import NewGame

    launch(NewGame(**options).open, pace=pace, plain=plain)
