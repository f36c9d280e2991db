"""Tunes the weights in config/bots/ by play, for either ruleset.

    python -m tests.bench.tune play us hard --field practice --stop 45 margin=0,0.1 reserve
    python -m tests.bench.tune fit us normal --field practice sharpness horizon

`play` tries values of weights that steer a bot, and keeps those that win more. `fit` finds the
weights of the valuation that best foretell who wins. Each prints its findings, and `--write` puts
them in the file. Every seed here begins with "tune/", which no measurement uses.
"""

import copy
import re
from collections.abc import Iterator, Sequence
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

import click
import msgspec

from passgo.ai import coach
from passgo.ai.arena.match import Series, leaders, play_until
from passgo.ai.levels import Level, Weights, level_of, weights_of
from passgo.ai.ruleset_ai import ruleset_ai
from passgo.config import SHIPPED
from passgo.engine.state import State
from tests.ai.classic.sparring.field import LAST_FORECAST, LAST_ROUND, series_of

NUDGE = 1e-3
CONVINCING = 1.5  # standard errors by which a value must beat the present one
Position = tuple[State, tuple[int, ...]]  # and who went on to win


def positions(series: Series, games: int, every: int, most: int = 1000) -> Iterator[Position]:
    """From each game, up to `most` of the early positions, `every` few rounds apart."""
    for number in range(games):
        game, scheduler = series.set_up(number)
        seen = []
        for stop in range(2 + number % every, LAST_FORECAST, every):
            play_until(game, scheduler, stop)
            if game.state.over:
                break
            seen.append(_snapshot(game.view(())))
        play_until(game, scheduler, LAST_ROUND)
        ahead = game.state.winners or tuple(leaders(game.state))
        for view in Random(number).sample(seen, min(most, len(seen))):
            yield view, ahead


def _snapshot(view: State) -> State:
    light = msgspec.structs.replace(view, edition=None, rules=None)
    return msgspec.structs.replace(copy.deepcopy(light), edition=view.edition, rules=view.rules)


def try_values(
    series: Series, level: str, choices: dict[str, list[float]], games: int, stop: int = LAST_ROUND
) -> dict[str, dict[float, list[float]]]:
    """The outcomes under each value. Every game draws all the weights afresh, for each entrant of
    the level, so that one run tests them all. A game that reaches `stop` counts for the chance of
    winning it, which is quicker and less noisy than playing on."""
    ruleset = series.edition.ruleset
    outcomes: dict[str, dict[float, list[float]]] = {
        key: {value: [] for value in values} for key, values in choices.items()
    }
    random = Random(series.seed)
    for number in range(games):
        game, scheduler = series.set_up(number)
        drawn = {
            series.seat_of(who, number): {key: random.choice(choices[key]) for key in choices}
            for who, entrant in enumerate(series.entrants)
            if entrant == level
        }
        for seat, values in drawn.items():
            varied = Level(
                "", level_of(ruleset, level).bot, {**weights_of(ruleset, level), **values}
            )
            scheduler.bots[seat] = ruleset_ai(ruleset).make(varied, seat, number)
        play_until(game, scheduler, stop)
        chances = coach.chances(game.view(()))
        for seat, values in drawn.items():
            for key, value in values.items():
                outcomes[key][value].append(chances[seat])
    return outcomes


def fit_weights(
    sample: Sequence[Position], start: Weights, keys: Sequence[str], steps: int
) -> dict[str, float]:
    """Maximum likelihood by damped Newton steps, with the curvature taken from the gradients.

    It works on the logarithms of the weights, so each keeps its sign and its meaning.
    """
    weights = dict(start)
    scores = _log_chances(sample, weights)
    click.echo(f"{len(sample)} positions, log loss {-fmean(scores):.4f}")
    for _ in range(steps):
        slopes = []
        for key in keys:
            nudged = _log_chances(sample, {**weights, key: weights[key] * exp(NUDGE)})
            slopes.append([(new - old) / NUDGE for new, old in zip(nudged, scores, strict=True)])
        curvature = [[sum(map(float.__mul__, one, other)) for other in slopes] for one in slopes]
        for damping in (5, 50, 500, 5000):
            step = solve(curvature, [sum(slope) for slope in slopes], damping)
            changes = zip(keys, step, strict=True)
            trial = weights | {key: weights[key] * exp(change) for key, change in changes}
            if sum(trial_scores := _log_chances(sample, trial)) > sum(scores):
                weights, scores = trial, trial_scores
                break
        click.echo(f"log loss {-fmean(scores):.4f}")
    return {key: weights[key] for key in keys}


