"""Fits the classic valuation's network, by TD(lambda) on a fast model of the game.

uv run --with numpy python -m tests.bench.fit_classic [--passes 150] [--resume] [--write]

It needs a C compiler. Each pass plays fresh games with the network as it stands, and
takes Adam steps on them. At the end it checks that the product computes the same chances.
"""

import ctypes
import subprocess
import tempfile
import tomllib
from pathlib import Path

import click
import numpy as np

from passgo.ai.classic import features
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.network import PATH, Network
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.classic.values import pieces
from passgo.engine.rng import Rng, new_secret
from tests.bench.fit_classic.board import BOARD, EDITION, header

FEATURES, FIRST, SECOND = features.COUNT, 32, 12
ROWS = 600_000  # in a pass: one for each player in each position
BATCH = 512  # positions
# 1 for a feature that can only help a player, and -1 for one that can only harm.
DIRECTIONS = np.zeros(FEATURES, np.float32)
DIRECTIONS[features.MONEY :] = [1] * 5 + [-1] * 3  # their money's five, then the rivals' three
PENALTY_WEIGHT = 0.01


def compile_model():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "board.h").write_text(header(FEATURES=FEATURES, FIRST=FIRST, SECOND=SECOND))
        source, library = Path(__file__).with_name("self_play.c"), f"{folder}/model.so"
        flags = ["-O3", "-march=native", "-fopenmp-simd", "-fno-math-errno", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, "-I", folder, source, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(library)


def load(model, layers, seed):
    model.load(np.concatenate([layer.ravel() for layer in layers]).ctypes, ctypes.c_uint64(seed))


def batches(model, rng, trace):
    """Shuffled positions: their rows of features, the targets, and where each position starts."""
    table = np.empty((ROWS, FEATURES + 2), np.float32)
    table = table[: model.generate(table.ctypes, ROWS, ctypes.c_float(trace))]
    firsts = np.flatnonzero(table[:, -1])
    sizes = np.diff(firsts, append=len(table))
    for chosen in np.array_split(rng.permutation(len(firsts)), len(firsts) // BATCH):
        size = sizes[chosen]
        starts = size.cumsum() - size
        rows = table[np.repeat(firsts[chosen] - starts, size) + np.arange(size.sum())]
        yield rows[:, :FEATURES], rows[:, FEATURES], starts, size


def gradients(layers, inputs, targets, starts, sizes):
    """The cross-entropy of a softmax over each position's players, and its gradients.

    They include a penalty wherever a feature moves the score against its direction.
    """
    first, second, last = layers
    hidden = inputs @ first[:-1] + first[-1]
    deep = abs(hidden) @ second[:-1] + second[-1]
    odds = np.exp(abs(deep) @ last)
    chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    error = (chances - targets) / len(starts)
    at_deep = np.outer(error, last) * np.sign(deep)
    at_hidden = at_deep @ second[:-1].T * np.sign(hidden)
    slopes = [
        np.vstack([inputs.T @ at_hidden, at_hidden.sum(0)]),
        np.vstack([abs(hidden).T @ at_deep, at_deep.sum(0)]),
        abs(deep).T @ error,
    ]
    add_penalty(slopes, layers, np.sign(hidden), np.sign(deep), PENALTY_WEIGHT / len(starts))
    return -(targets @ np.log(chances)) / len(starts), slopes


def add_penalty(slopes, layers, hidden_signs, deep_signs, weight):
    """Without it, the network finds positions in which to lose money is a gain."""
    first, second, last = layers[0][:-1], layers[1][:-1], layers[2]
    by_deep = deep_signs * last  # the score's derivatives, by each layer
    by_hidden = by_deep @ second.T * hidden_signs
    at_inputs = -weight * DIRECTIONS * (by_hidden @ first.T * DIRECTIONS < 0)
    at_hidden = at_inputs @ first * hidden_signs
    slopes[0][:-1] += at_inputs.T @ by_hidden
    slopes[1][:-1] += at_hidden.T @ by_deep
    slopes[2] += (at_hidden @ second * deep_signs).sum(0)


def train(model, layers, passes, rng, fresh):
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for number in range(passes):
        load(model, layers, int(rng.integers(1 << 62)))
        rate = (0.004 if fresh else 0.0015) * (1 - number / passes) ** 1.5 + 0.00003
        losses = []
        for batch in batches(model, rng, trace=0.95 if fresh and number < 3 else 0.65):
            loss, slopes = gradients(layers, *batch)
            losses.append(loss)
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-7)
        click.echo(f"pass {number + 1}: cross-entropy {np.mean(losses):.4f}")


def as_toml(layers):
    def row(values):
        return "[" + ", ".join(f"{value:.4f}" for value in values) + "]"

    first, second = ("".join(f"  {row(each)},\n" for each in layer) for layer in layers[:2])
    return (
        "# The classic valuation's network, written by tests/bench/fit_classic. Do not edit it.\n"
        "# A layer has a row for each of its inputs, and a last row of biases.\n"
        f"first = [\n{first}]\nsecond = [\n{second}]\nlast = {row(layers[2])}\n"
    )


def check(model, layers):
    """The mean difference between the model's chances and the product's, on the same positions."""
    load(model, layers, 1)
    network, differences = Network(*(layer.tolist() for layer in layers)), []
    squares, players = np.empty((len(EDITION.squares), 3), np.int32), np.empty((4, 5), np.float32)
    for round_ in [*range(1, 60)] * 5:
        view = RULESET.start(EDITION, BOARD.rules, list("ABCD"), Rng(new_secret("check"))).state
        view.turn = model.sample(round_, squares.ctypes, players.ctypes)
        if view.turn < 0:
            continue
        owners, view.buildings, view.mortgaged = squares.T.tolist()
        view.owners = [None if owner < 0 else owner for owner in owners]
        view.houses -= pieces(view, EDITION.deeds)[0]
        cash, ats, outs, willingness, chances = players.T.tolist()
        for seat, player in enumerate(view.players):
            player.out = bool(outs[seat])
            cash[seat] += EDITION.salary * ats[seat] / len(owners)
        ownership = Ownership(BOARD, view)
        scorer = features.NetworkScorer(network, ownership, view, willingness)
        odds = np.array(scorer.odds(scorer.encode(ownership.owned), cash))
        differences.append(abs(odds / odds.sum() - chances).max())
    return np.mean(differences)


@click.command(help=__doc__)
@click.option("--passes", default=150)
@click.option("--seed", default=1)
@click.option("--resume", is_flag=True, help="Start from the network that is in config/.")
@click.option("--write", is_flag=True)
def main(passes, seed, resume, write):
    rng, model = np.random.default_rng(seed), compile_model()
    if resume:
        layers = [np.array(layer) for layer in tomllib.loads(PATH.read_text()).values()]
    else:
        shapes = (FEATURES + 1, FIRST), (FIRST + 1, SECOND), (SECOND,)
        layers = [rng.normal(0, 0.2, shape) for shape in shapes]
    layers = [layer.astype(np.float32) for layer in layers]
    train(model, layers, passes, rng, fresh=not resume)
    difference = check(model, layers)
    click.echo(f"The product's chances differ from the model's by {difference:.5f} on average.")
    if difference > 0.002:
        raise click.ClickException("scoring.h and ai/classic/features.py disagree.")
    if write:
        PATH.write_text(as_toml(layers))


if __name__ == "__main__":
    main()
