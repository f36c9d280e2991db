"""What many requests have to pass. Each raises `Refused`."""

from passgo.engine.errors import Refused
from passgo.net.saves.records import Seat
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.table import Table


def seat_at(table: Table, index: int) -> Seat:
    if index >= len(table.seating.seats):
        raise Refused("There is no such seat.")
    return table.seating.seats[index]


def own_seat(table: Table, visitor: Participant, index: int) -> None:
    seat = seat_at(table, index)
    if seat.holder != visitor.code:
        whose = f"{seat.name}'s" if seat.name else "That"
        raise Refused(f"{whose} seat is not yours to play.")


def host_only(table: Table, visitor: Participant) -> None:
    if visitor is not table.company.host:
        raise Refused("Only the host can do that.")


def chatter(table: Table, visitor: Participant) -> None:
    """Count something that interrupts everyone at the table."""
    if not visitor.chatter.take():
        limit = table.house.limits.chat_lines_a_second
        raise Refused(f"Slow down: the limit is {limit} lines a second.")
