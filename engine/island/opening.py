"""A new game's opening position."""

from collections.abc import Sequence

from passgo.engine import turns
from passgo.engine.island import ending, shop
from passgo.engine.island.edition import SHOP_SLOTS, IslandEdition
from passgo.engine.island.game import IslandGame
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.state import IslandPlayer, IslandState
from passgo.engine.rng import Rng


def start(
    edition: IslandEdition, rules: IslandRules, names: Sequence[str], luck: Rng
) -> IslandGame:
    game = shuffled(edition, rules, names, luck)
    shop.refill(game)
    turns.choose_starter(game, dice=1)
    ending.begin_turn(game)
    return game


def shuffled(
    edition: IslandEdition, rules: IslandRules, names: Sequence[str], luck: Rng
) -> IslandGame:
    """Every pile and deck shuffled, and the shop still empty."""
    squares = range(len(edition.squares))
    state = IslandState(
        edition=edition,
        rules=rules,
        players=[IslandPlayer(name=name, bells=edition.bells) for name in names],
        piles=[luck.shuffled(f"pile:{at}", edition.pile(at)) for at in squares],
        markers=[None for _ in squares],
        shop=[None] * SHOP_SLOTS,
    )
    return IslandGame(
        state=state,
        luck=luck,
        decorations=luck.shuffled("decorations", edition.decorations),
        chance=luck.shuffled("chance", edition.chance),
        miles=luck.shuffled("miles", edition.miles),
    )
