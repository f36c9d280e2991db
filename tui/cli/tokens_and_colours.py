"""The tokens and colours that `--token` and `--colour` name."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from passgo.engine.errors import BadInput
from passgo.engine.text import folded, quoted
from passgo.net.protocol.messages import SeatSetup
from passgo.tui.theme.palette import SEAT_COLOURS
from passgo.tui.theme.tokens import PIECES


def token_named(name: str, own: Sequence[str]) -> str:
    """`own` are the board's own tokens."""
    return _named("token", name, [*own, *PIECES])


def colour_named(name: str) -> str:
    return _named("colour", name, SEAT_COLOURS)


def with_tokens_and_colours(
    seats: Sequence[SeatSetup], tokens: Sequence[str], colours: Sequence[str], own: Sequence[str]
) -> tuple[SeatSetup, ...]:
    """The seats, with the tokens and colours given in turn to the people at this keyboard."""
    here = [index for index, seat in enumerate(seats) if seat.kind == "here"]
    if max(len(tokens), len(colours)) > len(here):
        option = "--token" if len(tokens) > len(here) else "--colour"
        raise BadInput(f"{option} is given more often than there are players here.")
    dressed = list(seats)
    for index, (token, colour) in zip(
        here, zip_longest(tokens, colours, fillvalue=""), strict=False
    ):
        dressed[index] = replace(
            seats[index], token=token_named(token, own), colour=colour_named(colour)
        )
    return tuple(dressed)


def _named(kind: str, name: str, choices: Sequence[str]) -> str:
    found = next((choice for choice in choices if folded(choice) == folded(name)), "")
    if name and not found:
        raise BadInput(f"There is no {kind} {quoted(name)}. Choose from {', '.join(choices)}.")
    return found
