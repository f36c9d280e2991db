"""`passgo games`."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

import click

from passgo.tui.cli.options import saved_games

if TYPE_CHECKING:
    from passgo.net.saves.catalog import SavedGame

HEADINGS = ("ID", "Last played", "Edition", "State", "Players")


@click.command(
    epilog="""\b
Examples:
  passgo games
  passgo resume k7m2qx
  passgo games --name k7m2qx "Friday night"
  passgo games --delete k7m2qx"""
)
@click.option(
    "--name",
    nargs=2,
    metavar="ID NAME",
    help="Give a game a name, which then works in place of its ID.",
)
@click.option(
    "--delete",
    metavar="ID",
    shell_complete=saved_games,
    help="Delete a game for good. It takes the whole ID.",
)
def games(name: tuple[str, str] | None, delete: str | None) -> None:
    """List the saved games, the last played first; or name or delete one."""
    if name and delete is not None:
        raise click.UsageError("Give --name or --delete, not both.")
    if name:
        _name(*name)
    elif delete is not None:
        _delete(delete)
    else:
        _list()


def _name(game: str, label: str) -> None:
    from passgo.net.saves.catalog import clean_label, find_game, label_save

    label_save(path := find_game(game), label := clean_label(label))
    click.echo(
        f"Game {path.stem} is called {label}." if label else f"Game {path.stem} has no name."
    )


def _delete(game: str) -> None:
    from passgo.engine.errors import BadInput
    from passgo.net.saves.catalog import delete_save, find_game

    path = find_game(game)
    if game.lower() != path.stem.lower():
        raise BadInput(f"Deleting cannot be undone, so give the whole ID: {path.stem}.")
    delete_save(path)
    click.echo(f"Game {path.stem} is deleted.")


def _list() -> None:
    from passgo.engine.text import printable
    from passgo.net.saves.catalog import list_games

    saved = list_games(receipts=True)
    if not saved:
        click.echo("There are no saved games yet: start one with `passgo play`.")
        return
    if any(game.label for game in saved):
        print_table((*HEADINGS, "Name"), ((*game_row(game), game.label) for game in saved))
    else:
        print_table(HEADINGS, map(game_row, saved))
    for game in saved:
        if game.fault:
            click.echo(printable(game.fault), err=True)


def print_table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    from passgo.engine.text import printable, width

    lines = [headings, *(tuple(printable(cell).strip() for cell in row) for row in rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    for row in lines:
        cells = (cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


def game_row(game: SavedGame) -> tuple[str, ...]:
    when = datetime.fromtimestamp(game.played_at).strftime("%Y-%m-%d %H:%M")
    return game.id, when, game.edition, _state(game), ", ".join(game.names)


def _state(game: SavedGame) -> str:
    if game.fault:
        return "cannot be read"
    if game.winners:
        state = f"won by {' and '.join(game.names[seat] for seat in game.winners)}"
    else:
        state = "not started" if game.stage == "waiting" else f"round {game.round}"
    return state + ", open now" * game.in_use
