"""Fits the island forecast to the Miles that players really end with, by least squares.

    python -m tests.bench.fit_island --games 800 --write

Every player's score says more than who won, so this needs fewer games than `tune fit`. Follow it
with `python -m tests.bench.tune fit island hard lap_luck last_doubt`,
which turns Miles into chances.
"""

import copy
from collections.abc import Iterator, Sequence
from math import sqrt
from operator import mul
from statistics import fmean

import click

from passgo.ai.arena.match import LAST_ROUND, arrange, play_until
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.style import IslandStyle
from passgo.ai.levels import Weights, weights_of
from passgo.config import SHIPPED
from passgo.engine.island.queries import miles
from passgo.engine.island.state import IslandState
from tests.bench.tune import solve, write_weights

KEYS = (
    *("claims", "haggler", "later", "rate", "change", "choice", "room_limit", "limit_power"),
    *("cards", "seventh", "seventh_lag", "race_doubt"),
)
EVERY = 6  # rounds between the positions taken from a game
PULL = 3000  # squared Miles of error that it is worth to keep a weight from doubling
Position = tuple[IslandState, list[int]]  # and each seat's Miles at the end


def positions(games: int, seed: str) -> Iterator[Position]:
    series = arrange("island", ["normal"] * 4, f"tune/{seed}")
    for number in range(games):
        game, scheduler = series.set_up(number)
        state, seen = game.state, []
        for stop in range(2 + number % EVERY, LAST_ROUND, EVERY):
            play_until(game, scheduler, stop)
            if state.over:
                break
            seen.append(copy.deepcopy(state, {id(state.edition): state.edition}))
        yield from ((view, [*map(miles, state.players)]) for view in seen)


def errors(sample: Sequence[Position], weights: Weights, start: Weights) -> list[float]:
    style = IslandStyle(**weights)
    found = [
        outlook.miles - scores[seat]
        for view, scores in sample
        for seat, outlook in Forecast(view, style).outlooks.items()
    ]
    return found + [sqrt(PULL) * (weights[key] / start[key] - 1) for key in KEYS]


def fit(sample: Sequence[Position], start: Weights, steps: int) -> dict[str, float]:
    """Damped Gauss-Newton steps."""
    weights = dict(start)
    now = errors(sample, weights, start)
    for _ in range(steps):
        click.echo(f"{len(sample)} positions, off by {_size(now):.2f} Miles")
        slopes = []
        for key in KEYS:
            nudged = errors(sample, weights | {key: weights[key] + 1e-3}, start)
            slopes.append([(new - old) / 1e-3 for new, old in zip(nudged, now, strict=True)])
        curvature = [[sum(map(mul, one, other)) for other in slopes] for one in slopes]
        for damping in (0.001, 0.03, 0.3, 3):
            # In proportion to each weight's own curvature, since they differ a thousandfold.
            damped = [
                [cell * (1 + damping * (row == column)) for column, cell in enumerate(cells)]
                for row, cells in enumerate(curvature)
            ]
            step = solve(damped, [-sum(map(mul, slope, now)) for slope in slopes], 0)
            trial = weights | {
                key: max(weights[key] + change, weights[key] / 3)
                for key, change in zip(KEYS, step, strict=True)
            }
            if _size(then := errors(sample, trial, start)) < _size(now):
                weights, now = trial, then
                break
    click.echo(f"off by {_size(now):.2f} Miles")
    return {key: weights[key] for key in KEYS}


def _size(found: Sequence[float]) -> float:
    return sqrt(fmean(error * error for error in found))


@click.command(help=__doc__)
@click.option("--games", default=800)
@click.option("--steps", default=3)
@click.option("--seed", default="1")
@click.option("--write", is_flag=True)
def main(games: int, steps: int, seed: str, write: bool) -> None:
    found = fit(list(positions(games, seed)), weights_of("island", "normal"), steps)
    click.echo("\n".join(f"{key} = {value:.3g}" for key, value in found.items()))
    if write:
        path = SHIPPED / "bots" / "island.toml"
        path.write_text(write_weights(path.read_text("utf-8"), "normal", found), "utf-8")


if __name__ == "__main__":
    main()
