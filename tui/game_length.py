"""How long a game is likely to take, from the measured games in config/lengths.toml."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from passgo.config import SHIPPED
from passgo.engine.files import read_table
from passgo.engine.house_rules import DEFAULT_PRESET, Value
from passgo.engine.rulesets import FEWEST_PLAYERS
from passgo.engine.validation import convert


class _Lengths(Struct):
    bot_seconds: float
    person_seconds: float
    turns: dict[str, list[int]]  # by preset, and then by the number of players


def usual_minutes(
    ruleset: str, preset: str, rules: Mapping[str, Value], *, people: int, bots: int
) -> int:
    """Rounded to suit a guess. Of the rules beyond the preset's, only the limits are counted."""
    lengths = _measured()[ruleset]
    people = max(people, FEWEST_PLAYERS - bots)
    players = people + bots
    by_players = lengths.turns.get(preset, lengths.turns[DEFAULT_PRESET])
    turns = by_players[min(players - FEWEST_PLAYERS, len(by_players) - 1)]
    turns = min(turns, int(rules.get("rounds", 0)) * players or turns)
    minutes = turns * (people * lengths.person_seconds + bots * lengths.bot_seconds) / players / 60
    minutes = min(minutes, int(rules.get("minutes", 0)) or minutes)
    return max(5, 5 * round(minutes / 5))


@cache
def _measured() -> dict[str, _Lengths]:
    return convert(read_table(SHIPPED / "lengths.toml"), dict[str, _Lengths])
