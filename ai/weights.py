"""The numbers that make one level differ from another, from config/bots/."""

import tomllib
from collections.abc import Mapping
from functools import cache

from passgo.config import SHIPPED

Weights = Mapping[str, float]


@cache
def weights_of(ruleset_name: str, level: str) -> Weights:
    """A level's weights: `normal`'s table, with the level's own table laid over it."""
    tables = tomllib.loads((SHIPPED / "bots" / f"{ruleset_name}.toml").read_text("utf-8"))
    return {**tables["normal"], **tables.get(level, {})}
