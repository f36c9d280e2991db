"""Counting where the real engine's rolls end, to compare with the exact table."""

import json
import random
from pathlib import Path
from statistics import fmean, stdev

from passgo.engine.classic.moves import Decline
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.editions import load_edition
from passgo.engine.house_rules import make_rules
from passgo.engine.moves import Bail, End, Roll
from passgo.engine.rng import Rng, new_secret

EXACT = json.loads(Path(__file__).with_name("landing.json").read_text())
MOVES = {"roll": Roll(), "buy": Decline(), "end": End()}
WARM_UP = 200  # rolls in which the tokens spread out from GO


def shares(seed, rolls, way, independent=True):
    """The percent of one game's rolls that end on each square, and last in jail.

    The table draws every card from all sixteen. A real deck cycles and loses its jail-free card,
    so with `independent` the decks are made whole and put in a random order before every roll.
    """
    edition, rng = load_edition("us"), random.Random(seed)
    rules = make_rules(edition, None, {"auctions": False, "starting_cash": 10**9})
    game = RULESET.start(edition, rules, ["Ann", "Bo"], Rng(new_secret(seed)))
    state, counts, rolled = game.state, [0] * 41, -WARM_UP
    while rolled < rolls:
        player, seat, decision = state.players[state.turn], state.turn, state.decision
        if decision == "roll" and player.jailed and way == "bail":
            game.apply(seat, Bail())
        if independent:  # no roll draws twice from one deck, so only the top card matters
            game.decks = {deck: [rng.choice(cards)] for deck, cards in edition.decks.items()}
            player.jail_cards = ()
        game.apply(seat, MOVES[decision])
        if decision == "roll" and (rolled := rolled + 1) > 0:
            counts[40 if player.jailed else player.at] += 1
    return [100 * count / rolls for count in counts]


def deviations(way, games, rolls, independent=True):
    """For each square, its gap from the table in points, and in standard errors.

    Successive rolls are not independent, so the error is taken from the spread between games.
    """
    runs = [shares(seed, rolls, way, independent) for seed in range(games)]
    found = []
    for exact, *samples in zip(EXACT[way], *runs, strict=True):
        gap, error = abs(fmean(samples) - exact), stdev(samples) / games**0.5
        found.append((gap, gap / error if gap else 0.0))
    return found
