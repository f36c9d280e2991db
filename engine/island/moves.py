"""The island game's moves."""

from passgo.engine.island.edition import Skill as SkillName
from passgo.engine.island.state import Chip, Goods
from passgo.engine.moves import (
    Accept,
    Bail,
    End,
    Move,
    Pay,
    Proposal,
    Reject,
    Resign,
    Roll,
    Withdraw,
)


class Fly(Move, frozen=True):
    square: int


class Stay(Move, frozen=True): ...


class Sell(Move, frozen=True):
    chips: tuple[Chip, ...]


class Skip(Move, frozen=True): ...


class Learn(Move, frozen=True, tag="skill"):
    skill: SkillName


class Buy(Move, frozen=True):
    slot: int  # from 1


class Redeem(Move, frozen=True):
    card: int  # among the player's unfinished cards, from 1


class Done(Move, frozen=True): ...


class Offer(Proposal, frozen=True):
    give: Goods = Goods()
    take: Goods = Goods()


IslandMove = (
    Roll
    | Bail
    | Fly
    | Stay
    | Sell
    | Skip
    | Pay
    | Learn
    | Buy
    | End
    | Redeem
    | Done
    | Offer
    | Accept
    | Reject
    | Withdraw
    | Resign
)
