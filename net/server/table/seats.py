"""Request handlers for taking a seat, giving it up, and watching."""

from contextlib import suppress
from itertools import count

from passgo.engine.errors import BadInput, Refused
from passgo.engine.text import clean_name, folded, quoted
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat, SeatHolder, Seating
from passgo.net.server.access import Identity
from passgo.net.server.table import starting
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import clean_choice


async def sit(table: Table, sender: Participant, request: wire.Sit) -> None:
    index = _open_seat(table, request.seat)
    async with table.edit_seating() as seating:
        others = [seat for seat in seating.seats if seat is not seating.seats[index]]
        name = clean_name(request.name)
        if any(folded(name) == folded(seat.name) for seat in others):
            raise Refused(f"There is already a player called {quoted(name)}: choose another name.")
        old = seating.seats[index]
        seating.seats[index] = Seat(
            kind="person",
            name=name,
            token=clean_choice("token", request.token, others) or old.token,
            colour=clean_choice("colour", request.colour, others) or old.colour,
            holder=sender.code,
            extra_money=old.extra_money,
        )
        seating.parties.setdefault(sender.code, holder_record(sender))
    table.choices.drop_claim(sender.code)
    table.notify(f"{name} sat down.")
    await starting.start_if_ready(table)


async def stand(table: Table, sender: Participant, request: wire.StandUp) -> None:
    table.require_own_seat(sender, request.seat)
    if table.game.stage != "waiting":
        raise Refused("The game has begun: resign, or just leave and a bot will play for you.")
    table.limit_chat_rate(sender)
    await give_up(table, (request.seat,))


async def watch(table: Table, sender: Participant, request: wire.Watch) -> None:
    name = clean_name(request.name)
    if _is_taken(table, name, sender):
        raise Refused(f"Someone here is already called {quoted(name)}: choose another name.")
    table.limit_chat_rate(sender)
    sender.name = name
    if not table.presence.seats_of(sender):
        table.notify(f"{name} is watching.")


def vacate(table: Table, seating: Seating, index: int) -> None:
    """A player already on the board keeps their name and looks until a newcomer replaces them."""
    old = table.seat_at(index)
    if table.game.stage != "waiting" or table.game.config.staged:
        seating.seats[index] = Seat(kind="open", name=old.name, token=old.token, colour=old.colour)
    else:
        seating.seats[index] = Seat(kind="open")
    seating.seats[index].extra_money = old.extra_money


def disconnect(table: Table, sender: Participant, reason: str) -> None:
    table.presence.drop(sender)
    if sender.code not in table.seating.parties:
        table.broadcaster.send_unseated(sender)
    sender.connection.hang_up(reason)


def holder_record(sender: Participant) -> SeatHolder:
    return SeatHolder(key=sender.connection.identity.key, word=sender.connection.identity.word)


def spectator_name(table: Table, identity: Identity) -> str:
    with suppress(BadInput):
        name = clean_name("Host" if identity.owner else identity.name)
        if not _is_taken(table, name):
            return name
    return next(name for n in count(1) if not _is_taken(table, name := f"Guest {n}"))


def _is_taken(table: Table, name: str, asker: Participant | None = None) -> bool:
    names = [seat.name for seat in table.seating.seats]
    names += [each.name for each in table.presence.participants if each is not asker]
    return folded(name) in map(folded, names)


def _open_seat(table: Table, wanted: int | None) -> int:
    if table.game.stage == "over":
        raise Refused("The game is over.")
    players = table.game.state.players
    free = table.seating.open_seats()
    if table.game.stage == "playing":
        free = [seat for seat in free if not players[seat].out]
    if wanted is not None and wanted not in free:
        raise Refused("That seat is not open.")
    if not free:
        raise Refused("Every seat is taken, but you can watch.")
    return free[0] if wanted is None else wanted


async def give_up(table: Table, indexes: tuple[int, ...]) -> None:
    async with table.edit_seating() as seating:
        names = table.presence.names_in(indexes)
        for index in indexes:
            vacate(table, seating, index)
    if names:
        table.notify(f"{names} stood up.")
