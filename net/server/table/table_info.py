"""Building the `TableInfo` that a participant sees, and the table's summary for the lobby."""

from msgspec.structs import replace

from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table_state import TableState


def table_summary(table: TableState) -> wire.TableSummary:
    game = table.game
    seats = tuple(_seat(table, index, seat) for index, seat in enumerate(table.seating.seats))
    title = game.state.edition.title
    return wire.TableSummary(id=game.id, edition=title, stage=game.stage, seats=seats)


def common_info(table: TableState, seats: tuple[wire.SeatInfo, ...]) -> wire.TableInfo:
    """Its times are readings of the stopwatch, which stay put as time passes."""
    game, presence, claims = table.game, table.presence, table.choices.claims
    return wire.TableInfo(
        id=game.id,
        stage=game.stage,
        seats=seats,
        spectators=tuple(each.name for each in presence.spectators()),
        knocks=tuple(claims[each.code] for each in presence.participants if each.code in claims),
        paused=table.paused,
        holding=tuple(seat for holder in presence.holds() for seat in presence.seats_of(holder)),
        hints=game.seating.hints,
        turn_seconds=game.seating.turn_seconds,
        timer=table.timer.deadline if game.stage == "playing" else None,
        clock=float(game.state.seconds_allowed) or None,
        commitment=game.config.commitment,
        secret=game.config.secret.hex() if game.stage == "over" else "",
        seeded=game.config.seeded,
        undo=_undo_request(table),
        gathering=presence.gathering,
        label=game.seating.label,
        games_played=game.seating.games_played + (game.stage == "over"),
        rematch_plan=plan.summary if (plan := game.seating.rematch_plan) else "",
        countdown=_countdown(table),
        auction_countdown=game.seating.auction_countdown,
        paused_for=table.paused_for,
    )


def info_for(
    table: TableState, participant: Participant, common: wire.TableInfo, *, host: bool
) -> wire.TableInfo:
    presence, seating = table.presence, table.seating
    yours, pace = presence.seats_of(participant), presence.pace_of(participant)
    own_claim = table.choices.claims.get(participant.code)
    insider = host or bool(yours)
    return replace(
        common,
        yours=yours,
        host=host,
        pace=wire.pace_field(pace),
        slow=pace == "slow",
        knocks=tuple(claim for claim in common.knocks if insider or claim is own_claim),
        bid_limits=table.auctioneer.limits(table.game.state, yours),
        invite=seating.invite if insider else "",
        code=participant.code if insider else "",
    )


def finish_info(table: TableState, info: wire.TableInfo) -> wire.TableInfo:
    """Turn deadlines into seconds left, and add the links and `ssh` lines."""
    seconds = 0.0 if info.stage == "waiting" else table.game.stopwatch.seconds

    def left(deadline: float | None) -> float | None:
        return None if deadline is None else max(0.0, round(deadline - seconds, 1))

    info = replace(info, timer=left(info.timer), clock=left(info.clock))
    if countdown := info.countdown:
        info = replace(info, countdown=replace(countdown, seconds=left(countdown.seconds)))
    if not info.code:  # a spectator
        return info
    addresses = table.context.addresses
    return replace(
        info,
        invite_lines=tuple(addresses.lines(info.invite)),
        invite_links=tuple(addresses.links(info.invite)),
        rejoin_lines=tuple(addresses.lines(info.code)),
        code_token=addresses.token(info.code),
    )


def _undo_request(table: TableState) -> wire.UndoRequest | None:
    if vote := table.undo_history.vote:
        waiting = tuple(sorted(vote.waiting))
        return wire.UndoRequest(vote.number, vote.seat, vote.sentence, waiting, vote.since)
    return None


def _countdown(table: TableState) -> wire.Countdown | None:
    state, held = table.game.state, table.held_deal
    if vote := table.undo_history.vote:
        return wire.Countdown("undo", tuple(sorted(vote.waiting)), vote.deadline)
    if (deadline := table.auction_countdown.deadline) and table.auctioneer.is_running(state):
        return wire.Countdown("auction", state.owing, deadline)
    if held and held.is_open and (invitations := held.open_invitations()):
        return wire.Countdown("deal", tuple(offer.partner for offer in invitations), held.deadline)
    return None


def _seat(table: TableState, index: int, seat: Seat) -> wire.SeatInfo:
    if seat.kind == "person":
        status = table.presence.status(seat.holder)
    else:
        status = "minded" if seat.kind == "open" and table.game.stage == "playing" else "here"
    return replace(
        seat.info(),
        presence=status,
        auto=seat.auto,
        rematch=seat.holder in table.seating.rematch_votes,
        extra_money=seat.extra_money,
        wins=table.seating.wins.get(folded(seat.name), 0) + (index in table.game.state.winners),
    )
