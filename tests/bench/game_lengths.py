"""Measures how long each preset's games are, and prints config/lengths.toml.

python -m tests.bench.game_lengths [GAMES] > config/lengths.toml

`normal` bots play seeded games on each shipped board, at each size of table. A preset with a clock
is left out. A bot's turn is timed by adding up the table's own delays at normal pace.
"""

import statistics
import sys

from passgo.ai.arena.match import LAST_ROUND, GameWatcher, arrange, play_until
from passgo.engine.house_rules import presets_of
from passgo.engine.rulesets import FEWEST_PLAYERS, ruleset_named
from passgo.net.server.table.pacing import _delay

EDITIONS = {"classic": "us", "island": "island"}
HEADER = """\
# How long games usually are. `python -m tests.bench.game_lengths` prints this file.
# `turns` is the median of {games} seeded games among normal bots, for 2, 3, 4... players.
# `bot_seconds` is a bot's mean turn in them, at normal pace.
# `person_seconds` is assumed, not measured."""
PERSON_SECONDS = 20


def timed_game(series, number) -> tuple[int, float]:
    """Its turns, and the seconds that a table would have paused for in them."""
    game, scheduler = series.set_up(number)
    ruleset, ask, moves, delays = ruleset_named(series.edition.ruleset), scheduler.ask, [], []

    def remember(request, view):
        moves.append((move := ask(request, view), request.seat == view.turn))
        return move

    class Timer(GameWatcher):
        def after_move(self, seat, events):
            move, in_turn = moves[-1]
            if in_turn:
                delays.append(_delay(move, events, ruleset.decides(move)))

        def finish(self): ...

    scheduler.ask = remember
    return play_until(game, scheduler, LAST_ROUND, Timer()), sum(delays)


def main(games: int) -> None:
    print(HEADER.format(games=games))
    for name, edition in EDITIONS.items():
        played, lines = [], []
        for preset, about in presets_of(name).items():
            if "minutes" in about.rules:
                continue
            medians = []
            for players in range(FEWEST_PLAYERS, ruleset_named(name).most_players + 1):
                series = arrange(edition, ["normal"] * players, "lengths", preset)
                results = [timed_game(series, number) for number in range(games)]
                medians.append(round(statistics.median(turns for turns, _ in results)))
                played += results
            lines.append(f"turns.{preset} = {medians}")
        turns, seconds = map(sum, zip(*played, strict=True))
        print(f"\n[{name}]\nbot_seconds = {seconds / turns:.1f}\nperson_seconds = {PERSON_SECONDS}")
        print(*lines, sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
