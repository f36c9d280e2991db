"""A rematch: who must agree to it, what the host may change for it, and making its game."""

from contextlib import suppress

from msgspec.structs import replace

from passgo.engine.errors import BadInput, Refused
from passgo.engine.house_rules import make_rules, rules_in_words
from passgo.engine.rng import Rng
from passgo.engine.sentences import in_words
from passgo.engine.state import Edition, HouseRules
from passgo.engine.text import folded, quoted
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import raw
from passgo.net.saves.file import SaveFailed
from passgo.net.saves.records import RematchPlan, Seat, Seating
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import new_seats, rematch_config
from passgo.net.server.threads import in_thread


def voters(table: Table) -> list[Participant]:
    """Those here who would play in it; or the host, if nobody would."""
    holders = {seat.holder for seat in _next_seats(table.seating)}
    players = [each for each in table.presence.participants if each.code in holders]
    host = table.presence.host
    return players or ([host] if host else [])


def is_agreed(table: Table) -> bool:
    """After a restart, the first voter back must not leave the others behind."""
    here = {each.code for each in voters(table)}
    return bool(here) and here | table.presence.expected <= table.seating.rematch_votes


def plan_for(table: Table, host: Participant, setup: wire.Setup) -> RematchPlan:
    """An `open` seat that names a guest is theirs. The edition stays as it is."""
    edition, before = table.game.state.edition, table.seating.seats
    rules = make_rules(edition, setup.preset, setup.rules)
    for each in table.presence.participants:
        try:
            each.connection.check_revision(edition, rules)
        except Refused:
            name = table.presence.names_of(each.code) or each.name
            raise BadInput(f"Those rules need a newer passgo than {name} has.") from None
    bots = {seat.info().level: seat.level for seat in before if seat.kind == "bot"}
    seats = new_seats(setup.seats, edition, known_bots=bots)
    guests = {folded(s.name): s for s in before if s.kind == "person" and s.holder != host.code}
    for seat in seats:
        if seat.kind == "person":
            seat.holder = host.code
        elif seat.kind == "open" and seat.name:
            if (guest := guests.get(folded(seat.name))) is None:
                raise BadInput(f"No guest is called {quoted(seat.name)}.")
            seat.kind, seat.holder = "person", guest.holder
    # A trial, since some rules cannot be dealt to so many players.
    table.game.ruleset.start(edition, rules, [seat.name for seat in seats], Rng(b"trial"))
    return RematchPlan(
        rules=raw(rules),
        seats=seats,
        hints=setup.hints,
        turn_seconds=setup.turn_seconds,
        summary=_summary(seats, edition, rules),
    )


def planned_rules(table: Table) -> HouseRules | None:
    if plan := table.seating.rematch_plan:
        rules: HouseRules = table.game.codec.fields({"rules": plan.rules})["rules"]
        return rules
    return None


async def create(table: Table) -> None:
    finished = table.game
    config = rematch_config(finished.config, table.seating.rematch_plan)
    table.set_game(await LiveGame.create(config, _next_seating(table), table.context.folder))
    with suppress(SaveFailed):  # or opening the old game again would start another
        await finished.reseat(replace(finished.seating, rematch_votes=set(), rematch_plan=None))
    await finished.close()
    await in_thread(lambda: table.context.archive.record(finished.id, table.game.id))
    table.presence.stop_expecting()
    table.broadcaster.drop_notices()


def _next_seats(seating: Seating) -> list[Seat]:
    return seating.rematch_plan.seats if seating.rematch_plan else seating.seats


def _next_seating(table: Table) -> Seating:
    """Those who have gone without asking for it leave their seats open."""
    seating = table.game.draft_seating()
    for seat in table.game.state.winners:
        winner = folded(table.game.state.players[seat].name)
        seating.wins[winner] = seating.wins.get(winner, 0) + 1
    seating.games_played += 1
    staying = {each.code for each in table.presence.participants} | seating.rematch_votes
    staying &= seating.parties.keys()
    seating.seats = [
        replace(seat, auto=False)
        if seat.kind == "bot" or seat.holder in staying
        else Seat(kind="open", extra_money=seat.extra_money)
        for seat in _next_seats(seating)
    ]
    if plan := seating.rematch_plan:
        seating.hints, seating.turn_seconds = plan.hints, plan.turn_seconds
    seating.rematch_votes, seating.rematch_plan = set(), None
    seating.drop_unseated()
    return seating


def _summary(seats: list[Seat], edition: Edition, rules: HouseRules) -> str:
    def described(seat: Seat) -> str:
        notes = [f"{seat.info().level} bot"] * (seat.kind == "bot")
        notes += [f"{edition.numbers.write(seat.extra_money)} extra"] * bool(seat.extra_money)
        return (seat.name or "an open seat") + (f" ({', '.join(notes)})" if notes else "")

    return f"{in_words([described(seat) for seat in seats])}; {rules_in_words(edition, rules)}"
