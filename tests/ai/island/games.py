"""Island games among bots, and positions to put to them."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from passgo.ai.bot_scheduler import BotScheduler
from passgo.ai.island.ruleset_ai import AI
from passgo.ai.levels import level_of
from passgo.engine.island.edition import Task
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.ruleset import RULESET
from passgo.engine.island.state import Chip
from passgo.engine.rng import Rng, new_secret
from tests.engine.island.games import EDITION, NAMES, staged

STOCK = [{"cost": card.cost, "miles": card.miles} for card in EDITION.decorations]
Random(0).shuffle(STOCK)


def bot(level, seat=0, **weights):
    found = level_of("island", level)
    return AI.make(replace(found, weights={**found.weights, **weights}), seat, seat)


def new_game(seed, levels, edition=EDITION, **rules):
    """A game and its scheduler. `hard` looks less far ahead, to keep the tests quick."""
    names = NAMES[: len(levels)]
    game = RULESET.start(edition, IslandRules(**rules), names, Rng(new_secret(seed)))
    bots = {
        seat: bot(level, seat, **({"trials": 20} if level == "hard" else {}))
        for seat, level in enumerate(levels)
    }
    return game, BotScheduler(bots)


def moves(game, scheduler) -> Iterator:
    """Plays to the end, giving each request and move just before the move is made."""
    for _ in range(20_000):
        request = scheduler.due(game.state)
        if request is None:
            return
        move = scheduler.ask(request, game.view([request.seat]))
        yield request, move
        game.apply(request.seat, move)
    raise AssertionError("The game did not end.")


def position(players=2, shop=(), **keys):
    """A staged game with full piles, and a full deck under this shop of (cost, Miles)."""
    piles = {str(at): list(EDITION.pile(at)) for at in EDITION.kinds} | keys.pop("piles", {})
    wares = [{"cost": cost, "miles": miles} for cost, miles in shop]
    decks = {"decorations": wares + STOCK} | keys.pop("decks", {})
    return staged(players, piles=piles, decks=decks, **keys)


def says(game, player):
    """The bot's answer to the decision that it owes, in words."""
    view = game.view([player.seat])
    return RULESET.phrase(view, player.decide(view))


def with_other_secrets(game, seats, random):
    """A copy in which these seats' chips and tasks, and every pile and deck, are dealt again."""
    other = game.copy()
    state = other.state
    tasks = [card for card in state.edition.miles if isinstance(card, Task)]
    for seat in seats:
        player = state.players[seat]
        chips = [Chip(at, random.choice(state.edition.pile(at))) for at, _ in player.chips]
        cards = [random.choice(tasks) if isinstance(card, Task) else card for card in player.cards]
        state.players[seat] = replace(player, chips=sorted(chips), cards=cards)
    for pile in (*state.piles, other.decorations, other.chance, other.miles):
        random.shuffle(pile)
    return other
