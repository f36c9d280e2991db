"""The bot registry: lists levels, checks a bot's name and makes bots."""

from typing import Any

from passgo.ai import levels as config
from passgo.ai.bot import Bot
from passgo.ai.ruleset_ai import ruleset_ai
from passgo.engine.errors import BadInput
from passgo.engine.rulesets import NAMES
from passgo.engine.text import quoted

DEFAULT_LEVEL = config.DEFAULT_LEVEL
STAND_IN = "stand_in"


def levels(ruleset_name: str) -> dict[str, str]:
    """The levels that set-up offers, with a line on each."""
    found = config.levels_of(ruleset_name)
    return {name: level.description for name, level in found.items() if level.description}


def names_code(spec: str) -> bool:
    """Whether the spec is a `path.py:Class`, as against a level."""
    return ".py:" in spec.lower() or spec.lower().endswith(".py")


def check_spec(spec: str, *, allow_code: bool = False) -> str:
    """The spec as it should be saved, or `BadInput` if it names no bot.

    Pass `allow_code` only for a spec from the host's own command line or settings.
    """
    if names_code(spec):
        if not allow_code:
            raise BadInput("Only the host's own command line can name a bot's code.")
        from passgo.ai.custom.process import check_code

        return check_code(spec)
    level = spec.strip().lower()
    known = [name for ruleset in NAMES for name in config.levels_of(ruleset) if name != STAND_IN]
    if level not in known:
        choices = ", ".join(dict.fromkeys(known))
        raise BadInput(f"There is no bot {quoted(spec)}: choose {choices} or path.py:Class.")
    return level


def make_bot(
    spec: str,
    ruleset_name: str,
    seat: int,
    seed: int,
    *,
    allow_code: bool = False,
    temperament: str | None = None,
) -> Bot[Any]:
    """A bot for one seat of one game. The seed must not reveal the game's secret.

    Someone's own bot comes guarded: it may take seconds over a move, but always gives a legal
    one, and leaves what went wrong in `faults`.
    """
    if allow_code and names_code(spec):
        from passgo.ai.custom.guard import CustomBot

        return CustomBot(spec, ruleset_name, _make(DEFAULT_LEVEL, ruleset_name, seat, seed))
    return _make(check_spec(spec), ruleset_name, seat, seed, temperament)


def make_stand_in(ruleset_name: str, seat: int, seed: int) -> Bot[Any]:
    """A bot that plays for an absent player: cautiously, and without trading."""
    return _make(STAND_IN, ruleset_name, seat, seed)


def _make(
    level: str, ruleset_name: str, seat: int, seed: int, temperament: str | None = None
) -> Bot[Any]:
    found = config.level_of(ruleset_name, level)
    if temperament:
        found = found.with_temperament(config.temperaments_of(ruleset_name)[temperament])
    return ruleset_ai(ruleset_name).make(found, seat, seed)