def _log_chances(sample: Sequence[Position], weights: Weights) -> list[float]:
    chances = ruleset_ai(sample[0][0].edition.ruleset).chances
    return [log(max(chances(view, weights)[winners[0]], 1e-4)) for view, winners in sample]


def solve(matrix: list[list[float]], right: list[float], damping: float) -> list[float]:
    """Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index, row in enumerate(rows):
        row[index] += damping
    for index, row in enumerate(rows):
        row[:] = [cell / row[index] for cell in row]
        for other in rows:
            if other is not row:
                other[:] = [a - other[index] * b for a, b in zip(other, row, strict=True)]
    return [row[-1] for row in rows]


def write_weights(text: str, level: str, weights: Weights) -> str:
    """The file's text with these values in the level's table, and its comments kept."""
    table = re.search(rf"^\[{level}\].*?(?=\n*^\[|\n*\Z)", text, re.M | re.S)
    if table is None:
        raise click.ClickException(f"The file has no table [{level}].")
    body = table[0]
    for key, value in weights.items():
        line = f"{key} = {float(f'{value:.3g}'):g}"
        body, found = re.subn(rf"^{key} *= *\S+", line, body, flags=re.M)
        body += "" if found else f"\n{line}"
    return text[: table.start()] + body + text[table.end() :]


def _play(
    series: Series, level: str, keys: Sequence[str], games: int, stop: int
) -> dict[str, float]:
    present = weights_of(series.edition.ruleset, level)
    choices = {}
    for key, _, listed in (key.partition("=") for key in keys):
        values = (
            map(float, listed.split(",")) if listed else (present[key] * 0.6, present[key] * 1.6)
        )
        choices[key] = sorted({present[key], *values})
    better = {}
    for key, outcomes in try_values(series, level, choices, games, stop).items():
        shares = {value: fmean(results) for value, results in outcomes.items()}
        now, best = shares[present[key]], max(shares, key=shares.__getitem__)
        error = stdev(outcomes[present[key]]) * sqrt(2 / len(outcomes[present[key]]))
        found = "  ".join(f"{value:g}: {share:.1%}" for value, share in shares.items())
        click.echo(f"{key:18} {found}  (a difference is good to {error:.1%})")
        if shares[best] - now > CONVINCING * error:
            better[key] = best
    return better


@click.command(help=__doc__)
@click.argument("method", type=click.Choice(["play", "fit"]))
@click.argument("edition")
@click.argument("level")
@click.argument("keys", nargs=-1, required=True)
@click.option("--field", multiple=True, default=["normal"], help="A level, sparring bot or pool.")
@click.option("--seats", default=4)
@click.option("--games", default=2000)
@click.option("--stop", default=LAST_ROUND, help="The round at which `play` stops a game.")
@click.option("--steps", default=4, help="Newton steps of `fit`.")
@click.option("--seed", default="1")
@click.option("--write", is_flag=True)
def tune(method: str, edition: str, level: str, keys: Sequence[str], **options: Any) -> None:
    field = (options["field"] * options["seats"])[: options["seats"] - 1]
    series = series_of([level, *field], f"tune/{options['seed']}", edition)
    ruleset = series.edition.ruleset
    if method == "play":
        found = _play(series, level, keys, options["games"], options["stop"])
    else:
        sample = list(positions(series, options["games"], every=3, most=5))
        found = fit_weights(sample, weights_of(ruleset, level), keys, options["steps"])
    click.echo("\n".join(f"{key} = {value:.3g}" for key, value in found.items()))
    if options["write"]:
        path = SHIPPED / "bots" / f"{ruleset}.toml"
        path.write_text(write_weights(path.read_text("utf-8"), level, found), "utf-8")


if __name__ == "__main__":
    tune()
