"""The rents that a deed can have, from least to most, for its card and the manage dialog."""

from functools import partial
from typing import NamedTuple

from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.state import State
from passgo.tui.board.presenter import ANY_WIDTH
from passgo.tui.rulesets.classic.amounts import fit_money, multiplier_forms


class Rent(NamedTuple):
    label: str
    short_label: str  # to follow the word "Rent"
    amount: str
    current: bool


def rent_ladder(view: State, at: int, room: int = ANY_WIDTH) -> list[Rent]:
    square, money = view.edition.squares[at], partial(fit_money, view.edition, room=room)
    if square.color:
        houses = range(1, view.rules.hotel_after + 1)
        rents = [
            ("Rent", "alone", money(square.rent[0])),
            ("Full set", "set", money(2 * square.rent[0])),
            *(("▲" * count, f"{count}▲", money(square.rent[count])) for count in houses),
            ("Hotel", "hotel", money(square.rent[HOTEL])),
        ]
    else:
        amount = partial(_times_dice, view) if square.kind == "utility" else money
        owned = enumerate(square.rent[: len(view.edition.set_of[at])], 1)
        rents = [(f"Rent with {count}", f"with {count}", amount(rent)) for count, rent in owned]
    current = _current(view, at)
    return [Rent(*rent, current=index == current) for index, rent in enumerate(rents)]


def _times_dice(view: State, times: int) -> str:
    return multiplier_forms(view.edition, times)[0]


def _current(view: State, at: int) -> int | None:
    owner = view.owners[at]
    if owner is None or view.mortgaged[at]:
        return None
    if not view.edition.squares[at].color:
        return [view.owners[other] for other in view.edition.set_of[at]].count(owner) - 1
    if buildings := view.buildings[at]:
        return 1 + min(buildings, view.rules.hotel_after + 1)
    return int(view.owns_set(owner, at))
