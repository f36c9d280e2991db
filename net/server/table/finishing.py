"""Ending a game on time: the host's last round and clock, and the `minutes` rule."""

from passgo.engine.errors import Refused
from passgo.engine.state import State
from passgo.net.protocol import messages as wire
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table

LAST_ROUND_OF_BOTS = 1000  # left alone, some games would go on, and their saves grow, for ever


async def finish(table: Table, sender: Participant, request: wire.Finish) -> None:
    table.require_host(sender)
    state, minutes = table.game.state, request.minutes
    if table.game.stage != "playing":
        raise Refused("There is no game running to finish.")
    if state.is_settling:
        raise Refused("The game is already ending.")
    table.limit_chat_rate(sender)
    if minutes is None:
        if state.last_round:
            raise Refused("This is already the last round.")
        await table.advance(None, lambda game: game.call_last_round())
    else:
        deadline = int(table.game.stopwatch.seconds) + 60 * minutes if minutes else 0
        await table.advance(None, lambda game: game.set_clock(minutes, deadline))


async def call_time(table: Table) -> bool:
    """Tell the game if its time has run out. Gives whether it had."""
    if _is_endless(table):
        await table.advance(None, lambda game: game.call_time())
        table.notify(f"Only bots are playing, so the game ends at round {LAST_ROUND_OF_BOTS:,}.")
        return True
    limit = time_limit(table.game.state)
    if limit is None or table.game.stopwatch.seconds < limit:
        return False
    await table.advance(None, lambda game: game.run_out_of_time())
    return True


def time_limit(state: State) -> float | None:
    """The reading of the stopwatch at which time will be called, if it has yet to be."""
    called = state.time_up or state.last_round or state.over or state.is_settling
    return None if called else state.seconds_allowed or None


def _is_endless(table: Table) -> bool:
    """Whether bots alone have played on and on, with no rule to stop them."""
    state = table.game.state
    if state.round < LAST_ROUND_OF_BOTS or state.final_round or state.time_up:
        return False
    return table.presence.human_seats().isdisjoint(state.seats_in())
