"""A new game's opening position."""

from collections.abc import Sequence

from passgo.engine import turns
from passgo.engine.island import ending, shop
from passgo.engine.island.edition import SHOP_SLOTS, IslandEdition
from passgo.engine.island.game import IslandGame
from passgo.engine.island.referee import RefereedIslandGame
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.state import IslandPlayer, IslandState
from passgo.engine.rng import Rng


def start(edition: IslandEdition, rules: IslandRules, names: Sequence[str], rng: Rng) -> IslandGame:
    game = shuffled(edition, rules, names, rng)
    shop.refill(game)
    turns.choose_starter(game, dice=1)
    ending.begin_turn(game)
    return game


def shuffled(
    edition: IslandEdition, rules: IslandRules, names: Sequence[str], rng: Rng
) -> IslandGame:
    """Every pile and deck shuffled, and the shop still empty."""
    squares = range(len(edition.squares))
    state = IslandState(
        edition=edition,
        rules=rules,
        players=[IslandPlayer(name=name, bells=edition.bells) for name in names],
        piles=[rng.shuffled(f"pile:{at}", edition.pile(at)) for at in squares],
        markers=[None for _ in squares],
        shop=[None] * SHOP_SLOTS,
    )
    return RefereedIslandGame(
        state=state,
        rng=rng,
        decorations=rng.shuffled("decorations", edition.decorations),
        chance=rng.shuffled("chance", edition.chance),
        miles=rng.shuffled("miles", edition.miles),
    )
