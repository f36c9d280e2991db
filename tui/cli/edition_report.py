"""`passgo edition report`."""

import json
import sys

import click

from passgo.tui.cli.progress import jobs_option, play_series


@click.command(
    epilog="""\b
Examples:
  passgo edition report hometown
  passgo edition report reef.toml --games 2000 --json"""
)
@click.argument("name", metavar="EDITION")
@click.option(
    "--games",
    type=click.IntRange(1, 10**5),
    default=400,
    show_default=True,
    metavar="N",
    help="How many to play on each board.",
)
@click.option("--seed", default="1", metavar="SEED", help="Another seed plays other games.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one line of JSON.")
def report(name: str, games: int, seed: str, jobs: int | None, as_json: bool) -> None:
    """Have bots play an edition, and show how it plays.

    Its figures stand beside those of us, or of island, with a sentence on anything lopsided.
    """
    from passgo.ai.arena.edition_report import BLOCKS, as_data, as_lines
    from passgo.ai.arena.edition_survey import arrange_survey, findings, sum_up, surveyor_of
    from passgo.engine.text import printable

    own = arrange_survey(name, seed)
    usual = arrange_survey(surveyor_of(own.edition).reference, seed)
    surveys = [
        sum_up(each.edition, play_series(each, games, jobs, label=printable(each.edition.title)))
        for each in ([own] if own.edition == usual.edition else [own, usual])
    ]
    found = findings(surveys[0], surveys[-1])
    if as_json:
        click.echo(json.dumps(as_data(surveys, found, seed)))
    else:
        blocks = _can_print(BLOCKS)
        click.echo("\n".join(as_lines(surveys, found, blocks=blocks)))


def _can_print(text: str) -> bool:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding) == text
