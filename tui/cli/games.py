"""`passgo games`."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from passgo.net.saves.catalog import SavedGame

HEADINGS = ("ID", "Last played", "Edition", "State", "Players")


@click.command(epilog="\b\nExamples:\n  passgo games\n  passgo resume k7m2qx")
def games() -> None:
    """List the saved games, the last played first."""
    from passgo.engine.text import printable
    from passgo.net.saves.catalog import list_games

    saved = list_games(receipts=True)
    if not saved:
        click.echo("There are no saved games yet: start one with `passgo play`.")
        return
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
