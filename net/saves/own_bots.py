"""The allowlist of custom bots: those that the owner has named on a command line.

A save says which bot plays each seat, but a save may come from anyone. It can have code run only
if that code is on this list.
"""

from contextlib import suppress
from pathlib import Path

from passgo.net.saves.file import writing

_FILE = "own-bots.txt"


def trust_bot(spec: str, folder: Path) -> None:
    if is_trusted_bot(spec, folder):
        return
    with writing(folder / _FILE):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / _FILE).open("a", encoding="utf-8") as file:
            file.write(f"{spec}\n")


def is_trusted_bot(spec: str, folder: Path) -> bool:
    with suppress(OSError, UnicodeError):
        return spec in (folder / _FILE).read_text(encoding="utf-8").splitlines()
    return False
