"""Entering, leaving and rejoining a table: who gets a seat back, and the grace period."""

from passgo.engine.errors import Refused
from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.net.server.access import Identity
from passgo.net.server.connection import Connection
from passgo.net.server.invites import new_code, same_word
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.rematch import planned_rules
from passgo.net.server.table.seats import disconnect, give_up, spectator_name
from passgo.net.server.table.table import Table

REPLACED = "You have joined this game again from somewhere else."


async def enter(table: Table, connection: Connection, code: str = "") -> None:
    for rules in filter(None, (table.game.state.rules, planned_rules(table))):
        connection.check_revision(table.game.state.edition, rules)
    presence, identity = table.presence, connection.identity
    code = code or own_code(table, identity) or ""
    if not code and identity.key and identity.key in table.seating.banned_keys:
        raise Refused("That table's host has removed you.")
    code = code or new_code()
    stale = presence.connected(code)
    if stale:
        disconnect(table, stale, REPLACED)
    missed = not stale and bool(presence.participants) and table.game.stage == "playing"
    presence.add(Participant(connection, code, spectator_name(table, identity)))
    if missed and (names := presence.names_of(code)):
        table.notify(f"{names} came back.")


async def depart(table: Table, connection: Connection) -> None:
    """The connection has ended, or has gone to the lobby. Its seats are kept."""
    presence = table.presence
    if (participant := presence.find(connection)) is None:
        return
    presence.drop(participant)
    names = presence.names_of(participant.code)
    if not names or not presence.participants:
        return
    is_due = participant.code not in presence.expected and presence.is_in_game(participant.code)
    if table.game.stage == "playing" and is_due:
        seconds = table.context.limits.grace_seconds
        table.notify(f"{names} went away. A bot will stand in after {seconds:g} seconds.")
    else:
        table.notify(f"{names} went away.")


async def leave(table: Table, participant: Participant, request: wire.Leave) -> None:
    """Go back to the lobby, giving up any seats if the game has not begun."""
    seats = table.presence.seats_of(participant)
    if seats and table.game.stage == "waiting":
        await give_up(table, seats)
    await depart(table, participant.connection)


async def end_graces(table: Table) -> None:
    """Give a stand-in bot each seat whose grace period is over; before the start, free it."""
    presence = table.presence
    for code in presence.grace_expired():
        if table.game.stage == "waiting" and code != table.seating.host:
            await give_up(table, table.seating.seats_of(code))
            presence.forget(code)
        else:
            presence.end_grace(code)
            if table.game.stage == "playing" and presence.is_in_game(code):
                names = presence.names_of(code)
                table.notify(f"A bot is standing in for {names} until they come back.")


def own_code(table: Table, identity: Identity) -> str | None:
    """The rejoin code that is this identity's, by the code they gave or else by their key."""
    seating = table.seating
    if identity.owner:
        return seating.host
    for code in seating.parties:
        if same_word(identity.word, code):
            return code

    def match_score(code: str) -> tuple[bool, bool]:
        """Keyboards may share a key: whether the name fits, and whether its holder is away."""
        names = [folded(seating.seats[seat].name) for seat in seating.seats_of(code)]
        return folded(identity.name) in names, table.presence.connected(code) is None

    likeliest = max(seating.codes_with(identity.key), key=match_score, default=None)
    if likeliest and identity.name and seating.open_seats() and not any(match_score(likeliest)):
        return None  # a second person on the same computer, with a name of their own
    return likeliest
