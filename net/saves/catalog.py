"""The folder of saved games: listing them, finding one, naming a new one and deleting one."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from passgo.config import data_folder
from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.text import folded, printable, quoted, width
from passgo.net.saves.file import SUFFIX, SaveFile, SaveReader, writing
from passgo.net.saves.index import GameIndex
from passgo.net.saves.index_entry import SavedGame as SavedGame
from passgo.net.saves.lock import SaveLock, is_locked
from passgo.net.saves.records import GameSummary, Seating

LABEL_CELLS = 30
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that look alike
_ID_LENGTH = 6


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
    """The save with this id, or the only one whose id starts so, or the latest of this name."""
    wanted = game.strip().lower().removesuffix(SUFFIX)
    paths = {path.stem.lower(): path for path in _paths(folder)}
    matches = [wanted] if wanted in paths else sorted(id for id in paths if id.startswith(wanted))
    if wanted and wanted not in paths:
        label = folded(" ".join(game.split()))
        if named := [each.id for each in list_games(folder) if folded(each.label) == label]:
            return path_of(named[0], folder)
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


def clean_label(label: str) -> str:
    """A game's name as it is kept, or `BadInput`. It may be empty."""
    label = " ".join(label.split())
    if printable(label) != label:
        raise BadInput(f"The name {quoted(label)} holds a character that cannot be shown.")
    if width(label) > LABEL_CELLS or len(label) > 4 * LABEL_CELLS:
        raise BadInput(f"A game's name is at most {LABEL_CELLS} letters wide.")
    return label


def label_save(path: Path, label: str) -> None:
    """Name a save that no process has open, or raise `PassgoError`."""
    label = clean_label(label)
    with closing(SaveReader(path)) as reader:  # a bad save is never written to
        reader.check()
        if reader.read(GameSummary).joined:
            raise BadInput("That is a game that you joined, and only its host can name it.")
    with closing(SaveFile(path)) as save:
        seating, summary = save.read(Seating), save.read(GameSummary)
        save.write(replace(seating, label=label), replace(summary, label=label))


def delete_save(path: Path) -> None:
    """Delete a save that no process has open, or raise `PassgoError`."""
    with writing(path):
        lock = SaveLock(path)
    try:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    except OSError as error:
        raise PassgoError(f"Game {path.stem} cannot be deleted ({error.strerror}).") from None
    finally:
        lock.release()
    with suppress(OSError):
        lock.path.unlink()


def _paths(folder: Path | None) -> list[Path]:
    with suppress(OSError):
        return list(games_folder(folder).glob(f"*{SUFFIX}"))
    return []


def _describe_all(folder: Path | None) -> Iterator[SavedGame]:
    if not _paths(folder):
        return
    with closing(GameIndex(games_folder(folder))) as index:
        index.refresh()
        games = index.games()
    logs = {path.name for path in games_folder(folder).glob(f"*{SUFFIX}-wal")}
    for game in games:
        in_use = f"{game.id}{SUFFIX}-wal" in logs and is_locked(path_of(game.id, folder))
        yield replace(game, in_use=True) if in_use else game
