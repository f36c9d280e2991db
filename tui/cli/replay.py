"""`passgo replay`."""

import click

from passgo.tui.cli.options import saved_games


@click.command(
    epilog="""\b
Examples:
  passgo replay
  passgo replay k7m2qx"""
)
@click.argument("game", metavar="[ID]", required=False, shell_complete=saved_games)
def replay(game: str | None) -> None:
    """Step through a saved game: by default, the latest."""
    from passgo.net.saves.replay import open_replay
    from passgo.tui.cli.launch import show_screen
    from passgo.tui.screens.replay import ReplayScreen

    saved = open_replay(game)
    show_screen(
        lambda: ReplayScreen(saved),
        f"`log all` in `passgo resume {saved.id} --plain` tells the game in words",
    )
