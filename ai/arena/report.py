"""The results of a series, for people and for programs."""

from collections.abc import Sequence

from passgo.ai.arena.match import LAST_ROUND, Series
from passgo.ai.arena.tally import Tally
from passgo.engine.rulesets import ruleset_of
from passgo.engine.sentences import counted

_PERCENTILES = {"p5": 5, "median": 50, "p95": 95}


def as_data(series: Series, names: Sequence[str], tally: Tally) -> dict[str, object]:
    return {
        "games": tally.games,
        "finished": tally.finished,
        "turns": tally.turns,
        "seats": [
            {
                "bot": bot,
                "wins": tally.wins(entrant),
                "share": round(tally.share(entrant), 4),
                "interval": [round(bound, 4) for bound in tally.interval(entrant)],
                "led": tally.leads(entrant),
                "faults": tally.faults[entrant],
            }
            for entrant, bot in enumerate(names)
        ],
        "rounds": {name: tally.length(percent) for name, percent in _PERCENTILES.items()},
        "seed": series.seed,
    }


def as_lines(series: Series, names: Sequence[str], tally: Tally) -> list[str]:
    width = max(map(len, names))
    lines = [
        f"{counted(tally.games, 'game')} of {series.edition.title}, seed {series.seed}",
        "",
        f"{'Bot':{width}}  {'Wins':>8}  {'Share':>6}  95% interval",
    ]
    for entrant, bot in enumerate(names):
        low, high = tally.interval(entrant)
        wins = f"{round(tally.wins(entrant), 1):,}"
        share = f"{tally.share(entrant):6.1%}  {low:5.1%} to {high:.1%}"
        lines.append(f"{bot:{width}}  {wins:>8}  {share}")
    lines.append("")
    if tally.finished:
        short, median, long = map(tally.length, _PERCENTILES.values())
        lines.append(f"Rounds in a game: median {median}, nine in ten from {short} to {long}.")
    if stopped := tally.games - tally.finished:
        lines.append(f"Stopped at round {LAST_ROUND:,} with no winner: {counted(stopped, 'game')}.")
        leaders = ", ".join(
            f"{bot}{f' ({entrant + 1})' * (names.count(bot) > 1)} in {round(led, 1):,}"
            for entrant, bot in enumerate(names)
            if (led := tally.leads(entrant))
        )
        lines.append(f"Leading then, by {ruleset_of(series.edition).score_name}: {leaders}.")
    lines.append(f"Turns played: {tally.turns:,}.")
    return lines


def fault_lines(tally: Tally) -> list[str]:
    """For each bot that went wrong, how often, and its first fault."""
    return [
        f"Game {number + 1}: {fault} In all it had {counted(tally.faults[entrant], 'fault')}."
        for entrant, (number, fault) in sorted(tally.first_faults.items())
    ]
