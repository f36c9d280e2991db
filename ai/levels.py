"""Bot levels, read from config/bots/RULESET.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from passgo.config import SHIPPED

Weights = Mapping[str, float]
DEFAULT_LEVEL = "normal"


class Level(Struct, frozen=True):
    description: str  # set-up offers only the levels that have one
    bot: str  # which of the ruleset's bot classes plays it
    weights: Weights

    def with_temperament(self, temperament: "Temperament") -> "Level":
        scaled = {key: self.weights[key] * factor for key, factor in temperament.factors.items()}
        return Level(self.description, self.bot, {**self.weights, **scaled})


class Temperament(Struct, frozen=True):
    """A manner of bargaining, which any level may have."""

    description: str
    factors: Weights  # each multiplies the weight of its name


@cache
def levels_of(ruleset_name: str) -> dict[str, Level]:
    """In the file's order. A weight that a table leaves out is `normal`'s."""
    tables = _read(ruleset_name)
    tables.pop("temperaments", None)
    levels = {}
    for name, table in tables.items():
        weights = tables[DEFAULT_LEVEL] | {"description": "", "bot": "heuristic"} | table
        levels[name] = Level(weights.pop("description"), weights.pop("bot"), weights)
    return levels


def level_of(ruleset_name: str, name: str) -> Level:
    """A level that only another ruleset has plays as `normal`."""
    levels = levels_of(ruleset_name)
    return levels.get(name, levels[DEFAULT_LEVEL])


def weights_of(ruleset_name: str, name: str) -> Weights:
    return level_of(ruleset_name, name).weights


@cache
def temperaments_of(ruleset_name: str) -> dict[str, Temperament]:
    tables = _read(ruleset_name).get("temperaments", {})
    return {name: Temperament(table.pop("description"), table) for name, table in tables.items()}


def _read(ruleset_name: str) -> dict[str, Any]:
    return tomllib.loads((SHIPPED / "bots" / f"{ruleset_name}.toml").read_text("utf-8"))
