"""Finding and loading editions: those that ship with passgo, and a user's own."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from passgo.config import SHIPPED, settings_folder
from passgo.engine.edition_file import parse_edition
from passgo.engine.errors import BadInput
from passgo.engine.rulesets import ruleset_named
from passgo.engine.state import Edition
from passgo.engine.text import folded, quoted, suggestion

DEFAULT = "us"
_SUFFIXES = (".toml", ".json")


class EditionFile(NamedTuple):
    """An edition file that was found: its edition, or else why it does not load."""

    name: str
    path: Path
    edition: Edition | None
    problem: str = ""


def editions_folder() -> Path:
    """Where a user's own editions are looked for."""
    return settings_folder() / "editions"


def shipped_files() -> dict[str, Path]:
    files = _files_in(SHIPPED / "editions")
    return dict(sorted(files.items(), key=lambda item: (item[0] != DEFAULT, len(item[0]))))


def edition_files() -> dict[str, Path]:
    """Every edition's file by name. A user's file never hides one that ships."""
    files = shipped_files()
    for name, path in _files_in(editions_folder()).items():
        files[path.name if name in files else name] = path
    return files


def list_editions() -> list[EditionFile]:
    found = []
    for name, path in edition_files().items():
        try:
            found.append(EditionFile(name, path, read_edition(path)))
        except BadInput as error:
            found.append(EditionFile(name, path, None, error.problems[0]))
    return found


def find_edition(name: str, near: Path = Path()) -> Path:
    """The file of an edition given by name, or by a path from the folder `near`."""
    files = edition_files()
    if path := files.get(folded(name)) or files.get(name):
        return path
    try:
        for path in (near / Path(name).expanduser(), Path(name), editions_folder() / name):
            if path.is_file():
                return path
    except (OSError, RuntimeError):  # too long for a path, or the home of an unknown user
        pass
    if name.lower().endswith(_SUFFIXES):
        raise BadInput(f"There is no edition file {quoted(name)}.")
    raise BadInput(f"There is no edition {quoted(name)}. {suggestion(name, files)}")


def load_edition(name_or_path: str | Path = DEFAULT, near: Path = Path()) -> Edition:
    """An edition that can be played, or `BadInput` with the file, key and fix of each problem."""
    return read_edition(find_edition(str(name_or_path), near))


def read_edition(path: Path) -> Edition:
    if path.parent == SHIPPED / "editions":
        return _read_shipped(path)  # tests check these, so that no launch waits for it
    edition = parse_edition(path)
    if problems := list(ruleset_named(edition.ruleset).edition_problems(edition)):
        raise BadInput(*problems).within(path)
    return edition


_read_shipped = cache(parse_edition)


def _files_in(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return {}
    return {
        folded(path.stem): path
        for path in paths
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")
    }
