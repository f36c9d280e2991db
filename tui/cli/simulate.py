"""`passgo simulate`."""

import json
import shlex
from pathlib import Path

import click

from passgo.tui.cli.options import ListingOption, bot_levels
from passgo.tui.cli.progress import jobs_option, play_series

_SEATS = 4


@click.command(
    epilog="""\b
Examples:
  passgo simulate --bot hard --bot normal --bot normal --bot normal --games 2000
  passgo simulate --bot mybot.py:MyBot --bot easy --seed 1 --json
  passgo simulate --edition uk --rule auctions=false
  passgo simulate --games 5 --save games && passgo replay games/game-1.sqlite3"""
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    cls=ListingOption,
    words=bot_levels,
    help="{}, baseline or path.py:Class, for one seat.  [default: four normal]",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**7),
    default=100,
    show_default=True,
    metavar="N",
    help="How many to play.",
)
@click.option(
    "--edition", default="us", show_default=True, metavar="NAME", help="An edition's name or file."
)
@click.option("--preset", metavar="NAME", help="A set of house rules.")
@click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help="A house rule; repeats.")
@click.option(
    "--seed", metavar="SEED", help="The same seed plays the same games.  [default: a new one]"
)
@jobs_option
@click.option("--cluster", metavar="ADDRESS", help="Play on the Dask scheduler at this address.")
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save each game in this folder, for `passgo replay`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as one line of JSON.")
def simulate(
    bots: tuple[str, ...],
    games: int,
    edition: str,
    preset: str | None,
    rules: tuple[str, ...],
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    folder: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and report who wins.

    The bots move one seat along from each game to the next. A game is stopped at round 1,000,
    and won by nobody.
    """
    from passgo.ai.arena import report
    from passgo.ai.arena.match import arrange
    from passgo.ai.registry import DEFAULT_LEVEL
    from passgo.engine.house_rules import parse_overrides

    if jobs and cluster is not None:
        raise click.UsageError("A cluster has its own workers, so leave out --jobs.")
    if folder and cluster is not None:
        raise click.UsageError("A cluster's workers cannot save here, so leave out --save.")
    names = bots or (DEFAULT_LEVEL,) * _SEATS
    match = arrange(edition, names, seed, preset, parse_overrides(rules))
    if folder:
        from passgo.net.saves.recording import saving_to

        match = saving_to(folder, match, games)
    tally = play_series(match, games, jobs, cluster)
    for line in report.fault_lines(tally):
        click.echo(line, err=True)
    if as_json:
        click.echo(json.dumps(report.as_data(match, names, tally)))
    else:
        click.echo("\n".join(report.as_lines(match, names, tally)))
        if folder:
            first = shlex.quote(str(folder / "game-1.sqlite3"))
            click.echo(f"The games are saved. To see the first: passgo replay {first}")
