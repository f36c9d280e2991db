"""The game client: the API through which every screen plays.

    client = await server.connect(identity)     # or Client.connect(dial)
    feed = client.events()                        # from this moment on
    await client.play(seat, Roll())             # `Refused` gives the reason
    await client.request(Pause(True))           # any request in messages.py
    async for event in feed: ...

`view`, `table` and `log` are always the latest. Each `Played` carries the view that it left, so a
screen may lag behind to animate.
"""

import asyncio
import logging
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from contextvars import copy_context
from typing import Any, NamedTuple, Self

from msgspec import Raw, msgpack

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.events import Event
from passgo.engine.game import Ruleset
from passgo.engine.moves import Move, Proposal
from passgo.engine.state import State
from passgo.net.client.events import ClientEvent, Entered, EventFeed, Reconnecting, TableChanged
from passgo.net.client.rejoin import Dial, rejoin
from passgo.net.client.rpc import RpcClient
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import LinkClosed
from passgo.net.protocol.views import Codec, Played, codec_of, raw, sanitized

_logger = logging.getLogger(__name__)
_LINES_KEPT = 500


class Advice(NamedTuple):
    text: str
    move: Move | None
    verdict: str = ""  # of an offer: good, fair or poor


class Client(AbstractAsyncContextManager["Client"]):
    # These exist once `at_table`. Before the start the view is the opening, with nobody to move.
    table: wire.TableInfo
    view: State
    ruleset: Ruleset[Any]
    _codec: Codec
    _receiving: asyncio.Task[None]

    def __init__(self) -> None:
        self.close_reason = ""  # why it has closed for good
        self.may_return = False  # whether a new connection could succeed, once it has closed
        self.at_table = False
        self.lobby: wire.Lobby | None = None  # while in the lobby
        self.has_lobby = False  # whether `Leave` leads to one
        self.name = ""  # given on the `ssh` line, if one was
        self.wanted_token = self.wanted_colour = ""  # for when it sits down
        self.log: list[Event] = []  # the latest events; `whole_log` fetches the earlier ones
        self.wants_comments = True  # the bots', on big moments
        self.lines: deque[wire.Line] = deque(maxlen=_LINES_KEPT)
        self.proof: wire.Proof | None = None  # see `want_proof`
        self._rpc = RpcClient(self._on_message)
        self._first_update = 0
        self._table_received_at = 0.0
        self._preferences: dict[type, wire.Request] = {}  # resent after a reconnection
        self._feeds: weakref.WeakSet[EventFeed] = weakref.WeakSet()
        self._listeners: dict[object, Callable[[ClientEvent], object]] = {}

    @classmethod
    async def connect(cls, dial: Dial, *, redial: bool = False) -> Self:
        """A client that is at a table or in the lobby. With `redial`, it rejoins after a drop."""
        client = cls()
        await client._rpc.handshake(await dial(""))
        client._receiving = asyncio.create_task(client._receive(dial, redial))
        return client

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._receiving.cancel()
        await asyncio.wait([self._receiving])
        self._finish("You left the table.")
        if self._rpc.link:
            await self._rpc.link.wait_closed()

    async def request(self, request: wire.Request) -> Raw:
        return await self._rpc.request(request)

    @property
    def connected(self) -> bool:
        return self._rpc.connected

    @property
    def closed(self) -> bool:
        return bool(self.close_reason)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats played from this keyboard: none, for a spectator."""
        return self.table.yours if self.at_table else ()

    @property
    def clock(self) -> float | None:
        """Seconds left of the `minutes` rule."""
        return self._counted_down(self.table.clock)

    @property
    def timer(self) -> float | None:
        """Seconds left before a bot makes the decision that a person owes."""
        return self._counted_down(self.table.timer)

    @property
    def countdown(self) -> float | None:
        """Seconds left of the table's `countdown`."""
        return self._counted_down(self.table.countdown.seconds if self.table.countdown else None)

    @property
    def pace(self) -> wire.Pace:
        return wire.whole_pace(self.table.pace, self.table.slow)

    def note(self, offer: int) -> str:
        """What a person wrote to go with the offer of this id."""
        return next((line.text for line in reversed(self.lines) if line.offer == offer), "")

    def remark(self, seat: int) -> str:
        """What this bot last said of a trade."""
        said = (line for line in reversed(self.lines) if line.kind == "remark")
        return next((line.text for line in said if line.seat == seat), "")

    def events(self) -> EventFeed:
        """A new feed of every event from now on. It is dropped when nothing refers to it."""
        feed = EventFeed()
        self._feeds.add(feed)
        if self.closed:
            feed.put(None)
        return feed

    def listen(self, listener: Callable[[ClientEvent], object]) -> Callable[[], None]:
        """Call the listener with each event. Gives a function that unsubscribes it.

        It runs in the caller's context, since that is how a screen knows which app is its own.
        """
        key, context = object(), copy_context()
        self._listeners[key] = lambda event: context.run(listener, event)

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until the condition holds, or raise `Refused` if the client closes first."""
        feed = self.events()
        while not condition():
            if await anext(feed, None) is None:
                raise Refused(self.close_reason)

    async def wait_closed(self) -> None:
        """Wait until the client has closed for good."""
        async for _ in self.events():
            pass

    async def play(
        self, seat: int, *moves: Move, seen: State | None = None, note: str = ""
    ) -> None:
        """Make the moves, all or none. `seen` is the view on show, if it may not be the latest."""
        view = seen or self.view
        try:
            steps = [wire.PlayStep(raw(m), self.ruleset.subject(view, seat, m)) for m in moves]
        except OverflowError:
            raise Refused("That number is too large.") from None
        await self.request(wire.Play(seat, steps, note))

    async def settled(self) -> None:
        """Wait until the bots have done all that they can without a person."""
        await self.request(wire.AwaitBots())

    async def bid_up_to(
        self, seat: int, limit: int, square: int | None = None, *, seen: State | None = None
    ) -> None:
        await self.request(wire.BidUpTo(seat, (seen or self.view).decision_id, limit, square))

    async def pass_estate(self, seat: int, *, seen: State | None = None) -> None:
        await self.request(wire.PassEstate(seat, (seen or self.view).decision_id))

    async def sit(self, name: str) -> None:
        """Take an open seat, with the wanted token and colour unless others have them."""
        seats = self.table.seats if self.at_table else ()
        token = "" if any(seat.token == self.wanted_token for seat in seats) else self.wanted_token
        taken = any(seat.colour == self.wanted_colour for seat in seats)
        await self.request(wire.Sit(name, token, colour="" if taken else self.wanted_colour))

    async def say(self, text: str, seat: int | None = None) -> None:
        await self.request(wire.Say(text, seat))

    async def pause(self, on: bool, seat: int | None = None) -> None:
        """Pause the game or go on with it: as the host, or else as anyone may."""
        await self.request(wire.Pause(on) if self.table.host else wire.AskPause(on, seat))

    def hold(self, on: bool) -> None:
        """Have the bots wait while a dialog is open, or let them go on."""
        self._set_preference(wire.Hold(on))

    def set_pace(self, pace: wire.Pace, *, countdown: bool = False) -> None:
        slow = pace == "slow"
        self._set_preference(wire.SetPace(wire.pace_field(pace), slow=slow, countdown=countdown))

    def want_proof(self) -> None:
        """Have `proof` set as each game ends, just before the event that says so."""
        self._set_preference(wire.AskProof())

    async def hint(self, seat: int) -> Advice:
        return await self._advice(wire.AskHint(seat))

    async def rate_offer(self, seat: int, offer: Proposal | int) -> Advice:
        """The coach on a draft, or on the open offer between `seat` and the seat given."""
        if isinstance(offer, int):
            return await self._advice(wire.AskRating(seat, offer))
        return await self._advice(wire.AskRating(seat, offer.partner, raw(offer)))

    async def asking_price(self, seat: int, draft: Proposal) -> Advice:
        """What a bot would take for what the draft asks, with an offer that it would accept."""
        return await self._advice(wire.AskPrice(seat, raw(draft)))

    async def standings(self) -> list[wire.RoundScores]:
        return msgpack.decode(await self.request(wire.AskStandings()), type=list[wire.RoundScores])

    async def whole_log(self) -> list[Event]:
        """`log`, after fetching the events from before this client came."""
        while (before := self._first_update) > 0:
            log = self.log
            page = msgpack.decode(await self.request(wire.AskLog(before)), type=wire.LogPage)
            if self.log is log and self._first_update == before:
                log[:0] = self._events_of(page)
                self._first_update = page.first
            await asyncio.sleep(0)
        return self.log

    async def _advice(self, question: wire.Request) -> Advice:
        reply = msgpack.decode(await self.request(question), type=wire.AdviceReply)
        move = None if reply.move == wire.NIL else self._codec.move(reply.move)
        return Advice(reply.text, move, reply.verdict)

    def _set_preference(self, request: wire.Request) -> None:
        self._preferences[type(request)] = request
        self._rpc.tell(request)

    def _counted_down(self, seconds: float | None) -> float | None:
        if seconds is None or self.table.paused or self.table.stage != "playing":
            return seconds
        return max(0.0, seconds - (time.monotonic() - self._table_received_at))

    def _events_of(self, page: wire.LogPage) -> list[Event]:
        return [event for update in page.updates for event in self._codec.events(update)]

    def _on_message(self, message: wire.Message) -> None:
        match message:
            case wire.Update():
                events = self._codec.events(message.events)
                self.view = self._codec.patch(self.view, message.view)
                self.log += events
                self._publish(Played(message.seat, events, self.view, message.number))
            case wire.TableUpdate(table):
                self.table, self._table_received_at = sanitized(table), time.monotonic()
                self._publish(TableChanged(self.table))
            case wire.Line(comment=True) if not self.wants_comments:
                pass
            case wire.Line():
                self.lines.append(line := sanitized(message))
                self._publish(line)
            case wire.Snapshot():
                self._enter(message)
            case wire.Lobby():
                self.at_table, self.lobby = False, message
                self._publish(message)
            case wire.Proof():
                self.proof = message
                if self.at_table and self.table.stage == "over":
                    self._publish(TableChanged(self.table))
            case wire.Welcome():
                self.has_lobby, self.name = message.lobby, message.name

    def _enter(self, snapshot: wire.Snapshot) -> None:
        if not self.at_table or self.table.id != snapshot.table.id:
            self._preferences.pop(wire.Hold, None)  # it ended with its game
        self._codec = codec_of(snapshot.ruleset)
        self.ruleset = self._codec.ruleset
        self.view = self._codec.view(snapshot.view)
        self.table, self._table_received_at = sanitized(snapshot.table), time.monotonic()
        self.at_table, self.lobby = True, None
        self.log, self._first_update = self._events_of(snapshot.log), snapshot.log.first
        self.lines = deque(map(sanitized, snapshot.lines), maxlen=_LINES_KEPT)
        self._publish(Entered(self.table, self.view, self.log.copy()))

    def _publish(self, item: ClientEvent) -> None:
        for feed in self._feeds:
            feed.put(item)
        for listener in list(self._listeners.values()):
            listener(item)

    async def _receive(self, dial: Dial, redial: bool) -> None:
        try:
            while True:
                try:
                    await self._rpc.receive_all()
                except LinkClosed as lost:
                    if not redial:
                        raise
                    self._rpc.hang_up(str(lost))
                    self._publish(Reconnecting(str(lost)))
                    code = (self.table.code_token or self.table.code) if self.at_table else ""
                    await rejoin(self._rpc, dial, code, self._preferences)
                    if self.at_table:  # its snapshot came before `connected` was true
                        self._publish(TableChanged(self.table))
        except PassgoError as error:
            self.may_return = isinstance(error, LinkClosed)
            self._finish(str(error))
        except Exception:  # in a listener, most likely; left alone, every request would hang
            _logger.exception("A client failed")
            self._finish("Something went wrong in passgo. The game is saved.")

    def _finish(self, reason: str) -> None:
        if not self.closed:
            self.close_reason = self._rpc.down_reason = reason or "The server hung up."
            self._rpc.hang_up(self.close_reason)
            for feed in self._feeds:
                feed.put(None)
