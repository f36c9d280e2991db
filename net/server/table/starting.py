"""Starting a game: when the seats are full, when the host says so, and again as a rematch."""

import logging

from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.errors import Refused
from passgo.engine.rulesets import FEWEST_PLAYERS
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat, Seating
from passgo.net.server.table.checks import host_only
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import rematch_terms

log = logging.getLogger(__name__)


async def start_if_ready(table: Table) -> None:
    if table.match.stage == "over" and _all_want_a_rematch(table):
        await _lay_out_rematch(table)
    if table.match.stage == "waiting" and not table.seating.open_seats():
        await _begin(table, table.seating)


async def start(table: Table, visitor: Participant, request: wire.Start) -> None:
    """Open seats are taken away; but a scenario needs all its players, so there bots get them."""
    host_only(table, visitor)
    if table.match.stage != "waiting":
        raise Refused("The game has already begun.")
    seating = table.match.draft_seating()
    if table.match.terms.staged:
        for index in seating.open_seats():
            seating.seats[index].kind, seating.seats[index].level = "bot", DEFAULT_LEVEL
    kept = [index for index, seat in enumerate(seating.seats) if seat.kind != "open"]
    if len(kept) < FEWEST_PLAYERS:
        raise Refused("A game takes two players: wait for someone, or put a bot in a seat.")
    seating.seats = [seating.seats[index] for index in kept]
    await _begin(table, seating)
    for each in table.company.visitors:  # these name seats by their old numbers
        each.auto, each.knock = {kept.index(seat) for seat in each.auto}, None


async def rematch(table: Table, visitor: Participant, request: wire.Rematch) -> None:
    if table.match.stage != "over":
        raise Refused("The game is not over yet.")
    if visitor not in _voters(table):
        raise Refused("Only the players can ask for a rematch.")
    if not visitor.rematch:
        visitor.rematch = True
        if not _all_want_a_rematch(table):
            table.notify(f"{table.company.names_of(visitor.code)} would like a rematch.")
    await start_if_ready(table)


def _voters(table: Table) -> list[Participant]:
    host = table.company.host
    return table.company.players() or ([host] if host else [])


def _all_want_a_rematch(table: Table) -> bool:
    voters = _voters(table)
    return bool(voters) and all(voter.rematch for voter in voters)


async def _lay_out_rematch(table: Table) -> None:
    """Those who have gone leave their seats open."""
    finished, company = table.match, table.company
    seating = finished.draft_seating()
    for index, seat in enumerate(seating.seats):
        if seat.kind != "bot" and not company.holder(seat.holder):
            seating.seats[index] = Seat(kind="open")
    seating.tidy()
    table.lay_out(await LiveGame.create(rematch_terms(finished.terms), seating, table.house.folder))
    await finished.close()
    company.expect_everyone()
    for visitor in company.visitors:
        visitor.rematch, visitor.auto, visitor.knock = False, set(), None
        visitor.holding_since, visitor.lines = None, table.chat.copy()


async def _begin(table: Table, seating: Seating) -> None:
    await table.match.begin(seating)
    table.stopped, table.pacer = "", Pacer()
    table.company.expect_everyone()
    log.info("Table %s: the game began, with %d players", table.match.id, len(seating.seats))
