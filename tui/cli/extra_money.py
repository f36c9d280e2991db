"""Applies `--extra-money` to a new game's seats."""

from collections.abc import Sequence

from msgspec.structs import replace

from passgo.engine.errors import BadInput
from passgo.engine.numbers import NumberStyle
from passgo.engine.text import folded, quoted
from passgo.net.protocol.messages import SeatSetup


def with_extra_money(
    seats: Sequence[SeatSetup], options: Sequence[str], numbers: NumberStyle
) -> tuple[SeatSetup, ...]:
    """Each option is WHO=AMOUNT, where WHO is a player's name or else a seat's number."""
    given = list(seats)
    places = {str(place + 1): place for place in range(len(seats))}
    places |= {folded(seat.name): place for place, seat in enumerate(seats) if seat.name}
    for option in options:
        who, _, typed = option.rpartition("=")
        if not who or (amount := numbers.read(typed)) is None:
            raise BadInput(f"Write the extra money {quoted(option)} as WHO=AMOUNT, like Ann=500.")
        if (place := places.get(folded(who.strip()))) is None:
            raise BadInput(
                f"No seat is {quoted(who)}: give a player's name, or a number up to {len(seats)}."
            )
        given[place] = replace(given[place], extra_money=amount)
    return tuple(given)
