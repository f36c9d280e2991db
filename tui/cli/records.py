"""`passgo records`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from passgo.tui.cli.games import print_table
from passgo.tui.cli.options import plain_by_default

if TYPE_CHECKING:
    from passgo.net.saves.scoreboard import PlayerRecord, Scoreboard

_RIVALS_SHOWN = 3


@click.command(
    epilog="\b\nExamples:\n  passgo records\n  passgo records Ann\n  passgo records --edition uk"
)
@click.argument("name", default="")
@click.option("--edition", metavar="NAME", help="Count only this edition's games.")
@click.option(
    "--plain/--no-plain",
    default=plain_by_default,
    help="Print sentences in place of tables. Default: as in your settings.",
)
def records(name: str, edition: str | None, plain: bool) -> None:
    """Show each name's games, wins and head-to-head.

    They are worked out from the finished games that are saved here. With a NAME, it shows how
    that player has done against each other.
    """
    from passgo.engine.text import printable
    from passgo.net.saves.scoreboard import read_scoreboards
    from passgo.tui.record_text import record_sentences, require_name

    boards = read_scoreboards()
    if boards and edition is not None:
        boards = _of_edition(boards, edition)
    if plain or not boards:
        click.echo("\n".join(map(printable, record_sentences(boards, name))))
        return
    if name:
        require_name(boards, name)
    for place, board in enumerate(each for each in boards if not name or each.find(name)):
        click.echo("\n" * bool(place), nl=False)
        if name and (record := board.find(name)):
            _print_rivals(board, record)
        else:
            _print_board(board)


def _of_edition(boards: list[Scoreboard], wanted: str) -> list[Scoreboard]:
    """By its title, which is all that a save has, or else by its name or file."""
    from passgo.engine.editions import load_edition
    from passgo.engine.text import folded

    by_title = {folded(board.edition): board for board in boards if board.edition}
    board = by_title.get(folded(wanted)) or by_title.get(folded(load_edition(wanted).title))
    return [board] if board else []


def _print_board(board: Scoreboard) -> None:
    from passgo.engine.text import printable
    from passgo.tui.record_text import board_heading, record_name

    def row(record: PlayerRecord) -> tuple[str, ...]:
        rivals = record.rivals()[:_RIVALS_SHOWN]
        against = ", ".join(f"{each.wins}-{each.losses} {rival.name}" for rival, each in rivals)
        figures = str(record.games), str(record.wins), f"{record.percent}%"
        return record_name(record), *figures, against

    click.echo(printable(board_heading(board)))
    print_table(("Name", "Games", "Wins", "Won", "Head-to-head"), map(row, board.players))


def _print_rivals(board: Scoreboard, record: PlayerRecord) -> None:
    from passgo.engine.text import printable
    from passgo.tui.record_text import record_line, record_name

    click.echo(printable(f"{board.edition or 'All editions'}: {record.name} {record_line(record)}"))
    rows = (
        (record_name(rival), str(each.games), str(each.wins), str(each.losses))
        for rival, each in record.rivals()
    )
    print_table(("Against", "Games", "Wins", "Losses"), rows)
