"""Saving the arena's games, in the format of a table's."""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from passgo.ai.arena.match import GameWatcher, Series
from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.rng import commitment
from passgo.net.protocol.messages import RoundScores
from passgo.net.protocol.views import Fields, changes, raw, split
from passgo.net.saves.catalog import path_of
from passgo.net.saves.file import SaveFailed, SaveFile, writing
from passgo.net.saves.records import (
    GameConfig,
    GameSummary,
    OpeningState,
    SavedState,
    SavedUpdate,
    Seat,
    SeatHolder,
    Seating,
)
from passgo.net.saves.standings import round_scores


class SavedSeries(Series, frozen=True):
    folder: Path

    def path(self, number: int) -> Path:
        return path_of(f"game-{number + 1}", self.folder)

    def watch(self, number: int, game: Game[Any]) -> GameWatcher:
        return _Recorder(self, number, game)


def saving_to(folder: Path, series: Series, games: int) -> SavedSeries:
    """The series, saving each of its games. It never overwrites a file."""
    saved = SavedSeries(*astuple(series), folder)  # type: ignore[call-arg]
    with _naming_the_folder(saved.path(0)):
        folder.mkdir(parents=True, exist_ok=True)
        if taken := next(filter(Path.exists, map(saved.path, range(games))), None):
            raise BadInput(f"{taken} is there already: choose another folder.")
    return saved


@contextmanager
def _naming_the_folder(path: Path) -> Iterator[None]:
    """A failure to write, as an error that a worker can pickle."""
    try:
        with writing(path):
            yield
    except SaveFailed as error:
        raise PassgoError(error.for_owner) from None


class _Recorder(GameWatcher):
    def __init__(self, series: SavedSeries, number: int, game: Game[Any]) -> None:
        self._series, self._number, self._game = series, number, game
        self._opening = OpeningState(raw(game.state))
        self._updates: list[SavedUpdate] = []
        self._standings: list[RoundScores] = []
        self._fields: Fields = {}
        self.after_move(None, series.new_game(number).take_events())

    def after_move(self, seat: int | None, events: list[Event]) -> None:
        view = self._game.view(())
        before, self._fields = self._fields, split(view)
        changed = changes(before, self._fields)
        self._updates.append(SavedUpdate(len(self._updates), seat, raw(events), changed))
        if len(self._standings) < view.round:
            self._standings.append(round_scores(view))

    def finish(self) -> None:
        series, state = self._series, self._game.state
        secret = series.secret(self._number)
        config = GameConfig(
            ruleset=state.edition.ruleset,
            fixed={"edition": raw(state.edition), "rules": raw(state.rules)},
            commitment=commitment(secret),
            secret=secret,
            seeded=True,
        )
        summary = GameSummary(
            edition=state.edition.title,
            names=tuple(player.name for player in state.players),
            stage="over" if state.over else "playing",
            round=state.round,
            winners=state.winners,
            played_at=time.time(),
        )
        current = SavedState(len(self._updates) - 1, self._game.dump())
        path = series.path(self._number)
        with (
            _naming_the_folder(path),
            closing(SaveFile.create(path, config, self._seating())) as save,
        ):
            save.write(
                summary, current, self._opening, entries=self._updates, standings=self._standings
            )

    def _seating(self) -> Seating:
        series, players = self._series, self._game.state.players
        levels = {series.seat_of(who, self._number): bot for who, bot in enumerate(series.entrants)}
        seats = [Seat(kind="bot", name=p.name, level=levels[at]) for at, p in enumerate(players)]
        host, invite = secrets.token_hex(), secrets.token_hex()
        return Seating(seats=seats, parties={host: SeatHolder()}, host=host, invite=invite)
