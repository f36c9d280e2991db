"""Request handlers for the host's controls."""

from passgo.ai.registry import check_spec
from passgo.engine.errors import Refused
from passgo.engine.text import folded, quoted
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import clean_label
from passgo.net.saves.records import Seat
from passgo.net.server.invites import new_invite
from passgo.net.server.table import seats, starting
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import default_name

_REMOVED = "The host has removed you from the table."


async def remove(table: Table, sender: Participant, request: wire.Remove) -> None:
    table.require_host(sender)
    if request.seat is None:
        await _remove_spectator(table, sender, request.spectator)
        return
    seat = _replaceable_seat(table, sender, request.seat)
    if seat.kind != "person":
        raise Refused("No person sits there.")
    if seat.holder == sender.code:
        raise Refused("That seat is your own.")
    names, holder = table.presence.names_of(seat.holder), table.seating.parties[seat.holder]
    async with table.edit_seating() as seating:
        for index in seating.seats_of(seat.holder):
            seats.vacate(table, seating, index)
        seating.ban(holder.key)
    table.presence.forget(seat.holder)
    if removed := table.presence.connected(seat.holder):
        seats.disconnect(table, removed, _REMOVED)
    table.notify(f"The host removed {names}.")


async def fill(table: Table, sender: Participant, request: wire.Fill) -> None:
    """Whoever sat there stays on as a spectator."""
    table.require_host(sender)
    _replaceable_seat(table, sender, request.seat)
    if table.game.stage == "over":
        raise Refused("The game is over.")
    async with table.edit_seating() as seating:
        seats.vacate(table, seating, request.seat)
        seat = seating.seats[request.seat]
        place = f"{seat.name}'s seat" if seat.name else f"Seat {request.seat + 1}"
        if request.level:
            seat.kind, seat.level = "bot", check_spec(request.level)
            seat.name = seat.name or default_name(seat, seating.seats, table.game.state.edition)
    use = f"played by the {seat.level} bot" if seat.level else "open"
    table.notify(f"{place} is now {use}.")
    await starting.start_if_ready(table)


async def change_invite(table: Table, sender: Participant, request: wire.NewInvite) -> None:
    table.require_host(sender)
    async with table.edit_seating() as seating:
        seating.invite = new_invite()
    table.notify("The host changed the invite.")


async def configure(table: Table, sender: Participant, request: wire.Configure) -> None:
    table.require_host(sender)
    async with table.edit_seating() as seating:
        if request.hints is not None:
            seating.hints = request.hints
        if request.turn_seconds is not None:
            seating.turn_seconds = request.turn_seconds
        if request.auction_countdown is not None:
            seating.auction_countdown = request.auction_countdown
        if request.label is not None:
            seating.label = clean_label(request.label)
    if request.label is not None:
        table.notify(
            f"The game is called {seating.label}." if seating.label else "The game has no name."
        )
    if (on := request.auction_countdown) is not None:
        table.notify("Auctions close after a countdown." if on else "Auctions wait for everyone.")
    if request.hints is not None:
        table.notify(f"Hints are {'on' if request.hints else 'off'}.")
    if (seconds := request.turn_seconds) is not None:
        table.timer.restart()
        table.notify(f"Each decision has {seconds} seconds." if seconds else "There is no timer.")


def _replaceable_seat(table: Table, sender: Participant, index: int) -> Seat:
    """Someone who holds the controls for an absent host cannot unseat them."""
    seat = table.seat_at(index)
    if seat.holder == table.seating.host != sender.code:
        raise Refused("That seat is kept for the host.")
    return seat


async def _remove_spectator(table: Table, host: Participant, name: str) -> None:
    for spectator in table.presence.spectators():
        if spectator is not host and folded(spectator.name) == folded(name):
            async with table.edit_seating() as seating:
                seating.ban(spectator.connection.identity.key)
            seats.disconnect(table, spectator, _REMOVED)
            table.notify(f"The host removed {spectator.name}.")
            return
    raise Refused(f"No spectator is called {quoted(name)}.")
