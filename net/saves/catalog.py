"""The folder of saved games: listing them, finding one and naming a new one."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from passgo.config import data_folder
from passgo.engine.errors import BadInput
from passgo.net.saves.file import SaveReader, Unreadable
from passgo.net.saves.lock import is_locked
from passgo.net.saves.records import GameSummary

SUFFIX = ".sqlite3"
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that look alike
_ID_LENGTH = 6
_BLANK: dict[str, Any] = {"edition": "", "names": (), "stage": "playing", "round": 0, "winners": ()}


class SavedGame(GameSummary, frozen=True, kw_only=True):
    id: str
    in_use: bool = False
    fault: str = ""  # why it cannot be read; then only `id` and `played_at` mean anything


def games_folder(folder: Path | None = None) -> Path:
    return folder or data_folder() / "games"


def path_of(game: str, folder: Path | None = None) -> Path:
    return games_folder(folder) / f"{game}{SUFFIX}"


def new_path(folder: Path | None = None) -> Path:
    while True:
        path = path_of("".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH)), folder)
        if not path.exists():
            return path


def list_games(folder: Path | None = None, *, receipts: bool = False) -> list[SavedGame]:
    """The saved games, the last played first. A guest's receipts can only be verified."""
    games = (game for game in _describe_all(folder) if receipts or not game.joined)
    return sorted(games, key=lambda game: game.played_at, reverse=True)


def find_game(game: str, folder: Path | None = None) -> Path:
    """The save with this id, or the only one whose id starts so."""
    wanted = game.strip().lower().removesuffix(SUFFIX)
    paths = {path.stem.lower(): path for path in _paths(folder)}
    matches = [wanted] if wanted in paths else sorted(id for id in paths if id.startswith(wanted))
    if not wanted or not matches:
        raise BadInput(f"There is no saved game {game!r}: `passgo games` lists them.")
    if len(matches) > 1:
        raise BadInput(f"More than one saved game starts with {game!r}: {', '.join(matches)}.")
    return paths[matches[0]]


def latest_game(
    prefer: Callable[[SavedGame], bool], folder: Path | None = None, *, receipts: bool = False
) -> Path:
    """The last played of the preferred games, or else of all. A damaged one is never skipped."""
    games = list_games(folder, receipts=receipts)
    if not games and list_games(folder, receipts=True):
        raise BadInput(
            "The only games here are ones that you joined, and their hosts hold the saves:"
            " use `passgo join` again."
        )
    if not games:
        raise BadInput("There are no saved games yet: start one with `passgo play`.")
    return path_of(next((g for g in games if g.fault or prefer(g)), games[0]).id, folder)


def _paths(folder: Path | None) -> list[Path]:
    with suppress(OSError):
        return list(games_folder(folder).glob(f"*{SUFFIX}"))
    return []


def _describe_all(folder: Path | None) -> Iterator[SavedGame]:
    for path in _paths(folder):
        try:
            with closing(SaveReader(path)) as save:
                summary = save.read(GameSummary)
        except Unreadable as error:
            with suppress(OSError):  # deleted meanwhile
                changed = path.stat().st_mtime
                yield SavedGame(**_BLANK, id=path.stem, fault=str(error), played_at=changed)
        else:
            yield SavedGame(**asdict(summary), id=path.stem, in_use=is_locked(path))
