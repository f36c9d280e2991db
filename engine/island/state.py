"""The state of an island game. Decisions: roll, fly, debt, sell, skill, shop, end, settle."""

from typing import Literal, NamedTuple

from msgspec import Struct

from passgo.engine.island.edition import (
    Bonus,
    CrannyFace,
    Decoration,
    IslandEdition,
    Penalty,
    Skill,
    Task,
)
from passgo.engine.island.rules import IslandRules
from passgo.engine.state import OpenOffer, Player, State

HIDDEN = -1  # a chip's value, to anyone but its holder


class Chip(NamedTuple):
    pile: int  # its island's square
    value: int

    def __str__(self) -> str:
        return f"{self.pile}:{'?' if self.value == HIDDEN else self.value}"


class HiddenTask(Struct, frozen=True, tag_field="kind", tag="hidden"):
    """An unfinished task, to anyone but its holder."""


HeldCard = Task | Bonus | Penalty | HiddenTask


class Goods(Struct, frozen=True, forbid_unknown_fields=True):
    """One side of a trade."""

    piles: tuple[int, ...] = ()  # one entry for each chip
    bells: int = 0


class IslandOffer(OpenOffer, frozen=True, kw_only=True):
    give: Goods
    take: Goods


class IslandPlayer(Player, kw_only=True):
    bells: int
    chips: list[Chip] = []  # always sorted: by pile, then value
    skill: Skill | None = None  # kept on resigning, since it leaves the game too
    decorations: list[Decoration] = []
    cards: list[HeldCard] = []  # unfinished, oldest first
    redeemed: list[Task | Bonus | Penalty] = []
    finished: bool = False


class IslandState(State, kw_only=True):
    closing_decisions = ("end", "shop")

    edition: IslandEdition
    rules: IslandRules
    players: list[IslandPlayer]
    offers: list[IslandOffer] = []
    piles: list[list[int]]  # by square, top first; in a view, every value is HIDDEN
    markers: list[int | None]  # by square, the discoverer's seat
    shop: list[Decoration | None]
    stock: int = 0  # Decorations left in the deck
    number: int = 0  # the last roll of the number die; 0 before the first
    cranny: CrannyFace | None = None  # the last roll of the Cranny die; none in jail
    passed_go: bool = False  # in this turn
    bought: bool = False  # in this turn
    debt: int = 0  # what the player to move owes in a `debt`
    last_lap: bool = False
    ending: Literal["last_lap", "rounds", "minutes"] = "last_lap"  # what led to `settle`

    @property
    def is_settling(self) -> bool:
        return self.decision == "settle"

    @property
    def mover(self) -> IslandPlayer:
        return self.players[self.turn]

    def ask(self, decision: str, *seats: int) -> None:
        """Wait for this decision: from the player to move, unless seats are given."""
        self.decision, self.owing, self.decision_id = decision, seats or (self.turn,), self.new_id()

    def offer_from(self, maker: int, partner: int) -> IslandOffer:
        """The offer that is known to be open between these two."""
        return next(each for each in self.offers if (each.maker, each.partner) == (maker, partner))
