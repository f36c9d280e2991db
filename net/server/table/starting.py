"""Starting a game: when the seats are full, when the host says so, and again as a rematch."""

import logging

from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.errors import Refused
from passgo.engine.rulesets import FEWEST_PLAYERS
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Seating
from passgo.net.server.table import rematch
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table

log = logging.getLogger(__name__)


async def start_if_ready(table: Table) -> None:
    if table.game.stage == "over" and rematch.is_agreed(table):
        await rematch.create(table)
    if table.game.stage == "waiting" and not table.seating.open_seats():
        await _begin(table, table.seating)


async def start(table: Table, sender: Participant, request: wire.Start) -> None:
    """Open seats are taken away; but a scenario needs all its players, so there bots get them."""
    table.require_host(sender)
    if table.presence.gathering:
        stop_gathering(table)
        return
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
    table.choices.claims.clear()  # the seats have new numbers


def stop_gathering(table: Table) -> None:
    table.presence.stop_expecting()
    table.notify("The game goes on, without waiting for the others.")


async def ask_for_rematch(table: Table, sender: Participant, request: wire.Rematch) -> None:
    _require_rematch_allowed(table)
    if sender not in rematch.voters(table):
        raise Refused("Only the players can ask for a rematch.")
    is_news = sender.code not in table.seating.rematch_votes
    if is_news:
        async with table.edit_seating() as seating:
            seating.rematch_votes.add(sender.code)
    table.presence.stop_expecting()
    if is_news and not rematch.is_agreed(table):
        table.notify(f"{table.presence.names_of(sender.code)} would like a rematch.")
    await start_if_ready(table)


async def change_rematch(table: Table, sender: Participant, request: wire.ChangeRematch) -> None:
    table.require_host(sender)
    _require_rematch_allowed(table)
    plan = rematch.plan_for(table, sender, request.setup)
    table.limit_chat_rate(sender)
    async with table.edit_seating() as seating:
        seating.rematch_plan, seating.rematch_votes = plan, {sender.code}
    table.presence.stop_expecting()
    if not rematch.is_agreed(table):
        table.notify(f"The host would like a rematch, with changes: {plan.summary}.")
    await start_if_ready(table)


def _require_rematch_allowed(table: Table) -> None:
    if table.game.stage != "over":
        raise Refused("The game is not over yet.")
    table.context.archive.check_quota(*table.seating.charged_to())


async def _begin(table: Table, seating: Seating) -> None:
    await table.game.begin(seating)
    table.stopped, table.pacer = "", Pacer()
    table.presence.restart_graces()
    for seat in seating.seats:
        if seat.extra_money:
            amount = table.game.state.edition.numbers.write(seat.extra_money)
            table.notify(f"{seat.name} starts with {amount} extra.")
    log.info("Table %s: the game began, with %d players", table.game.id, len(seating.seats))
