"""A seat played by someone's own bot, with a stand-in for each move that it gets wrong."""

import weakref
from collections.abc import Sequence
from typing import Any

import msgspec

from passgo.ai.bot import Bot
from passgo.ai.custom.process import LOADING_SECONDS, BotProcess, Fault, ProcessLost
from passgo.engine.events import Event, GameEnded
from passgo.engine.moves import Accept, Move, Proposal, Reject
from passgo.engine.rulesets import ruleset_named
from passgo.engine.state import State
from passgo.engine.text import printable

SECONDS_FOR_A_MOVE = 2.0
MOST_RESTARTS = 3  # in one game; after that the stand-in keeps the seat
MOST_DELAYS = 100  # moves in one turn that put off a decision


class CustomBot(Bot[State]):
    def __init__(self, spec: str, ruleset_name: str, stand_in: Bot[Any]) -> None:
        super().__init__(stand_in.seat, stand_in.seed)
        self._spec, self._name = spec, spec.rpartition(":")[2]
        self._ruleset = ruleset_named(ruleset_name)
        self._decoder = msgspec.json.Decoder(self._ruleset.move_type | None)
        self._stand_in = stand_in
        self._process: BotProcess | None = None
        self._restarts = 0
        self._turn = (0, 0)
        self._delays = 0
        self._events: list[Event] = []  # all of them, since a restarted process needs them again
        self._events_sent = 0

    def decide(self, view: State) -> Move:
        return self._guarded("decide", view)

    def volunteer(self, view: State) -> Move | None:
        return self._guarded("volunteer", view)

    def answer(self, view: State, maker: int) -> Move:
        return self._guarded("answer", view, maker)

    def observe(self, events: Sequence[Event]) -> None:
        """Events wait for the next question or the end, since each call to the process is slow."""
        self._stand_in.observe(events)
        self._events += events
        if self._process and events and isinstance(events[-1], GameEnded):
            try:
                self._send_events(self._process)
            except Fault as fault:
                self.faults.append(printable(f"{self._name} {fault}, at the end of the game."))

    def _guarded(self, method: str, view: State, *maker: int) -> Move:
        """The bot's own move if it is legal, or else the stand-in's."""
        if self._restarts < MOST_RESTARTS:
            try:
                move: Move = self._ask(method, view, *maker)
                self._check(method, view, move, *maker)
                return move
            except Fault as fault:
                self._report(fault)
        self.remark = ""
        replacement: Move = getattr(self._stand_in, method)(view, *maker)
        return replacement

    def _report(self, fault: Fault) -> None:
        if isinstance(fault, ProcessLost):
            self._process = None
            self._restarts += 1
        what = "that move" if self._restarts < MOST_RESTARTS else "the rest of the game"
        self.faults.append(printable(f"{self._name} {fault}, so the normal bot played {what}."))

    def _ask(self, method: str, view: State, *maker: int) -> Any:
        process = self._process or self._seat_process(view)
        self._send_events(process)
        light = msgspec.structs.replace(view, edition=None)  # the process has the edition
        reply = process.call("ask", method, light, *maker, seconds=SECONDS_FOR_A_MOVE)
        self.remark = printable(reply.remark[:200])
        try:
            return self._decoder.decode(reply.move)
        except msgspec.ValidationError as error:
            raise Fault(f"returned a malformed move ({error})") from None

    def _send_events(self, process: BotProcess) -> None:
        first, self._events_sent = self._events_sent, len(self._events)
        if process.observes and first < len(self._events):
            seconds = SECONDS_FOR_A_MOVE if first else LOADING_SECONDS
            process.call("observe", self._events[first:], seconds=seconds)

    def _check(self, method: str, view: State, move: Move | None, maker: int = -1) -> None:
        if move is not None and (why := self._ruleset.refusal(view, self.seat, move)):
            raise Fault(f"tried an illegal `{move.word}` ({why.rstrip('.')})")
        if method == "answer":
            if not isinstance(move, Accept | Reject | Proposal) or move.partner != maker:
                raise Fault("did not accept, reject or counter an offer")
        elif method == "decide":
            if move is None:
                raise Fault(f"returned no move for `{view.decision}`")
            if self._turn != (view.round, view.turn):
                self._turn, self._delays = (view.round, view.turn), 0
            self._delays += not self._ruleset.decides(move)
            if self._delays > MOST_DELAYS:
                raise Fault(f"kept putting off `{view.decision}`")

    def _seat_process(self, view: State) -> BotProcess:
        try:
            process = BotProcess.acquire(self._spec)
            process.call("start_game", self.seat, self.seed, view.edition, seconds=LOADING_SECONDS)
        except (Fault, OSError) as fault:
            raise ProcessLost(f"could not start: it {fault}") from None
        weakref.finalize(self, process.release)
        self._process, self._events_sent = process, 0
        return process
