"""Keeps a guest's browser tab told of its seat, and of whether the table is waiting for it."""

from collections.abc import Callable

from passgo.net.client.client import Client
from passgo.net.web.messages import Seat, Status
from passgo.net.web.session import WebSession


def keep_tab_informed(client: Client, session: WebSession) -> Callable[[], None]:
    """Gives the way to stop."""
    told_seat: tuple[str, str] | None = None
    told_status = ""

    def tell(_: object = None) -> None:
        nonlocal told_seat, told_status
        if (seat := _seat(client)) != told_seat:
            code, name = told_seat = seat
            session.tell(Seat(code and session.token(code), name))
        if (status := _status(client)) != told_status:
            told_status = status
            session.tell(Status(status))

    tell()
    return client.listen(tell)


def _seat(client: Client) -> tuple[str, str]:
    if not client.seats:
        return "", ""
    return client.table.code, client.table.seats[client.seats[0]].name


def _status(client: Client) -> str:
    if not client.seats or client.table.stage != "playing" or client.table.paused:
        return ""
    here = {seat for seat in client.seats if not client.table.seats[seat].auto}
    if here.intersection(client.view.owing):
        return "Your turn"
    return "An offer for you" if any(o.partner in here for o in client.view.offers) else ""
