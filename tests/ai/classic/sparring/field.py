"""Games among the product's levels and the sparring bots."""

from random import Random

from passgo.ai.arena.match import Series, leaders, play_until
from passgo.ai.registry import make_bot
from passgo.engine.editions import load_edition
from passgo.engine.house_rules import make_rules
from tests.ai.classic.sparring import frozen, held_out, styles
from tests.ai.classic.swindler import Swindler

TUNING = {
    "builder": styles.Builder,
    "collector": styles.Collector,
    "finisher": styles.Finisher,
    "swapper": styles.Swapper,
    "hoarder": styles.Hoarder,
    "beginner": styles.Beginner,
}
HELD_OUT = {"shark": held_out.Shark, "banker": held_out.Banker, "veteran": held_out.Veteran}
EXPLOITS = {"eager": frozen.Eager, "outbuilder": frozen.Outbuilder, "swindler": Swindler}
BOTS = TUNING | HELD_OUT | EXPLOITS | {"frozen": frozen.Frozen}
POOLS = {
    "tuning": [*TUNING],
    "held_out": [*HELD_OUT],
    "field": [*TUNING, *HELD_OUT],
    "practice": [*TUNING, "frozen", "eager", "normal", "normal", "normal"],  # for tune.py
}
LAST_ROUND = 500  # at which the leader by worth is counted as the winner


class FieldSeries(Series, frozen=True):
    """An entrant may also be a sparring bot, or a pool from which one is drawn for each game."""

    def make_bot(self, entrant, seat, seed):
        name = self.entrants[entrant]
        if name in POOLS:
            name = Random(f"pool {seed}").choice(POOLS[name])
        if name in BOTS:
            return BOTS[name](seat, seed)
        return make_bot(name, self.edition.ruleset, seat, seed)


def series_of(entrants, seed, edition="us"):
    board = load_edition(edition)
    return FieldSeries(board, make_rules(board, None, None), tuple(entrants), seed)


def first_entrants_share(series, number):
    """Of one game: the first entrant's share of the win or the lead, and the last state."""
    game, scheduler = series.set_up(number)
    play_until(game, scheduler, LAST_ROUND)
    ahead = game.state.winners or leaders(game.state)
    return (series.seat_of(0, number) in ahead) / len(ahead), game.state
