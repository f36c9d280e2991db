"""The server's sessions, and admission control: who gets in when there is no room for all."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

from passgo.net.protocol.framing import Link
from passgo.net.server.access import Identity
from passgo.net.server.bans import BANNED, BanList
from passgo.net.server.lobby import ServerLobby
from passgo.net.server.session import ServerSession
from passgo.net.server.table import rejoin
from passgo.net.server.table.table import Table
from passgo.net.server.table_registry import TableRegistry

log = logging.getLogger(__name__)

STOPPED = "The server has stopped."
_DISPLACED = "The server is full, and has given your place to someone who came to play."


class Priority(IntEnum):
    SPECTATOR = 0
    IN_LOBBY = 1
    INVITED = 2  # to a table that has a seat open
    PLAYER = 3


class SessionPool:
    def __init__(self, registry: TableRegistry, lobby: ServerLobby) -> None:
        self.bans: BanList | None = None
        self.closed = False
        self._registry = registry
        self._lobby = lobby
        self._tasks: dict[ServerSession, asyncio.Task[None]] = {}

    def guests(self) -> Iterator[ServerSession]:
        """The sessions that count towards the limit, the oldest first."""
        for session in list(self._tasks):
            if not session.connection.identity.owner and not session.connection.link.closed:
                yield session

    def start(self, identity: Identity, link: Link) -> asyncio.Task[None] | None:
        """Run a session on the link, or hang up with the reason."""
        session = ServerSession(self._registry, self._lobby, identity, link)
        if self.closed:
            session.connection.hang_up(STOPPED, retry=True)
        elif self.bans and self.bans.covers(identity):
            log.info("%s was refused: banned", identity.address)
            session.connection.hang_up(BANNED)
        elif not identity.owner and (reason := self._make_room(identity)):
            log.warning("%s was turned away: %s", identity.address, reason)
            session.connection.hang_up(reason, retry=True)
        else:
            task = self._tasks[session] = asyncio.create_task(session.run())
            task.add_done_callback(lambda _: self._tasks.pop(session))
            return task
        return None

    async def close(self) -> None:
        for session in self._tasks:
            session.connection.hang_up(STOPPED, retry=True)
        await asyncio.gather(*self._tasks.values())

    def priority(self, session: ServerSession) -> Priority:
        table = session.table
        if table and (participant := table.presence.find(session.connection)):
            return _priority_at(table, participant.code)
        if session.is_greeted and table is None:
            return Priority.IN_LOBBY
        # One that never says hello must not hold a player's place.
        return min(self._priority_of(session.connection.identity), Priority.INVITED)

    def _make_room(self, identity: Identity) -> str:
        """Disconnect someone with less claim if need be. Gives the refusal if nobody has less."""
        guests = list(self.guests())
        refusal = self._registry.context.limits.connection_refusal(len(guests))
        if not refusal:
            return ""
        table = self._registry.get(self._destination(identity))
        if table and (stale := table.presence.connected(rejoin.own_code(table, identity) or "")):
            stale.connection.hang_up(rejoin.REPLACED)
        elif displaced := self._least_entitled(guests, identity):
            displaced.connection.hang_up(_DISPLACED, retry=True)
        else:
            return refusal
        return ""

    def _least_entitled(
        self, guests: list[ServerSession], newcomer: Identity
    ) -> ServerSession | None:
        """Never a player. Of the rest, an address with many gives way to one with few."""
        counts = Counter(each.connection.identity.origin for each in guests)
        counts[""] = 0  # a relay's address is nobody's
        own, own_count = self._priority_of(newcomer), counts[newcomer.origin]
        candidates = []
        for session in reversed(guests):
            priority, count = self.priority(session), counts[session.connection.identity.origin]
            outranked = priority < own and (own == Priority.PLAYER or count >= own_count)
            if priority < Priority.PLAYER and (outranked or count > own_count + 1):
                candidates.append(((priority, -count), session))
        return min(candidates, key=lambda each: each[0])[1] if candidates else None

    def _destination(self, identity: Identity) -> str:
        return identity.table or self._lobby.running_game_of(identity.key)

    def _priority_of(self, identity: Identity) -> Priority:
        """What someone who has yet to enter will have."""
        archive = self._registry.context.archive
        if not (game := self._destination(identity)):
            return Priority.IN_LOBBY
        if table := self._registry.get(game):
            return _priority_at(table, rejoin.own_code(table, identity))
        saved = archive.index.get(game) if archive.is_open else None
        if saved is None or archive.refusal(saved):
            return Priority.SPECTATOR
        if archive.is_player(game, identity):
            return Priority.PLAYER
        has_room = saved.stage != "over" and any(seat.kind == "open" for seat in saved.seats)
        return Priority.INVITED if has_room else Priority.SPECTATOR


def _priority_at(table: Table, code: str | None) -> Priority:
    if code in table.seating.parties:
        return Priority.PLAYER
    has_room = table.game.stage != "over" and table.seating.open_seats()
    return Priority.INVITED if has_room else Priority.SPECTATOR
