"""Applies `--extra-money` to a new game's seats."""

from collections.abc import Sequence

from msgspec.structs import replace

from passgo.engine.errors import BadInput
from passgo.engine.numbers import NumberStyle
from passgo.engine.text import folded, quoted
from passgo.net.protocol.messages import SeatSetup


def with_extra_money(
    seats: Sequence[SeatSetup], names: Sequence[str], options: Sequence[str], numbers: NumberStyle
) -> tuple[SeatSetup, ...]:
    """Each option is WHO=AMOUNT, where WHO is a player's name or else a seat's number.

    `names` are a scenario's, or else empty for the seats' own.
    """
    given, names = list(seats), names or [seat.name for seat in seats]
    places = {str(place + 1): place for place in range(len(seats))}
    places |= {folded(name): place for place, name in enumerate(names) if name}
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
