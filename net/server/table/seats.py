"""Coming and going: entering a table, taking a seat, and getting it back."""

from contextlib import suppress
from itertools import count

from passgo.engine.errors import BadInput, Refused
from passgo.engine.text import clean_name, folded, quoted
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Party, Seat, Seating
from passgo.net.server.invites import new_code, same_word
from passgo.net.server.table import broadcast, starting
from passgo.net.server.table.checks import chatter, own_seat, seat_at
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import clean_token


async def enter(table: Table, visitor: Participant) -> None:
    company = table.company
    visitor.code = visitor.code or _own_code(table, visitor) or new_code()
    stale = company.holder(visitor.code)
    if stale:
        send_away(table, stale, "You have joined this game again from somewhere else.")
    missed = not stale and bool(company.visitors) and table.match.stage == "playing"
    visitor.name = _spectator_name(table, visitor)
    visitor.lines = table.chat.copy()
    company.add(visitor)
    if missed and (names := company.names_of(visitor.code)):
        table.notify(f"{names} came back.")


async def depart(table: Table, visitor: Participant) -> None:
    """The connection has ended, or has gone to the lobby. Its seats are kept."""
    company = table.company
    if visitor not in company.visitors:
        return
    company.drop(visitor)
    names = company.names_of(visitor.code)
    if not names or not company.visitors:
        return
    if table.match.stage == "playing" and company.is_in_game(visitor.code):
        seconds = table.house.limits.grace_seconds
        table.notify(f"{names} went away. A bot will stand in after {seconds:g} seconds.")
    else:
        table.notify(f"{names} went away.")


async def leave(table: Table, visitor: Participant, request: wire.Leave) -> None:
    """For the lobby. Nobody need keep a seat for a game that has not begun."""
    seats = table.company.seats_of(visitor)
    if seats and table.match.stage == "waiting":
        await _give_up(table, seats)
    await depart(table, visitor)


async def end_graces(table: Table) -> None:
    """Mind the seats of those who have been away too long; before the start, free them."""
    company = table.company
    for code in company.overstayed():
        if table.match.stage == "waiting" and code != table.seating.host:
            await _give_up(table, table.seating.seats_of(code))
        else:
            company.minded.add(code)
            if table.match.stage == "playing" and company.is_in_game(code):
                names = company.names_of(code)
                table.notify(f"A bot is standing in for {names} until they come back.")
        del company.graces[code]


async def sit(table: Table, visitor: Participant, request: wire.Sit) -> None:
    index = _open_seat(table, request.seat)
    seating = table.match.draft_seating()
    others = [seat for seat in seating.seats if seat is not seating.seats[index]]
    name = clean_name(request.name)
    if any(folded(name) == folded(seat.name) for seat in others):
        raise Refused(f"There is already a player called {quoted(name)}: choose another name.")
    token = clean_token(request.token, others) or seating.seats[index].token
    seating.seats[index] = Seat(kind="person", name=name, token=token, holder=visitor.code)
    seating.parties.setdefault(visitor.code, party_of(visitor))
    await table.reseat(seating)
    visitor.knock = None
    table.notify(f"{name} sat down.")
    await starting.start_if_ready(table)


async def stand(table: Table, visitor: Participant, request: wire.Stand) -> None:
    own_seat(table, visitor, request.seat)
    if table.match.stage != "waiting":
        raise Refused("The game has begun: resign, or just leave and a bot will mind your seat.")
    chatter(table, visitor)
    await _give_up(table, (request.seat,))


async def watch(table: Table, visitor: Participant, request: wire.Watch) -> None:
    name = clean_name(request.name)
    if _is_taken(table, visitor, name):
        raise Refused(f"Someone here is already called {quoted(name)}: choose another name.")
    chatter(table, visitor)
    visitor.name = name
    if not table.company.seats_of(visitor):
        table.notify(f"{name} is watching.")


def vacate(table: Table, seating: Seating, index: int) -> None:
    """A player already on the board keeps their name and token until a newcomer replaces them."""
    old = seat_at(table, index)
    if table.match.stage != "waiting" or table.match.terms.staged:
        seating.seats[index] = Seat(kind="open", name=old.name, token=old.token)
    else:
        seating.seats[index] = Seat(kind="open")


def send_away(table: Table, visitor: Participant, reason: str) -> None:
    table.company.drop(visitor)
    if visitor.code not in table.seating.parties:
        broadcast.send_unseated(table, visitor)
    visitor.hang_up(reason)


def party_of(visitor: Participant) -> Party:
    return Party(key=visitor.identity.key, word=visitor.identity.word)


def _own_code(table: Table, visitor: Participant) -> str | None:
    """The party that this visitor belongs to, by their rejoin code or else by their key."""
    identity, seating = visitor.identity, table.seating
    if identity.owner:
        return seating.host
    for code in seating.parties:
        if same_word(identity.word, code):
            return code

    def likeness(code: str) -> tuple[bool, bool]:
        """Keyboards may share a key: whether the name fits, and whether the party is away."""
        names = [folded(seating.seats[seat].name) for seat in seating.seats_of(code)]
        return folded(identity.name) in names, table.company.holder(code) is None

    likeliest = max(seating.codes_with(identity.key), key=likeness, default=None)
    if likeliest and identity.name and seating.open_seats() and not any(likeness(likeliest)):
        return None  # a second person on the same computer, with a name of their own
    return likeliest


def _spectator_name(table: Table, visitor: Participant) -> str:
    with suppress(BadInput):
        name = clean_name("Host" if visitor.identity.owner else visitor.identity.name)
        if not _is_taken(table, visitor, name):
            return name
    return next(name for n in count(1) if not _is_taken(table, visitor, name := f"Guest {n}"))


def _is_taken(table: Table, visitor: Participant, name: str) -> bool:
    names = [seat.name for seat in table.seating.seats]
    names += [each.name for each in table.company.visitors if each is not visitor]
    return folded(name) in map(folded, names)


def _open_seat(table: Table, wanted: int | None) -> int:
    if table.match.stage == "over":
        raise Refused("The game is over.")
    players = table.match.state.players
    free = table.seating.open_seats()
    if table.match.stage == "playing":
        free = [seat for seat in free if not players[seat].out]
    if wanted is not None and wanted not in free:
        raise Refused("That seat is not open.")
    if not free:
        raise Refused("Every seat is taken, but you can watch.")
    return free[0] if wanted is None else wanted


async def _give_up(table: Table, indexes: tuple[int, ...]) -> None:
    seating = table.match.draft_seating()
    names = table.company.names_in(indexes)
    for index in indexes:
        vacate(table, seating, index)
    await table.reseat(seating)
    for visitor in table.company.visitors:
        visitor.auto.difference_update(indexes)
    if names:
        table.notify(f"{names} stood up.")
