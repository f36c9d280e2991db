"""Loading a save for replay. Each view was stored, so no old move is run under newer rules."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.game import Ruleset
from passgo.engine.state import State
from passgo.net.protocol.messages import RoundScores, SeatInfo, Update
from passgo.net.protocol.views import Codec, Played, codec_of, raw
from passgo.net.saves.catalog import find_game, latest_game
from passgo.net.saves.file import SaveReader
from passgo.net.saves.records import GameConfig, GameSummary, SavedUpdate, Seating
from passgo.net.saves.standings import up_to_now


@dataclass(frozen=True)
class Replay:
    """A game as a spectator saw it, so that replaying an unfinished one gives nothing away."""

    id: str
    ruleset: Ruleset[Any]
    seats: tuple[SeatInfo, ...]
    standings: list[RoundScores]
    frames: list[Played]  # the start, then one for each move


def open_replay(game: str | None = None, folder: Path | None = None) -> Replay:
    """The game with this id, or else the last one played here."""
    if game is None:
        return read_replay(latest_game(lambda saved: saved.stage != "waiting", folder))
    return read_replay(find_game(game, folder))


def read_replay(path: Path) -> Replay:
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file.")
    with closing(SaveReader(path)) as save, save.reading():
        refuse_receipt(save)
        config, current = save.read(GameConfig), save.current()
        if current is None:
            raise PassgoError(f"Game {path.stem} has not started, so there is nothing to replay.")
        codec = codec_of(config.ruleset)
        updates = as_spectator(codec, current.game, save.entries(0, current.number + 1))
        frames = list(frames_of(codec, codec.view(config.fixed | updates[0].view), updates))
        seats = tuple(seat.info() for seat in save.read(Seating).seats)
        standings = up_to_now(save.standings(), frames[-1].view)
        return Replay(path.stem, codec.ruleset, seats, standings, frames)


def as_spectator(codec: Codec, game: bytes, entries: Iterable[SavedUpdate]) -> list[Update]:
    """Saved updates with every secret taken out. Their `changes` never had one."""
    censor = codec.ruleset.game_type.load(game).censor
    return [
        Update(
            entry.number,
            entry.seat,
            raw([censor(event, ()) for event in codec.events(entry.events)]),
            entry.changes,
        )
        for entry in entries
    ]


def frames_of(codec: Codec, view: State, updates: Iterable[Update]) -> Iterator[Played]:
    """`view` is the one before the first update; for the start, its own will do."""
    for update in updates:
        view = codec.patch(view, update.view)
        yield Played(update.seat, codec.events(update.events), view, update.number)


def refuse_receipt(save: SaveReader) -> None:
    if save.read(GameSummary).joined:
        raise PassgoError(
            f"Game {save.path.stem} is saved on its host's computer: here you can only verify it."
        )
