"""The server side of a connection: it rate-limits, decodes and dispatches requests."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import getmembers, iscoroutinefunction
from types import ModuleType
from typing import Any

import msgspec
from msgspec import msgpack

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import Link, LinkClosed
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.protocol.views import UNDECODABLE, raw
from passgo.net.saves.file import DiskFault, SaveFailed, Unreadable
from passgo.net.server.access import Identity, ServerFull
from passgo.net.server.connection import Connection
from passgo.net.server.lobby import ServerLobby
from passgo.net.server.table import (
    finishing,
    host_controls,
    pausing,
    play_requests,
    queries,
    rejoin,
    seat_claims,
    seats,
    starting,
    undo,
)
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import CLOSED, Table
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)

Handler = Callable[[Table, Participant, Any], Awaitable[Any]]


def _handlers_in(*modules: ModuleType) -> dict[type, Handler]:
    """A handler is a public coroutine with a `request` parameter, whose annotation is its key."""
    return {
        function.__annotations__["request"]: function
        for module in modules
        for name, function in getmembers(module, iscoroutinefunction)
        if not name.startswith("_") and "request" in function.__annotations__
    }


_ACTIONS = _handlers_in(
    seats, seat_claims, play_requests, pausing, starting, host_controls, undo, finishing
)
_QUESTIONS = _handlers_in(queries)

HELLO_SECONDS = 30
MOST_UNANSWERED = 32  # questions from one connection
_decode = msgpack.Decoder(wire.AnyRequest).decode


class _RequestId(msgspec.Struct):
    id: wire.Count


class ServerSession:
    def __init__(
        self, registry: TableRegistry, lobby: ServerLobby, identity: Identity, link: Link
    ) -> None:
        self._registry = registry
        self._lobby = lobby
        self._limits = registry.context.limits
        self._rate = 0 if identity.owner else self._limits.messages_a_second
        self._rate_limiter = RateLimiter(self._rate)
        self._excess_limiter = RateLimiter(self._rate)  # beyond this too, it is ignoring refusals
        self.table: Table | None = None
        self.is_greeted = False  # whether `hello` has been answered
        self._questions: set[asyncio.Task[None]] = set()
        self._question_lock = asyncio.Lock()
        self.connection = Connection(identity, link, RateLimiter(self._limits.chat_lines_a_second))

    async def run(self) -> None:
        try:
            await self._handshake()
            while True:
                if request := await self._receive():
                    await self._dispatch(request)
                await asyncio.sleep(0)  # a full buffer must not keep the loop to itself
        except LinkClosed:
            pass
        except PassgoError as error:
            log.info("Hung up on %s: %s", self.connection.identity.address or "a client", error)
            may_pass = isinstance(error, ServerFull | SaveFailed | DiskFault)
            self.connection.hang_up(_for_guests(error), retry=may_pass)
        except Exception:
            log.exception("A connection failed")
            self.connection.hang_up("Something went wrong with this connection.", retry=True)
        finally:
            self.connection.link.close()
            self._exit()

    async def _handshake(self) -> None:
        hello = None
        with suppress(TimeoutError):
            async with asyncio.timeout(HELLO_SECONDS):
                hello = await self._receive()
        if not isinstance(hello, wire.Hello):
            raise Refused("The first message must be `hello`.")
        if hello.version != wire.VERSION:
            older = "yours" if hello.version < wire.VERSION else "the host's"
            raise Refused(f"This server speaks version {wire.VERSION} of passgo: upgrade {older}.")
        self.connection.revision = hello.revision
        identity = self.connection.identity
        name = printable(" ".join(identity.name[:200].split()))
        self.connection.send(wire.Welcome(wire.VERSION, identity.lobby, name, self._rate))
        if identity.table or not identity.lobby:
            async with self._registry.visit(identity.table, identity) as table:
                await self._enter(table)
        else:
            if game := self._lobby.running_game_of(identity.key):
                with suppress(PassgoError):  # the lobby lists it, and gives the reason if asked
                    await self._enter_from_lobby(game)
            if self.table is None:
                await self._lobby.enter(self.connection)
        self.is_greeted = True
        self.connection.send(wire.Done(hello.id))

    async def _receive(self) -> wire.Request | None:
        """The next request; or None, having refused it."""
        frame = await self.connection.link.receive(self._limits.message_bytes)
        if self._rate_limiter.take():
            try:
                request: wire.Request = _decode(frame)
            except UNDECODABLE as error:
                reason = f"That message is not understood: {printable(str(error)[:120])}."
            else:
                return request
        else:
            reason = f"Slow down: the limit is {self._rate} messages a second."
            if not self._excess_limiter.take():
                raise Refused(reason)
        try:
            self.connection.send(wire.Refusal(msgpack.decode(frame, type=_RequestId).id, reason))
        except UNDECODABLE:
            raise Refused(reason) from None
        return None

    async def _dispatch(self, request: wire.Request) -> None:
        """Actions are done in order. Questions may take long, so they do not hold up the rest."""
        if type(request) not in _QUESTIONS and not isinstance(request, wire.AwaitBots):
            await self._reply(request, self._act)
        elif len(self._questions) >= MOST_UNANSWERED:
            reason = f"Wait for some answers: the limit is {MOST_UNANSWERED} open questions."
            self.connection.send(wire.Refusal(request.id, reason))
        else:
            task = asyncio.create_task(self._reply(request, self._ask))
            self._questions.add(task)
            task.add_done_callback(self._questions.discard)

    async def _reply(
        self, request: wire.Request, work: Callable[[wire.Request], Awaitable[object]]
    ) -> None:
        try:
            answer = raw(await work(request))
        except PassgoError as error:
            self.connection.send(wire.Refusal(request.id, _for_guests(error)))
        except Exception:
            log.exception("A request failed")
            self.connection.send(wire.Refusal(request.id, "That went wrong, and nothing changed."))
        else:
            self.connection.send(wire.Done(request.id, answer))

    async def _act(self, request: wire.Request) -> None:
        match request:
            case wire.Hello():
                raise Refused("You have already said hello.")
            case wire.Open(setup):
                self._in_lobby()
                async with self._lobby.open(self.connection, setup) as table:
                    await self._enter(table, table.seating.host)
            case wire.Enter(game):
                await self._enter_from_lobby(game)
            case wire.Leave():
                await self._leave()
            case wire.SetPace() | wire.AskProof():  # preferences, which outlast a table
                if isinstance(request, wire.SetPace):
                    self.connection.pace = wire.whole_pace(request.pace, request.slow)
                    self.connection.wants_countdown = request.countdown
                    self.connection.bids_in_turn = request.bids_in_turn
                else:
                    self.connection.wants_proof = True
                if self.table:
                    await self._at_table(_ACTIONS[type(request)], request)
            case _:
                await self._at_table(_ACTIONS[type(request)], request)

    async def _ask(self, request: wire.Request) -> object:
        if isinstance(request, wire.AwaitBots):
            if self.table:
                await self.table.settled()
            return None
        async with self._question_lock:
            computation = await self._at_table(_QUESTIONS[type(request)], request)
            async with self._registry.question_lock, asyncio.timeout(self._limits.bot_seconds):
                return await in_thread(computation)

    async def _at_table(self, handler: Handler, request: wire.Request) -> Any:
        table = self.table
        if table is None:
            raise Refused("You are not at a table.")

        async def job() -> Any:
            if (sender := table.presence.find(self.connection)) is None:
                raise Refused(CLOSED)
            return await handler(table, sender, request)

        return await table.submit(job)

    def _in_lobby(self) -> Identity:
        if self.table:
            raise Refused("You are already at a table.")
        return self.connection.identity

    async def _enter_from_lobby(self, game: str) -> None:
        identity = self._in_lobby()
        async with self._registry.visit(game, identity) as table:
            self._lobby.check_entry(table)
            await self._enter(table)

    async def _enter(self, table: Table, code: str = "") -> None:
        self._exit()
        self.table = table
        try:
            await table.submit(lambda: rejoin.enter(table, self.connection, code))
        except PassgoError:
            self._exit()
            if self.connection.identity.lobby:
                await self._lobby.enter(self.connection)
            raise

    async def _leave(self) -> None:
        if not self.connection.identity.lobby:
            raise Refused("There is no lobby to go back to.")
        await self._at_table(rejoin.leave, wire.Leave())
        self._exit()
        await self._lobby.enter(self.connection)

    def _exit(self) -> None:
        """Leave the table or the lobby."""
        table, self.table = self.table, None
        self._lobby.leave(self.connection)
        if table:
            table.post(lambda: rejoin.depart(table, self.connection))
        if self.connection.link.closed:
            for task in self._questions:
                task.cancel()


def _for_guests(error: PassgoError) -> str:
    if isinstance(error, Unreadable):  # its own text names the host's file
        log.error("%s", error)
        if isinstance(error, DiskFault):
            return "The game cannot be opened for now: the server's disk is full or failing."
        return "Part of this game's save is damaged."
    return str(error)
