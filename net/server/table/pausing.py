"""Request handlers for pausing: by the host, or when anyone else asks."""

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.server.table import starting
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table


async def pause(table: Table, sender: Participant, request: wire.Pause) -> None:
    table.require_host(sender)
    _require_game(table)
    if not request.on:
        if table.presence.gathering:  # the first clients' way to start it
            starting.stop_gathering(table)
        _go_on(table)
    elif not table.stopped or table.paused_for is not None:
        table.stopped, table.paused_for = "The host has paused the game.", None
        table.notify(table.stopped)


async def ask_pause(table: Table, sender: Participant, request: wire.AskPause) -> None:
    """A player's pause holds nobody against their will, since any player may end it."""
    _require_game(table)
    if request.seat is not None:
        table.require_own_seat(sender, request.seat)
    seats = table.presence.seats_of(sender) if request.seat is None else (request.seat,)
    if request.on == bool(table.stopped):
        return
    if not request.on:
        if table.paused_for is None or not seats:
            table.require_host(sender)
        _go_on(table)
        return
    table.limit_chat_rate(sender)
    if not seats:
        table.notify(f"{sender.name}, who is watching, would like a pause.")
        return
    table.paused_for = seats[0]
    table.stopped = f"{table.presence.names_in(seats[:1])} has asked for a pause."
    table.notify(table.stopped)


def _require_game(table: Table) -> None:
    if table.game.stage != "playing":
        raise Refused("There is no game running to pause.")


def _go_on(table: Table) -> None:
    if table.stopped:
        table.stopped, table.paused_for = "", None
        table.notify("The game goes on.")
