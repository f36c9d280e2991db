"""Checking a finished game's rolls and draws against its secret."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from passgo.engine.events import Event, RolledToStart
from passgo.engine.island.edition import Decoration
from passgo.engine.island.events import (
    Bought,
    DrewChance,
    DrewMiles,
    Gathered,
    Redeemed,
    Resigned,
    Rolled,
    ShopCleared,
    Sold,
    Stocked,
)
from passgo.engine.island.opening import shuffled
from passgo.engine.island.secrets import as_others_see
from passgo.engine.island.state import HIDDEN, HiddenTask, IslandState
from passgo.engine.rng import NUMBER_DIE, Rng

T = TypeVar("T")


def audit(opening: IslandState, secret: bytes, events: Iterable[Event]) -> Iterator[str]:
    """Accepts censored events: a value that was hidden from the reader is not checked."""
    replayer = _Replayer(opening, secret)
    for number, event in enumerate(events, 1):
        for what, seen, due in replayer.follow(event):
            if seen != due:
                yield f"Event {number}: {what} was {seen}, but the secret gives {due}."


class _Replayer:
    """Rebuilds the piles and decks from the secret, and follows the events' changes to them."""

    def __init__(self, opening: IslandState, secret: bytes) -> None:
        self.game = shuffled(opening.edition, opening.rules, [], Rng(secret))
        self.shop: dict[int, Decoration] = {}

    def follow(self, event: Event) -> Iterator[tuple[str, object, object]]:
        """Yield a description, the actual value and the expected value of each random result."""
        game, piles = self.game, self.game.state.piles
        match event:
            case RolledToStart(_, (number,)) | Rolled(_, number, None):
                yield "the number die", number, game.rng.throw(NUMBER_DIE)
            case Rolled(_, number, cranny):
                yield "the number die", number, game.rng.throw(NUMBER_DIE)
                yield "the Cranny die", cranny, game.rng.throw(game.state.edition.cranny_die)
            case Gathered(_, _, chips, _):
                for pile, value in chips:
                    due = _top(piles[pile])
                    if due is None or HIDDEN not in (value, due):
                        yield f"the chip from square {pile}", value, due
            case Sold() | Redeemed() | Resigned():
                for pile, value in event.chips:
                    piles[pile].append(value)
            case DrewChance(_, card):
                yield "the Chance card", card, game.chance[0] if game.chance else None
                game.chance = game.chance[1:] + game.chance[:1]
            case DrewMiles(_, held):
                drawn = _top(game.miles)
                covered = drawn and as_others_see(drawn)
                yield "the Miles card", held, covered if held == HiddenTask() else drawn
            case Stocked(slot, decoration):
                yield "the Decoration", decoration, _top(game.decorations)
                self.shop[slot] = decoration
            case Bought():
                self.shop.pop(event.slot, None)
            case ShopCleared():
                game.decorations += [self.shop.pop(slot) for slot in sorted(self.shop)]


def _top(deck: list[T]) -> T | None:
    return deck.pop(0) if deck else None
