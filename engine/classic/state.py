"""The state of a classic game. None of it is secret: the decks' order is kept apart."""

from copy import copy
from itertools import compress, count, repeat
from operator import eq
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from passgo.engine import state
from passgo.engine.classic.edition import Edition
from passgo.engine.classic.moves import Goods
from passgo.engine.classic.rules import HouseRules
from passgo.engine.classic.steps import AnyStep, Auction, Debt

SpeedFace = int | Literal["bus", "monopoly"]


class Player(state.Player, kw_only=True):
    cash: int
    jail_cards: tuple[int, ...] = ()  # indexes into the edition's cards, so Chance comes first
    salaried: bool = False  # has passed GO
    prepaid: tuple[int, ...] = ()  # mortgaged deeds just received, whose interest is paid
    loan: int = 0  # owed to the bank
    turns_to_miss: int = 0


class OpenOffer(state.OpenOffer, frozen=True, kw_only=True):
    give: Goods
    take: Goods
    cards: tuple[int, ...] = ()  # the specific jail-free cards, from both sides


class Immunity(Struct, frozen=True):
    seat: int
    square: int
    landings: int


class Loan(Struct, frozen=True):
    """A promise made in a trade. It is collected as the debtor ends the last of its `turns`."""

    debtor: int
    creditor: int
    amount: int
    turns: int  # that the debtor has yet to begin


class State(state.State, kw_only=True):
    edition: Edition
    rules: HouseRules
    players: list[Player]
    offers: list[OpenOffer] = []

    # By square.
    owners: list[int | None]
    buildings: list[int]
    mortgaged: list[bool]
    revision: int = 0  # counts the changes to those three, so that sums over them can be cached

    houses: int  # the bank's
    hotels: int
    pot: int = 0
    immunities: tuple[Immunity, ...] = ()
    loans: tuple[Loan, ...] = ()

    # The turn. Once the agenda is empty, the mover must `roll` or `end`.
    agenda: list[AnyStep] = []  # a stack: the last step runs first
    must_roll: bool = True
    turn_id: int = 0  # the id of that `roll` or `end`
    dice: tuple[int, int] = (0, 0)  # zeros until the first roll
    speed_face: SpeedFace | None = None
    doubles: int = 0

    @property
    def pending(self) -> AnyStep | None:
        """The decision that the game waits for, unless it is the mover's `roll` or `end`."""
        return self.agenda[-1] if self.agenda else None

    @property
    def auction(self) -> Auction | None:
        pending = self.pending
        return pending if isinstance(pending, Auction) else None

    @property
    def debts(self) -> list[Debt]:
        """The open debts, interrupted ones too, the latest first."""
        return [step for step in reversed(self.agenda) if isinstance(step, Debt)]

    def debt_of(self, seat: int) -> Debt | None:
        return next((debt for debt in self.debts if debt.debtor == seat), None)

    def offer_between(self, one: int, other: int) -> OpenOffer | None:
        offer = super().offer_between(one, other)
        return offer if isinstance(offer, OpenOffer) else None

    def deeds_of(self, seat: int) -> list[int]:
        return [*compress(count(), map(eq, self.owners, repeat(seat)))]

    def owns_set(self, seat: int, square: int) -> bool:
        owners = self.owners
        for other in self.edition.set_of[square]:  # noqa: SIM110 (`all` takes three times as long)
            if owners[other] != seat:
                return False
        return True

    def set_is_built_on(self, square: int) -> bool:
        return any(map(self.buildings.__getitem__, self.edition.set_of[square]))

    def follow(self, later: Self) -> None:
        super().follow(later)
        self.revision = later.revision + 1

    def copy(self) -> Self:
        """A state that can be changed without changing this one."""
        return replace(
            self,
            players=[copy(player) for player in self.players],
            owners=self.owners.copy(),
            buildings=self.buildings.copy(),
            mortgaged=self.mortgaged.copy(),
            agenda=[copy(step) for step in self.agenda],
        )
