"""The operator's commands: who is on a lobby server, its games, and its bans."""

import logging
from functools import partial
from typing import Literal

from msgspec import Struct

from passgo.engine.errors import BadInput
from passgo.engine.sentences import counted
from passgo.engine.text import quoted
from passgo.net.saves.index_entry import SERVED, SavedGame
from passgo.net.server.archive import CLOSED_BY_OPERATOR
from passgo.net.server.bans import BANNED, BanList, ban_text, parse_ban
from passgo.net.server.session import ServerSession
from passgo.net.server.session_pool import SessionPool
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)

Verb = Literal["status", "games", "close", "reopen", "delete", "ban", "unban"]
Activity = Literal["playing", "watching", "in the lobby"]


class Command(Struct, frozen=True):
    verb: Verb
    argument: str = ""


class Guest(Struct, frozen=True):
    activity: Activity
    game: str
    name: str
    address: str
    key: str


class Status(Struct, frozen=True, tag=True):
    guests: list[Guest]
    tables: int  # that someone is at
    games: int  # on the disk
    bans: list[str]


class Games(Struct, frozen=True, tag=True):
    games: list[tuple[SavedGame, Literal["in play", "idle", "expired", "closed"]]]


Reply = Status | Games | str


class Admin:
    def __init__(self, registry: TableRegistry, sessions: SessionPool, bans: BanList) -> None:
        self._registry = registry
        self._archive = registry.context.archive
        self._sessions = sessions
        self._bans = bans

    async def run(self, command: Command) -> Reply:
        """Raises `PassgoError` if it cannot be done."""
        match command.verb:
            case "status":
                return self._status()
            case "games":
                return await self._games()
            case "ban":
                done = self._ban(command.argument)
            case "unban":
                self._bans.remove(ban := parse_ban(command.argument))
                done = f"{ban_text(ban)} may come in again."
            case _:
                done = await self._change_game(command.verb, command.argument)
        log.info("The operator: %s", done)
        return done

    def _status(self) -> Status:
        guests = list(map(_guest, self._sessions.guests()))
        tables = len({guest.game for guest in guests if guest.game})
        bans = list(map(ban_text, self._bans.bans()))
        return Status(guests, tables, self._archive.index.count(SERVED), bans)

    async def _games(self) -> Games:
        await in_thread(partial(self._archive.refresh, set()))
        in_play = {t.game.id for t in self._registry if not self._registry.is_empty(t)}
        listed = Games([])
        for game in await in_thread(lambda: self._archive.index.find(SERVED)):
            if game.id in in_play:
                listed.games.append((game, "in play"))
            elif game.closed:
                listed.games.append((game, "closed"))
            else:
                listed.games.append((game, "expired" if self._archive.refusal(game) else "idle"))
        return listed

    def _ban(self, text: str) -> str:
        self._bans.add(ban := parse_ban(text))
        guests = [s for s in self._sessions.guests() if self._bans.covers(s.connection.identity)]
        for session in guests:
            session.connection.hang_up(BANNED)
        closed = f", and {counted(len(guests), 'connection')} closed" if guests else ""
        return f"{ban_text(ban)} is shut out{closed}."

    async def _change_game(self, verb: Verb, wanted: str) -> str:
        registry, archive, id = self._registry, self._archive, wanted.strip().lower()
        async with registry.lock:
            game = archive.index.get(id) if id.isprintable() else None
            if game is None or not game.served:
                raise BadInput(
                    f"The lobby has no game {quoted(wanted)}: `passgo serve games` lists them."
                )
            if table := next((each for each in registry if each.game.id == id), None):
                if verb == "reopen":
                    return f"Game {id} is open already."
                await registry.close(table, CLOSED_BY_OPERATOR)
            if verb == "delete":
                await in_thread(partial(archive.delete, archive.index.get(id) or game))
            else:
                await in_thread(partial(archive.set_closed, id, verb == "close"))
        registry.context.changed()
        if verb == "close":
            return f"Game {id} is closed, and its save is kept."
        return f"Game {id} is {'deleted' if verb == 'delete' else 'open again'}."


def _guest(session: ServerSession) -> Guest:
    identity, table = session.connection.identity, session.table
    if table is None or (participant := table.presence.find(session.connection)) is None:
        return Guest("in the lobby", "", identity.name[:40], identity.address, identity.key)
    names = table.presence.names_of(participant.code)
    activity: Activity = "playing" if names else "watching"
    return Guest(activity, table.game.id, names or participant.name, identity.address, identity.key)
