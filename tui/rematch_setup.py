"""A finished table as a `Setup`, from which its host changes the next game."""

from passgo.engine.house_rules import nearest_preset
from passgo.net.client.client import Client
from passgo.net.protocol.messages import SeatInfo, SeatSetup, Setup


def same_again(client: Client) -> Setup:
    table = client.table
    preset, rules = nearest_preset(client.view.edition, client.view.rules)
    return Setup(
        seats=tuple(_seat(seat, index in table.yours) for index, seat in enumerate(table.seats)),
        preset=preset,
        rules=rules,
        hints=table.hints,
        turn_seconds=table.turn_seconds,
    )


def _seat(seat: SeatInfo, is_here: bool) -> SeatSetup:
    """A guest's is an open seat that bears their name."""
    if seat.kind == "open":
        return SeatSetup("open", extra_money=seat.extra_money)
    return SeatSetup(
        "bot" if seat.kind == "bot" else "here" if is_here else "open",
        seat.name,
        seat.token,
        seat.level or "normal",
        seat.colour,
        seat.extra_money,
    )
