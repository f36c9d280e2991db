"""A guided game's script, which ships in config/first_games/ beside its starting position."""

from pathlib import Path

from msgspec import Struct

from passgo.config import SHIPPED
from passgo.engine.files import read_table
from passgo.engine.validation import convert

_FOLDER = SHIPPED / "first_games"


class Step(Struct, frozen=True, kw_only=True):
    """A move of the learner's, or some of the partner's. Square brackets mark what to enter."""

    say: str
    press: str = ""
    in_dialog: str = ""  # what to press in the dialog that `press` opens
    type: str = ""  # in plain mode
    move: str = ""  # a word alone allows any move of that word
    times: int = 1  # the least number of such moves, made together
    partner: tuple[str, ...] = ()  # {you} is the learner's name
    seconds: float = 2  # to read `say`, before each of the partner's moves


class Script(Struct, frozen=True, kw_only=True):
    title: str
    steps: tuple[Step, ...]  # the last has no move
    last_words: tuple[str, ...]  # rules that the game did not show


def read_script(ruleset_name: str) -> Script:
    return convert(read_table(_FOLDER / f"{ruleset_name}.toml"), Script)


def start_of(ruleset_name: str) -> Path:
    """The scenario that it starts from."""
    return _FOLDER / f"{ruleset_name}-start.toml"
