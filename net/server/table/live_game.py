"""A running game and its save. Each change is written to disk first, or else rolled back."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from msgspec import Raw, msgpack

from passgo.engine.events import Event, Undone
from passgo.engine.game import Game
from passgo.engine.rng import Rng, new_secret
from passgo.engine.scenario import Scenario
from passgo.engine.state import State
from passgo.net.protocol.messages import Line, LogPage, Proof, RoundScores, Stage
from passgo.net.protocol.views import Fields, changes, codec_of, encode, raw, split
from passgo.net.saves.catalog import new_path
from passgo.net.saves.file import SaveFailed, SaveFile, SaveReader, Unreadable
from passgo.net.saves.records import (
    GameConfig,
    GameSummary,
    OpeningState,
    Record,
    SavedState,
    SavedUpdate,
    Seating,
)
from passgo.net.saves.replay import refuse_receipt
from passgo.net.server.table.clocks import Stopwatch
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)
LOG_PAGE = 200  # updates

Seats = tuple[int, ...]
Change = Callable[[Game[Any]], list[Event]]


class LiveGame:
    save: SaveFile
    stage: Stage
    _game: Game[Any]
    _fields: dict[Seats, Fields]  # of the last update, by who is looking

    def __init__(
        self, config: GameConfig, seating: Seating, current: SavedState | None = None
    ) -> None:
        self.config = config
        self.seating = seating
        self.codec = codec_of(config.ruleset)
        self.ruleset = self.codec.ruleset
        self.stopwatch = Stopwatch()
        self.played_at = time.time()
        self.last_standing = 0  # its round
        fixed = self.codec.fields(config.fixed)
        self._edition, self._rules = fixed["edition"], fixed["rules"]
        self._current = current
        self._standings: list[RoundScores] = []  # written along with the next move
        self._restore()

    @classmethod
    async def create(cls, config: GameConfig, seating: Seating, folder: Path | None) -> Self:
        game = cls(config, seating)
        records = (config, seating, game._summary(seating))
        game.save = await in_thread(lambda: SaveFile.create(new_path(folder), *records))
        return game

    @classmethod
    def resume(cls, path: Path) -> Self:
        with closing(SaveReader(path)) as reader:  # so that a bad save is never written to
            refuse_receipt(reader)
            reader.check()
            cls._read(reader)
        with ExitStack() as undo:
            save = undo.enter_context(closing(SaveFile(path)))
            game = cls._read(save)  # again, now that no other process can be moving
            game.save = save
            undo.pop_all()
        return game

    @classmethod
    def _read(cls, save: SaveReader) -> Self:
        with save.reading():
            summary = save.read(GameSummary)
            game = cls(save.read(GameConfig), save.read(Seating), save.current())
            game.stopwatch, game.played_at = Stopwatch(summary.seconds), summary.played_at
            game.last_standing = save.last_round()
            game._log_page(save, game.number + 1, ())
        return game

    @property
    def id(self) -> str:
        return self.save.path.stem

    @property
    def number(self) -> int:
        """The number of the last update."""
        return self._current.number if self._current else -1

    @property
    def state(self) -> State:
        """With every secret. During a move it is ahead of the save, so only jobs may show it."""
        state: State = self._game.state
        return state

    @property
    def saved(self) -> bytes:
        """The whole game as it was last saved."""
        return self._current.game if self._current else b""

    def sentence(self, events: Sequence[Event]) -> str:
        """The first that a spectator's log has for these events."""
        described = (self.ruleset.describe(self.state, self._game.censor(e, ())) for e in events)
        return next((sentence.text(self.state) for sentence in described if sentence), "")

    def fields(self, seats: Seats) -> Fields:
        """What these seats may see of the fields that change."""
        if seats not in self._fields:
            view = self._game.view(seats)
            public = view is self.state and self._game.view(()) is view
            self._fields[seats] = self._fields[()] if public else split(view)
        return self._fields[seats]

    def view(self, seats: Seats) -> State:
        """A copy of what these seats may see, safe to hand to another thread."""
        fields = self.codec.fields(self.fields(seats))
        return self.ruleset.state_type(edition=self._edition, rules=self._rules, **fields)

    def censored(self, events: Sequence[Event], seats: Seats) -> Raw:
        return raw([self._game.censor(event, seats) for event in events])

    def events_from(self, first: int, seats: Seats) -> list[Event]:
        """What these seats may see of update `first` and all after it."""
        with self.save.reading():
            updates = [self.codec.events(entry.events) for entry in self.save.entries(first)]
        return [self._game.censor(event, seats) for events in updates for event in events]

    def log_page(self, before: int, seats: Seats) -> LogPage:
        return self._log_page(self.save, min(before, self.number + 1), seats)

    def standings(self) -> list[RoundScores]:
        return self.save.standings() + self._standings

    def add_standing(self, standing: RoundScores) -> None:
        self._standings.append(standing)

    @cached_property
    def proof(self) -> Proof | Line:
        """For a finished game. It is cached, since it reads the whole save on the event loop."""
        try:
            updates = [entry.events for entry in self.save.entries()]
            opening = self.save.read(OpeningState)
        except Unreadable as error:
            log.error("%s", error)
            return Line("notice", "The dice cannot be checked: part of the game's save is damaged.")
        return Proof(self.id, self.config.secret, opening.state, updates, opening.staged)

    def draft_seating(self) -> Seating:
        """A copy to change and then hand to `reseat`."""
        return msgpack.decode(encode(self.seating), type=Seating)

    async def begin(self, seating: Seating) -> None:
        """Start the game with these seats."""
        with self._rollback_on_error():
            self._game = self._staged(seating) or self.ruleset.start(
                self._edition, self._rules, _names(seating), Rng(self.config.secret)
            )
            _give_extra_money(self._game, seating)
            self._fields = {(): {}}
            staged = self.config.staged
            events = self.codec.events(staged.events) if staged else self._game.take_events()
            opening = OpeningState(raw(self.state), staged=staged is not None)
            self.stopwatch = Stopwatch()
            await self._commit(None, events, seating, opening)

    async def advance(self, seat: int | None, change: Change) -> list[Event]:
        """Change the game and save it. If anything at all goes wrong, nothing has changed."""
        with self._rollback_on_error():
            events = change(self._game)
            await self._commit(seat, events)
        return events

    async def go_back(self, saved: bytes, event: Undone) -> None:
        """Return to an earlier `saved`, by one more update."""
        with self._rollback_on_error():
            later, self._game = self.state, self._load(saved)
            self.state.follow(later)
            await self._commit(event.seat, [event])

    async def reseat(self, seating: Seating) -> None:
        """Save new seating. In a running game, a newcomer's name makes an update of its own."""
        if self._current and _names(seating) != [player.name for player in self.state.players]:
            with self._rollback_on_error():
                _rename(self.state, seating)
                await self._commit(None, [], seating)
            return
        await self._write(seating, self._summary(seating))
        self.seating = seating
        if self._current is None:
            self._restore()

    async def close(self) -> None:
        self.stopwatch.run(False)
        if self.stage == "playing" or self.seating.opener:
            with suppress(SaveFailed):  # no move is at stake
                await self._write(self.seating, self._summary(self.seating))
        await in_thread(self.save.close)

    async def _commit(
        self, seat: int | None, events: list[Event], seating: Seating | None = None, *more: Record
    ) -> None:
        public = split(self._game.view(()))
        current = SavedState(self.number + 1, self._game.dump())
        entry = SavedUpdate(current.number, seat, raw(events), changes(self._fields[()], public))
        stage: Stage = "over" if self.state.over else "playing"
        self.played_at = time.time()
        summary = self._summary(seating or self.seating, stage)
        await self._write(current, summary, *([seating] if seating else []), *more, entry=entry)
        self._current, self._fields, self.stage = current, {(): public}, stage
        self.seating = seating or self.seating

    async def _write(self, *records: Record, entry: SavedUpdate | None = None) -> None:
        entries, standings = [entry] if entry else [], self._standings.copy()
        await in_thread(lambda: self.save.write(*records, entries=entries, standings=standings))
        del self._standings[: len(standings)]

    @contextmanager
    def _rollback_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._restore()
            raise

    def _restore(self) -> None:
        """Go back to what was last saved."""
        if self._current:
            self._game = self._load(self._current.game)
            self.stage = "over" if self.state.over else "playing"
        else:
            self._game, self.stage = self._preview(), "waiting"
        self._fields = {(): split(self._game.view(()))}

    def _preview(self) -> Game[Any]:
        """The opening position with nobody to move. It reveals nothing of the real deal or dice."""
        scenario = Scenario(players=_names(self.seating))
        game = self._staged(self.seating) or self.ruleset.initial_game(
            self._edition, self._rules, scenario, Rng(new_secret("preview"))
        )
        _give_extra_money(game, self.seating)
        game.state.decision, game.state.owing = "", ()
        return game

    def _staged(self, seating: Seating) -> Game[Any] | None:
        if not self.config.staged:
            return None
        game = self._load(self.config.staged.game)
        _rename(game.state, seating)
        return game

    def _load(self, data: bytes) -> Game[Any]:
        game = self.ruleset.game_type.load(data)
        game.state.edition = self._edition  # it carries the tables worked out from it
        return game

    def _log_page(self, save: SaveReader, before: int, seats: Seats) -> LogPage:
        first = max(0, before - LOG_PAGE)
        with save.reading():
            updates = [self.codec.events(entry.events) for entry in save.entries(first, before)]
        return LogPage(first, [self.censored(events, seats) for events in updates])

    def _summary(self, seating: Seating, stage: Stage | None = None) -> GameSummary:
        return GameSummary(
            edition=self.state.edition.title,
            names=tuple(_names(seating)),
            stage=stage or self.stage,
            round=self.state.round,
            winners=self.state.winners,
            played_at=self.played_at,
            seconds=self.stopwatch.seconds,
            hosted=seating.has_guests(),
            served=bool(seating.opener),
            label=seating.label,
        )


def _names(seating: Seating) -> list[str]:
    """The name of each seat's player. An open seat may have none yet."""
    taken = {seat.name.casefold() for seat in seating.seats}
    spare = (f"Seat {n}" for n in range(1, 100) if f"seat {n}" not in taken)
    return [seat.name or name for seat, name in zip(seating.seats, spare, strict=False)]


def _give_extra_money(game: Game[Any], seating: Seating) -> None:
    for index, seat in enumerate(seating.seats):
        game.give_extra_money(index, seat.extra_money)


def _rename(state: State, seating: Seating) -> None:
    for player, name in zip(state.players, _names(seating), strict=True):
        player.name = name
