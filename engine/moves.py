"""The moves that every ruleset has. On the wire a move's `type` is its word: "roll", "bid"."""

from msgspec import Struct


class Move(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    @property
    def word(self) -> str:
        return str(self.__struct_config__.tag)


class Roll(Move, frozen=True): ...


class Bail(Move, frozen=True): ...


class Pay(Move, frozen=True): ...


class End(Move, frozen=True): ...


class Resign(Move, frozen=True): ...


class Proposal(Move, frozen=True):
    """Base class of each ruleset's `Offer`, which adds the goods."""

    partner: int


class Accept(Move, frozen=True):
    partner: int


class Reject(Move, frozen=True):
    partner: int


class Withdraw(Move, frozen=True):
    partner: int
