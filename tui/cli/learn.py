"""`passgo learn`."""

import click

from passgo.engine.rulesets import NAMES
from passgo.tui.cli.options import screen_options
from passgo.tui.settings import Pace


@click.command(
    epilog="""\b
Examples:
  passgo learn
  passgo learn island --plain"""
)
@click.argument("game", type=click.Choice(NAMES, case_sensitive=False), default=NAMES[0])
@screen_options
def learn(game: str, pace: Pace | None, plain: bool) -> None:
    """Play a short guided game, which is not saved."""
    from passgo.tui.cli.launch import launch
    from passgo.tui.last_setup import default_name

    name = default_name()
    launch(lambda local_host, _: local_host.open_first_game(game, name), pace=pace, plain=plain)
