"""How strong the bots of an edition are, how long `hard` thinks, and how true the chances are.

python -m tests.bench.strength [EDITION] [--games 2000] [--only ROW]... [--seed NAME]

Each row plays one bot against three others, with seats rotated. The seeds begin with "measure/",
which tuning never uses.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from statistics import fmean, median_low, quantiles

import click
from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.arena.match import Series, leaders, play_until
from passgo.ai.arena.tally import Tally
from passgo.ai.bot_scheduler import BotRequest, BotScheduler
from passgo.engine.editions import load_edition
from passgo.engine.moves import Move
from passgo.engine.state import State
from tests.ai.classic.sparring import field

TIMED_GAMES = 200


def wins(series: Series, games: int) -> Iterator[str]:
    """Whoever leads a game that is stopped counts as its winner."""
    tally, rounds = Tally.empty(len(series.entrants)), []
    for number in range(games):
        game, scheduler = series.set_up(number)
        turns = play_until(game, scheduler, field.LAST_ROUND)
        ahead = game.state.winners or leaders(game.state)
        entrants = range(len(series.entrants))
        tally.add_game(
            turns, game.state.round, [e for e in entrants if series.seat_of(e, number) in ahead]
        )
        rounds += [game.state.round] * game.state.over
    low, high = tally.interval(0)
    median = median_low(rounds or [0])
    yield (
        f"wins {tally.share(0):.1%} ({low:.1%} to {high:.1%}) of {games:,};"
        f" {len(rounds) / games:.1%} of games end, in a median of {median} rounds"
    )


def swindles(series: Series, games: int) -> Iterator[str]:
    swindled = import_module(f"tests.ai.{series.edition.ruleset}.swindler").SwindledSeries
    return wins(swindled(series.edition, series.rules, series.entrants, series.seed), games)


def dear_wins(series: Series, games: int) -> Iterator[str]:
    return wins(field.priced_higher(series, 10_000), games)


def short_wins(series: Series, games: int) -> Iterator[str]:
    return wins(replace(series, rules=replace(series.rules, rounds=20)), games)


def wins_by_sets(series: Series, games: int) -> Iterator[str]:
    """The share won, by who held a whole set when the bank sold its last deed."""
    played, won = Counter[str](), Counter[str]()
    for number in range(games):
        game, scheduler = series.set_up(number)
        state, seat = game.state, series.seat_of(0, number)
        while not state.over and state.round < field.LAST_ROUND:
            if all(state.owners[deed] is not None for deed in state.edition.deeds):
                break
            play_until(game, scheduler, state.round + 1)
        streets = [s for s in state.edition.deeds if state.edition.squares[s].color]
        holders = {state.owners[s] for s in streets if state.owns_set(state.owners[s], s)} - {None}
        case = "it had a set" if seat in holders else "only rivals had" if holders else "nobody had"
        play_until(game, scheduler, field.LAST_ROUND)
        played[case] += 1
        won[case] += seat in (state.winners or leaders(state))
    yield f"wins {won.total() / games:.1%} of {games:,}"
    yield from (f"  {case}: won {won[case]:,} of {count:,}" for case, count in played.items())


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
        play_until(game, Stopwatch(scheduler, series.seat_of(0, number), seconds), field.LAST_ROUND)
    ms = [each * 1000 for each in seconds]
    mean, p99, most = fmean(ms), quantiles(ms, n=100)[-1], max(ms)
    yield f"{mean:.2f} ms a move; 99th percentile {p99:.1f} ms; at most {most:.0f} ms"


def tenths(series: Series, games: int) -> list[tuple[float, float, int]]:
    """For each tenth of the range: the mean chance, the share won, and how many there were."""
    found: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for number in range(games):
        (game, scheduler), forecasts = series.set_up(number), []
        for stop in range(2 + number % 3, field.LAST_FORECAST, 3):
            play_until(game, scheduler, stop)
            if game.state.over:
                break
            chances = coach.chances(game.view(()))
            forecasts += [(seat, chances[seat]) for seat in game.state.seats_in()]
        play_until(game, scheduler, field.LAST_ROUND)
        ahead = game.state.winners or leaders(game.state)
        for seat, chance in forecasts:
            found[min(int(chance * 10), 9)].append((chance, (seat in ahead) / len(ahead)))
    return [(*map(fmean, zip(*pairs, strict=True)), len(pairs)) for pairs in found if pairs]


def calibration(series: Series, games: int) -> Iterator[str]:
    rows = tenths(series, games)
    yield f"worst tenth is out by {max(abs(said - won) for said, won, _ in rows) * 100:.1f} points"
    yield from (f"  said {said:5.1%}, won {won:5.1%} of {count:,}" for said, won, count in rows)


Rows = dict[str, tuple[Callable[[Series, int], Iterator[str]], list[str]]]


def _against_three(one: str, others: str) -> list[str]:
    return [one, others, others, others]


def _win_rows(*names: str) -> Rows:
    return {name: (wins, _against_three(*name.split("-"))) for name in names}


ROWS: Rows = {
    **_win_rows("normal-easy", "hard-normal", "normal-baseline", "normal-normal"),
    "swindler-normal": (swindles, ["normal"] * 4),
    "swindler-hard": (swindles, _against_three("normal", "hard")),
    "thinking": (thinking, _against_three("hard", "normal")),
    "calibration": (calibration, ["normal"] * 4),
}
CLASSIC_ROWS: Rows = {
    **_win_rows(*(f"{level}-held_out" for level in ("hard", "normal", "easy", "frozen"))),
    **_win_rows(*(f"hard-{style}" for style in field.POOLS["field"])),
    "hard-builder-sets": (wins_by_sets, _against_three("hard", "builder")),
    **_win_rows("eager-hard", "outbuilder-hard"),
    "dear-board": (dear_wins, _against_three("hard", "normal")),
    "20-rounds": (short_wins, _against_three("hard", "normal")),
    **{f"calibration-field-{size}": (calibration, ["field"] * size) for size in (2, 4, 6)},
    **{f"calibration-{size}": (calibration, ["normal"] * size) for size in (2, 6)},
}


@click.command(help=__doc__)
@click.argument("edition", default="us")
@click.option("--games", default=2000)
@click.option("--only", multiple=True, type=click.Choice([*CLASSIC_ROWS, *ROWS]))
@click.option("--seed", default="1")
def main(edition: str, games: int, only: tuple[str, ...], seed: str) -> None:
    rows = CLASSIC_ROWS | ROWS if load_edition(edition).ruleset == "classic" else ROWS
    for name in only or rows:
        if name not in rows:
            raise click.ClickException(f"The row {name} is only for the classic rules.")
        row, entrants = rows[name]
        series = field.series_of(entrants, f"measure/{seed}/{name}", edition)
        click.echo(f"{name}: " + "\n".join(row(series, games)))


if __name__ == "__main__":
    main()
