"""Reclaiming a seat with neither key nor rejoin code, if a seated player approves."""

from itertools import count

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.seats import disconnect, holder_record
from passgo.net.server.table.table import Table

_ids = count(1)


async def claim_seat(table: Table, sender: Participant, request: wire.Claim) -> None:
    if table.presence.seats_of(sender):
        raise Refused("You already have a seat.")
    seat = _claimable(table, request.seat)
    table.limit_chat_rate(sender)
    if sender.connection.identity.owner:
        await _hand_over(table, seat.holder, sender)
        return
    address = sender.connection.identity.address
    table.choices.claims[sender.code] = wire.SeatClaim(next(_ids), request.seat, address)
    table.notify(f"Someone says that they are {seat.name}. Any player may let them in.")


async def let_in(table: Table, sender: Participant, request: wire.LetIn) -> None:
    presence = table.presence
    if not presence.seats_of(sender) and sender is not presence.host:
        raise Refused("Only a seated player can let someone in.")
    for claimant in presence.participants:
        if (claim := table.choices.claims.get(claimant.code)) and claim.id == request.knock:
            break
    else:
        raise Refused("That person is no longer waiting.")
    if request.allow:
        seat = _claimable(table, claim.seat)
        # Or any player could take another's seat, by claiming it from a second terminal.
        if (holder := presence.connected(seat.holder)) and sender not in (holder, presence.host):
            raise Refused(
                f"{seat.name} is still connected, so only the host can let them in."
                " A dead connection is noticed within a minute."
            )
        await _hand_over(table, seat.holder, claimant)
    else:
        table.notify(f"The claim to {table.seat_at(claim.seat).name}'s seat was turned down.")
    table.choices.drop_claim(claimant.code)


def _claimable(table: Table, index: int) -> Seat:
    seat = table.seat_at(index)
    if seat.kind != "person":
        raise Refused("That is not a person's seat.")
    holder = table.presence.connected(seat.holder)
    if holder and holder.connection.identity.owner:
        raise Refused(f"{seat.name} is at the host's own keyboard.")
    return seat


async def _hand_over(table: Table, lost: str, claimant: Participant) -> None:
    """All of the lost code's seats pass to the claimant, and that code stops working."""
    async with table.edit_seating() as seating:
        planned = seating.rematch_plan.seats if seating.rematch_plan else []
        for seat in (*seating.seats, *planned):
            if seat.holder == lost:
                seat.holder = claimant.code
        seating.parties.setdefault(claimant.code, holder_record(claimant))
        if lost in seating.rematch_votes:
            seating.rematch_votes.add(claimant.code)
        if seating.host == lost:
            seating.host = claimant.code
    if stale := table.presence.connected(lost):
        disconnect(table, stale, "The table has let someone else into your seat.")
    table.presence.forget(lost)
    table.notify(f"{table.presence.names_of(claimant.code)} came back.")
