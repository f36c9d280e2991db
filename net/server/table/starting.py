"""Starting a game: when the seats are full, when the host says so, and again as a rematch."""

import logging

from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.errors import Refused
from passgo.engine.rulesets import FEWEST_PLAYERS
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seat, Seating
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import rematch_config
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)


async def start_if_ready(table: Table) -> None:
    if table.game.stage == "over" and _all_want_a_rematch(table):
        await _create_rematch(table)
    if table.game.stage == "waiting" and not table.seating.open_seats():
        await _begin(table, table.seating)


async def start(table: Table, sender: Participant, request: wire.Start) -> None:
    """Open seats are taken away; but a scenario needs all its players, so there bots get them."""
    table.require_host(sender)
    if table.game.stage != "waiting":
        raise Refused("The game has already begun.")
    seating = table.game.draft_seating()
    if table.game.config.staged:
        for index in seating.open_seats():
            seating.seats[index].kind, seating.seats[index].level = "bot", DEFAULT_LEVEL
    kept = [index for index, seat in enumerate(seating.seats) if seat.kind != "open"]
    if len(kept) < FEWEST_PLAYERS:
        raise Refused("A game takes two players: wait for someone, or put a bot in a seat.")
    seating.seats = [seating.seats[index] for index in kept]
    await _begin(table, seating)
    table.choices.keep_seats(kept)


async def rematch(table: Table, sender: Participant, request: wire.Rematch) -> None:
    if table.game.stage != "over":
        raise Refused("The game is not over yet.")
    if sender not in _voters(table):
        raise Refused("Only the players can ask for a rematch.")
    table.context.archive.check_quota(*table.seating.charged_to())
    if sender.code not in table.choices.rematch_votes:
        table.choices.vote_for_rematch(sender.code)
        if not _all_want_a_rematch(table):
            table.notify(f"{table.presence.names_of(sender.code)} would like a rematch.")
    await start_if_ready(table)


def _voters(table: Table) -> list[Participant]:
    host = table.presence.host
    return table.presence.players() or ([host] if host else [])


def _all_want_a_rematch(table: Table) -> bool:
    voters = _voters(table)
    return bool(voters) and all(voter.code in table.choices.rematch_votes for voter in voters)


async def _create_rematch(table: Table) -> None:
    """Those who have gone leave their seats open."""
    finished, presence = table.game, table.presence
    seating = finished.draft_seating()
    for index, seat in enumerate(seating.seats):
        if seat.kind != "bot" and not presence.connected(seat.holder):
            seating.seats[index] = Seat(kind="open")
    seating.drop_unseated()
    config = rematch_config(finished.config)
    table.set_game(await LiveGame.create(config, seating, table.context.folder))
    await finished.close()
    await in_thread(lambda: table.context.archive.record(finished.id, table.game.id))
    presence.restart_graces()
    table.broadcaster.drop_notices()


async def _begin(table: Table, seating: Seating) -> None:
    await table.game.begin(seating)
    table.stopped, table.pacer = "", Pacer()
    table.presence.restart_graces()
    log.info("Table %s: the game began, with %d players", table.game.id, len(seating.seats))
