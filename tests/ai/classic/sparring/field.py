"""Games among the product's levels and the sparring bots."""

from random import Random

from msgspec.structs import replace

from passgo.ai.arena.match import Series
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
LAST_FORECAST = 100  # the round after which chances of winning are no longer sampled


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


def priced_higher(series, times):
    """The same series, with every sum of money multiplied."""

    def scaled(part, *keys):
        return replace(part, **{key: getattr(part, key) * times for key in keys})

    def square(each):
        rent = tuple(rent * times for rent in each.rent)
        return replace(scaled(each, "price", "amount"), rent=rent)

    usual = series.edition
    edition = replace(
        scaled(usual, "salary", "bail"),
        squares=tuple(map(square, usual.squares)),
        house_cost={color: cost * times for color, cost in usual.house_cost.items()},
        **{
            deck: tuple(scaled(card, "amount", "house", "hotel") for card in getattr(usual, deck))
            for deck in usual.deck_keys
        },
    )
    return replace(series, edition=edition, rules=scaled(series.rules, "starting_cash"))
