"""`passgo replay`."""

from pathlib import Path

import click

from passgo.tui.cli.options import saved_games


@click.command(
    epilog="""\b
Examples:
  passgo replay
  passgo replay k7m2qx
  passgo replay games/game-1.sqlite3"""
)
@click.argument("game", metavar="[ID | FILE]", required=False, shell_complete=saved_games)
def replay(game: str | None) -> None:
    """Step through a saved game: by default, the latest."""
    from passgo.net.saves.replay import open_replay, read_replay
    from passgo.tui.cli.launch import show_screen
    from passgo.tui.screens.replay import ReplayScreen

    if game and (Path(game).is_file() or Path(game).name != game):
        saved, first = read_replay(Path(game)), "once the file is among your saved games, "
    else:
        saved, first = open_replay(game), ""
    show_screen(
        lambda: ReplayScreen(saved),
        f"{first}`log all` in `passgo resume {saved.id} --plain` tells the game in words",
    )
