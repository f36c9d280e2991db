"""The shop: buying Decorations, and refilling its slots."""

from passgo.engine.island import events, queries
from passgo.engine.island.edition import MOST_DECORATIONS, SHOP_SLOTS
from passgo.engine.island.game import IslandGame


def buy(game: IslandGame, slot: int) -> None:
    state, player = game.state, game.state.mover
    decoration = state.shop[slot - 1]
    assert decoration is not None
    price = queries.price(state, state.turn, decoration)
    state.shop[slot - 1], state.bought = None, True
    player.bells -= price
    player.decorations.append(decoration)
    game.events.append(events.Bought(state.turn, slot, decoration, price))
    if len(player.decorations) == MOST_DECORATIONS and not state.last_lap:
        state.last_lap = True
        game.events.append(events.LastLapBegan(state.turn))


def close(game: IslandGame) -> None:
    """The shopper has ended their turn."""
    state = game.state
    if state.rules.fresh_shop and not state.bought and any(state.shop):
        game.decorations += filter(None, state.shop)
        state.shop = [None] * SHOP_SLOTS
        game.events.append(events.ShopCleared())
    refill(game)


def refill(game: IslandGame) -> None:
    state = game.state
    for index in range(SHOP_SLOTS):
        if state.shop[index] is None and game.decorations:
            state.shop[index] = decoration = game.decorations.pop(0)
            game.events.append(events.Stocked(index + 1, decoration))
    state.stock = len(game.decorations)
