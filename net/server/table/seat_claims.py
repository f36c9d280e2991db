"""Getting a seat back with neither key nor rejoin code: a seated player vouches for you."""

from itertools import count

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat
from passgo.net.server.table.checks import chatter, seat_at
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.seats import party_of, send_away
from passgo.net.server.table.table import Table

_ids = count(1)


async def claim(table: Table, visitor: Participant, request: wire.Claim) -> None:
    if table.company.seats_of(visitor):
        raise Refused("You already have a seat.")
    seat = _claimable(table, request.seat)
    chatter(table, visitor)
    if visitor.identity.owner:
        await _hand_over(table, seat.holder, visitor)
        return
    visitor.knock = wire.SeatClaim(next(_ids), request.seat, visitor.identity.address)
    table.notify(f"Someone says that they are {seat.name}. Any player may let them in.")


async def let_in(table: Table, visitor: Participant, request: wire.LetIn) -> None:
    company = table.company
    if not company.seats_of(visitor) and visitor is not company.host:
        raise Refused("Only a seated player can let someone in.")
    for claimant in company.visitors:
        if (knock := claimant.knock) and knock.id == request.knock:
            break
    else:
        raise Refused("That person is no longer waiting.")
    if request.allow:
        seat = _claimable(table, knock.seat)
        # Or any player could take another's seat, by knocking from a second terminal.
        if (holder := company.holder(seat.holder)) and visitor not in (holder, company.host):
            raise Refused(
                f"{seat.name} is still connected, so only the host can let them in."
                " A dead connection is noticed within a minute."
            )
        await _hand_over(table, seat.holder, claimant)
    else:
        table.notify(f"The claim to {seat_at(table, knock.seat).name}'s seat was turned down.")
    claimant.knock = None


def _claimable(table: Table, index: int) -> Seat:
    seat = seat_at(table, index)
    if seat.kind != "person":
        raise Refused("That is not a person's seat.")
    holder = table.company.holder(seat.holder)
    if holder and holder.identity.owner:
        raise Refused(f"{seat.name} is at the host's own keyboard.")
    return seat


async def _hand_over(table: Table, lost: str, claimant: Participant) -> None:
    """All of a party's seats pass to the claimant, and the code that was lost stops working."""
    seating = table.match.draft_seating()
    for index in seating.seats_of(lost):
        seating.seats[index].holder = claimant.code
    seating.parties.setdefault(claimant.code, party_of(claimant))
    if seating.host == lost:
        seating.host = claimant.code
    await table.reseat(seating)
    if stale := table.company.holder(lost):
        send_away(table, stale, "The table has let someone else into your seat.")
    table.company.forget(lost)
    table.notify(f"{table.company.names_of(claimant.code)} came back.")
