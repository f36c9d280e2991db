"""Playing a series of bots' games behind a progress bar."""

import sys

import click

from passgo.ai.arena import workers
from passgo.ai.arena.match import Series
from passgo.ai.arena.tally import Tally


def play_series(
    series: Series, games: int, jobs: int | None, cluster: str | None = None, label: str = ""
) -> Tally:
    """The bar goes to standard error, and only if that is a terminal."""
    with click.progressbar(
        length=games, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        return workers.run(
            series, games, jobs=jobs or workers.cores(), cluster=cluster, progress=bar.update
        )
