"""The one filter for secrets: chips' values, unfinished tasks, and the order of the piles.

The decks are no part of the state, so they need no hiding.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from passgo.engine.events import Event
from passgo.engine.island.edition import Task
from passgo.engine.island.events import DrewMiles, Gathered, Redeemed, Resigned, Sold
from passgo.engine.island.state import HIDDEN, Chip, HeldCard, HiddenTask, IslandPlayer, IslandState


def view_for(state: IslandState, seats: Collection[int]) -> IslandState:
    return replace(
        state,
        piles=[[HIDDEN] * len(pile) for pile in state.piles],
        players=[
            player if seat in seats else _covered(player)
            for seat, player in enumerate(state.players)
        ],
    )


def censor(event: Event, seats: Collection[int]) -> Event:
    if isinstance(event, Gathered | Sold | Redeemed | Resigned) and event.seat not in seats:
        # Sorted, since the order in which chips were named or taken tells which is cheaper.
        return replace(event, chips=tuple(sorted(face_down(event.chips))))
    if isinstance(event, DrewMiles) and event.seat not in seats:
        return replace(event, card=as_others_see(event.card))
    return event


def _covered(player: IslandPlayer) -> IslandPlayer:
    cards = [as_others_see(card) for card in player.cards]
    return replace(player, chips=face_down(player.chips), cards=cards)


def face_down(chips: Iterable[Chip]) -> list[Chip]:
    return [Chip(chip.pile, HIDDEN) for chip in chips]


def as_others_see(card: HeldCard) -> HeldCard:
    return HiddenTask() if isinstance(card, Task) else card
