"""One seat's position, in a form that is cheap to vary: "what if I sold these?"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from passgo.ai.island.board_stats import jail_wait
from passgo.engine.island import queries
from passgo.engine.island.edition import MOST_DECORATIONS, Skill
from passgo.engine.island.state import Chip, HeldCard, IslandState


class Position(Struct, frozen=True, gc=False):
    seat: int
    at: int
    wait: float  # the turns that jail will cost
    bells: float
    chips: Sequence[Chip]
    islands: Sequence[int]
    skill: Skill | None
    cards: Sequence[HeldCard]
    miles: float  # the score as it stands
    room: int  # for more Decorations
    shopping: bool  # has passed GO, and may still buy in this turn
    finished: bool
    doubt: float = 0  # Bells by which its unseen chips may fall short of their usual values

    @classmethod
    def of(cls, view: IslandState, seat: int) -> Self:
        player = view.players[seat]
        return cls(
            seat,
            player.at,
            jail_wait(player.tries) if player.jailed else 0,
            player.bells,
            player.chips,
            queries.islands_of(view, seat),
            player.skill,
            player.cards,
            queries.miles(player),
            MOST_DECORATIONS - len(player.decorations),
            shopping=view.passed_go and view.turn == seat,
            finished=player.finished or view.decision == "settle",
        )

    def swapped(self, lost: Iterable[Chip], won: Iterable[Chip], bells: float) -> Self:
        """After parting with some chips, and getting others and these Bells."""
        return replace(self, chips=[*without(self.chips, lost), *won], bells=self.bells + bells)

    def without_card(self, index: int, miles: int) -> Self:
        cards = [*self.cards[:index], *self.cards[index + 1 :]]
        return replace(self, cards=cards, miles=self.miles + miles)


def without(chips: Iterable[Chip], lost: Iterable[Chip]) -> tuple[Chip, ...]:
    left = list(chips)
    for chip in lost:
        left.remove(chip)
    return tuple(left)


def baskets(view: IslandState, position: Position) -> Iterator[tuple[tuple[int, ...], Position]]:
    """Each set of slots that the player could buy, from none up, and the position after it."""
    discount = view.edition.skills.haggler if position.skill == "haggler" else 0
    wares = [
        (slot, max(1, card.cost - discount), card.miles)
        for slot, card in enumerate(view.shop, 1)
        if card
    ]
    position = replace(position, shopping=False, finished=view.last_lap)
    yield (), position
    for size in range(1, min(position.room, len(wares)) + 1):
        for basket in combinations(wares, size):
            slots, prices, miles = zip(*basket, strict=True)
            if sum(prices) <= position.bells:
                after = replace(
                    position,
                    bells=position.bells - sum(prices),
                    miles=position.miles + sum(miles),
                    room=position.room - size,
                    finished=position.finished or size == position.room,
                )
                yield slots, after
