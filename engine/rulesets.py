"""The rulesets there are. Each is imported when it is first played."""

from functools import cache
from importlib import import_module
from typing import Any, get_args

from passgo.engine.errors import BadInput
from passgo.engine.game import Ruleset
from passgo.engine.state import Edition, RulesetName
from passgo.engine.text import quoted, suggestion

NAMES: tuple[RulesetName, ...] = get_args(RulesetName)
FEWEST_PLAYERS = 2


@cache
def ruleset_named(name: str) -> Ruleset[Any]:
    if name not in NAMES:
        raise BadInput(f"{quoted(name)} is not a ruleset. {suggestion(name, NAMES)}")
    ruleset: Ruleset[Any] = import_module(f"passgo.engine.{name}.ruleset").RULESET
    return ruleset


def ruleset_of(edition: Edition) -> Ruleset[Any]:
    return ruleset_named(edition.ruleset)


def check_player_count(edition: Edition, count: int) -> None:
    most = ruleset_of(edition).most_players
    if not FEWEST_PLAYERS <= count <= most:
        raise BadInput(
            f"The {edition.title} edition takes {FEWEST_PLAYERS} to {most} players, not {count}."
        )
