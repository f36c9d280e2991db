"""How strong the bots of an edition are, how long `hard` thinks, and how true the chances are.

python -m tests.bench.strength [EDITION] [--games 2000] [--only ROW]... [--seed NAME]

Each row plays four-player games, one bot against three alike, with seats rotated. The seeds begin
with "measure/", which tuning never uses.
"""

import time
from collections.abc import Callable, Iterator
from importlib import import_module
from statistics import fmean, quantiles

import click

from passgo.ai import coach
from passgo.ai.arena.match import LAST_ROUND, Series, arrange, play_until
from passgo.ai.bot_scheduler import BotRequest, BotScheduler
from passgo.engine.moves import Move
from passgo.engine.state import State
from tests.bench.tune import positions

TIMED_GAMES = 200


def wins(series: Series, games: int) -> Iterator[str]:
    tally = series.play(range(games))
    low, high = tally.interval(0)
    yield (
        f"wins {tally.share(0):.1%} ({low:.1%} to {high:.1%}); {tally.finished / games:.1%} of"
        f" games end, in a median of {tally.length(50)} rounds"
    )


def swindles(series: Series, games: int) -> Iterator[str]:
    swindled = import_module(f"tests.ai.{series.edition.ruleset}.swindler").SwindledSeries
    return wins(swindled(series.edition, series.rules, series.entrants, series.seed), games)


class Stopwatch(BotScheduler):
    """Times one seat's moves."""

    def __init__(self, scheduler: BotScheduler, seat: int, seconds: list[float]) -> None:
        super().__init__(scheduler.bots)
        self.seat, self.seconds = seat, seconds

    def ask(self, request: BotRequest, view: State) -> Move:
        began = time.process_time()
        move = super().ask(request, view)
        if request.seat == self.seat:
            self.seconds.append(time.process_time() - began)
        return move


def thinking(series: Series, games: int) -> Iterator[str]:
    seconds: list[float] = []
    for number in range(min(games, TIMED_GAMES)):
        game, scheduler = series.set_up(number)
        play_until(game, Stopwatch(scheduler, series.seat_of(0, number), seconds), LAST_ROUND)
    ms = [each * 1000 for each in seconds]
    mean, p99, most = fmean(ms), quantiles(ms, n=100)[-1], max(ms)
    yield f"{mean:.2f} ms a move; 99th percentile {p99:.1f} ms; at most {most:.0f} ms"


def tenths(series: Series, games: int) -> list[tuple[float, float, int]]:
    """For each tenth of the range: the mean chance, the share won, and how many there were."""
    found: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for view, winners in positions(series, games, every=3):
        chances = coach.chances(view)
        for seat in view.seats_in():
            won = (seat in winners) / len(winners)
            found[min(int(chances[seat] * 10), 9)].append((chances[seat], won))
    return [(*map(fmean, zip(*pairs, strict=True)), len(pairs)) for pairs in found if pairs]


def calibration(series: Series, games: int) -> Iterator[str]:
    rows = tenths(series, games)
    yield f"worst tenth is out by {max(abs(said - won) for said, won, _ in rows) * 100:.1f} points"
    yield from (f"  said {said:5.1%}, won {won:5.1%} of {count:,}" for said, won, count in rows)


ROWS: dict[str, tuple[Callable[[Series, int], Iterator[str]], str, str]] = {
    "normal-easy": (wins, "normal", "easy"),
    "hard-normal": (wins, "hard", "normal"),
    "normal-baseline": (wins, "normal", "baseline"),
    "normal-normal": (wins, "normal", "normal"),
    "swindler-normal": (swindles, "normal", "normal"),
    "swindler-hard": (swindles, "normal", "hard"),
    "thinking": (thinking, "hard", "normal"),
    "calibration": (calibration, "normal", "normal"),
}


@click.command(help=__doc__)
@click.argument("edition", default="us")
@click.option("--games", default=2000)
@click.option("--only", multiple=True, type=click.Choice(list(ROWS)))
@click.option("--seed", default="1")
def main(edition: str, games: int, only: tuple[str, ...], seed: str) -> None:
    for name in only or ROWS:
        row, one, others = ROWS[name]
        series = arrange(edition, [one, others, others, others], f"measure/{seed}/{name}")
        click.echo(f"{name}: " + "\n".join(row(series, games)))


if __name__ == "__main__":
    main()
