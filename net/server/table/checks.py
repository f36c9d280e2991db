"""What many requests have to pass. Each raises `Refused`."""

from passgo.engine.errors import Refused
from passgo.net.saves.records import Seat
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table


def seat_at(table: Table, index: int) -> Seat:
    if index >= len(table.seating.seats):
        raise Refused("There is no such seat.")
    return table.seating.seats[index]


def require_own_seat(table: Table, sender: Participant, index: int) -> None:
    seat = seat_at(table, index)
    if seat.holder != sender.code:
        whose = f"{seat.name}'s" if seat.name else "That"
        raise Refused(f"{whose} seat is not yours to play.")


def require_host(table: Table, sender: Participant) -> None:
    if sender is not table.presence.host:
        raise Refused("Only the host can do that.")


def limit_chat_rate(table: Table, sender: Participant) -> None:
    """Count something that interrupts everyone at the table."""
    if not sender.connection.chat_limiter.take():
        limit = table.context.limits.chat_lines_a_second
        raise Refused(f"Slow down: the limit is {limit} lines a second.")
