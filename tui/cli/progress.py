"""Playing a series of bots' games behind a progress bar."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from passgo.ai.arena.match import Series
    from passgo.ai.arena.tally import Tally

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 61),
    metavar="N",
    help="Processes to play in.  [default: one for each core]",
)


def play_series(
    series: Series, games: int, jobs: int | None, cluster: str | None = None, label: str = ""
) -> Tally:
    """The bar goes to standard error, and only if that is a terminal."""
    from passgo.ai.arena import workers

    with click.progressbar(
        length=games, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        return workers.run(
            series, games, jobs=jobs or workers.cores(), cluster=cluster, progress=bar.update
        )
