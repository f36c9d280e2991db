"""What each visitor is sent of a table. Views and events leave only through here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from passgo.engine.events import Event
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import changes, raw
from passgo.net.saves.records import Seat
from passgo.net.server.table.participant import Participant

if TYPE_CHECKING:
    from passgo.net.server.table.table import Table


def send_update(table: Table, seat: int | None, events: Sequence[Event]) -> None:
    match = table.match
    for visitor in table.company.visitors:
        seats = table.company.seats_of(visitor)
        if visitor.scene == _scene(table, seats):  # or else a snapshot is on its way
            before, visitor.fields = visitor.fields, match.fields(seats)
            changed = changes(before, visitor.fields)
            visitor.send(wire.Update(match.number, seat, match.censored(events, seats), changed))


def refresh(table: Table, seats: tuple[wire.SeatInfo, ...]) -> None:
    """Send everyone whatever has changed for them, other than by a move."""
    if not table.company.visitors:
        return
    common, host = _common_info(table, seats), table.company.host
    for visitor in table.company.visitors:
        info = _info(table, visitor, common, host=visitor is host)
        _send_proof(table, visitor)
        if visitor.scene != _scene(table, info.yours):
            _send_snapshot(table, visitor, info)
        elif info != visitor.info:
            _send_new_names(table, visitor, info)
            visitor.send(wire.TableUpdate(_as_sent(table, info)))
        visitor.info = info


def send_unseated(table: Table, visitor: Participant) -> None:
    """For someone who is being sent away, so that they are not left with a code that is dead."""
    common = _common_info(table, _seats(table))
    visitor.send(wire.TableUpdate(_as_sent(table, _info(table, visitor, common, host=False))))


def summary(table: Table) -> wire.TableSummary:
    match = table.match
    return wire.TableSummary(
        id=match.id, edition=match.state.edition.title, stage=match.stage, seats=_seats(table)
    )


def _scene(table: Table, seats: tuple[int, ...]) -> object:
    """When this changes, a visitor needs the whole table again."""
    return table.match.id, table.match.stage == "waiting", seats


def _send_snapshot(table: Table, visitor: Participant, info: wire.TableInfo) -> None:
    match = table.match
    log = match.log_page(match.number + 1, info.yours)
    visitor.scene, visitor.fields = _scene(table, info.yours), match.fields(info.yours)
    snapshot = wire.Snapshot(
        table=_as_sent(table, info),
        ruleset=match.ruleset.name,
        number=match.number,
        view=match.terms.fixed | visitor.fields,
        log=log,
        lines=tuple(visitor.lines),
    )
    visitor.send(snapshot)


def _send_new_names(table: Table, visitor: Participant, info: wire.TableInfo) -> None:
    """Before the start, the view follows the seats with no move being made."""
    before, visitor.fields = visitor.fields, table.match.fields(info.yours)
    if changed := changes(before, visitor.fields):
        visitor.send(wire.Update(table.match.number, None, raw([]), changed))


def _send_proof(table: Table, visitor: Participant) -> None:
    if visitor.wants_proof and table.match.stage == "over" and visitor.proven != table.match.id:
        visitor.proven = table.match.id
        visitor.send(table.match.proof)


def _common_info(table: Table, seats: tuple[wire.SeatInfo, ...]) -> wire.TableInfo:
    """Its `timer` and `clock` are readings of the stopwatch, which stay put as time passes."""
    match, company = table.match, table.company
    return wire.TableInfo(
        id=match.id,
        stage=match.stage,
        seats=seats,
        spectators=tuple(visitor.name for visitor in company.spectators()),
        knocks=tuple(visitor.knock for visitor in company.visitors if visitor.knock),
        paused=table.paused,
        holding=tuple(seat for holder in company.holds() for seat in company.seats_of(holder)),
        hints=match.seating.hints,
        turn_seconds=match.seating.turn_seconds,
        timer=table.timer.deadline if match.stage == "playing" else None,
        clock=match.state.rules.minutes * 60.0 or None,
        commitment=match.terms.commitment,
        secret=match.terms.secret.hex() if match.stage == "over" else "",
        seeded=match.terms.seeded,
    )


def _info(
    table: Table, visitor: Participant, common: wire.TableInfo, *, host: bool
) -> wire.TableInfo:
    company, seating = table.company, table.seating
    yours = company.seats_of(visitor)
    insider = host or bool(yours)
    return replace(
        common,
        yours=yours,
        host=host,
        pace=company.pace_of(visitor),
        knocks=tuple(knock for knock in common.knocks if insider or knock is visitor.knock),
        bid_limits=table.auctioneer.limits(table.match.state, yours),
        invite=seating.invite if insider else "",
        code=visitor.code if insider else "",
    )


def _as_sent(table: Table, info: wire.TableInfo) -> wire.TableInfo:
    seconds = 0.0 if info.stage == "waiting" else table.match.stopwatch.seconds

    def left(deadline: float | None) -> float | None:
        return None if deadline is None else max(0.0, round(deadline - seconds, 1))

    def lines(word: str) -> tuple[str, ...]:
        return tuple(table.house.ssh_lines(word)) if word else ()

    return replace(
        info,
        timer=left(info.timer),
        clock=left(info.clock),
        invite_lines=lines(info.invite),
        rejoin_lines=lines(info.code),
    )


def _seats(table: Table) -> tuple[wire.SeatInfo, ...]:
    return tuple(_seat(table, index, seat) for index, seat in enumerate(table.seating.seats))


def _seat(table: Table, index: int, seat: Seat) -> wire.SeatInfo:
    holder = table.company.holder(seat.holder)
    if seat.kind == "person":
        presence = table.company.presence(seat.holder)
    else:
        presence = "minded" if seat.kind == "open" and table.match.stage == "playing" else "here"
    return wire.SeatInfo(
        kind=seat.kind,
        name=seat.name,
        token=seat.token,
        level=seat.shown_level,
        presence=presence,
        auto=holder is not None and index in holder.auto,
        rematch=holder is not None and holder.rematch,
    )
