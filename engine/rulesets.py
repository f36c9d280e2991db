"""The ruleset registry. Each ruleset is imported when it is first used."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, get_args

from passgo.engine.errors import BadInput
from passgo.engine.game import Ruleset
from passgo.engine.state import Edition, RulesetName
from passgo.engine.text import quoted, suggestion

NAMES: tuple[RulesetName, ...] = get_args(RulesetName)
FEWEST_PLAYERS = 2


def import_part(package: str, ruleset_name: str, module: str) -> ModuleType:
    """A layer's part of a ruleset. Every layer keeps it in `PACKAGE/RULESET/MODULE.py`."""
    if ruleset_name not in NAMES:
        raise BadInput(
            f"{quoted(ruleset_name)} is not a ruleset. {suggestion(ruleset_name, NAMES)}"
        )
    return import_module(f"{package}.{ruleset_name}.{module}")


@cache
def ruleset_named(name: str) -> Ruleset[Any]:
    ruleset: Ruleset[Any] = import_part("passgo.engine", name, "ruleset").RULESET
    return ruleset


def ruleset_of(edition: Edition) -> Ruleset[Any]:
    return ruleset_named(edition.ruleset)


def check_player_count(edition: Edition, count: int) -> None:
    most = ruleset_of(edition).most_players
    if not FEWEST_PLAYERS <= count <= most:
        raise BadInput(
            f"The {edition.title} edition takes {FEWEST_PLAYERS} to {most} players, not {count}."
        )
