"""House rules: their descriptions, the presets, and validation of a selection."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec import inspect as types

from passgo.config import SHIPPED
from passgo.engine.errors import BadInput
from passgo.engine.files import read_table
from passgo.engine.numbers import MOST_MONEY
from passgo.engine.rulesets import ruleset_named, ruleset_of
from passgo.engine.state import Edition, HouseRules
from passgo.engine.text import quoted, suggestion
from passgo.engine.validation import convert, spelt_as

Value = bool | int | str
DEFAULT_PRESET = "official"


class HouseRuleInfo(NamedTuple):
    key: str
    about: str
    default: Value
    choices: tuple[Value, ...]  # empty for a number from `least` to `most`
    least: int = 0
    most: int = 0

    @property
    def is_money(self) -> bool:
        return self.most == MOST_MONEY


class Preset(Struct, frozen=True):
    about: str
    rules: dict[str, Any] = {}


@cache
def describe_rules(rules_type: type[HouseRules]) -> tuple[HouseRuleInfo, ...]:
    """Every house rule of a ruleset, its own before those that all share."""
    shape = types.type_info(rules_type)
    assert isinstance(shape, types.StructType)
    rules = map(_describe, shape.fields)
    return tuple(sorted(rules, key=lambda rule: rule.key in HouseRules.__struct_fields__))


def changed_rules(rules: HouseRules) -> dict[str, Value]:
    """The rules that differ from the official ones."""
    values = ((rule, getattr(rules, rule.key)) for rule in describe_rules(type(rules)))
    return {rule.key: value for rule, value in values if value != rule.default}


def rules_in_words(edition: Edition, rules: HouseRules) -> str:
    """The same, as a phrase: "no auctions, go bonus 200"."""

    def written(value: Value) -> str:
        return edition.numbers.write(value) if isinstance(value, int) else value

    phrases = (
        f"{'no ' * (value is False)}{key.replace('_', ' ')}"
        + ("" if isinstance(value, bool) else f" {written(value)}")
        for key, value in changed_rules(rules).items()
    )
    return ", ".join(phrases) or "official rules"


def nearest_preset(edition: Edition, rules: HouseRules) -> tuple[str, dict[str, Value]]:
    """The preset that gives these rules with the fewest overrides, and those overrides."""
    described = describe_rules(type(rules))
    overrides = {
        name: {
            rule.key: getattr(rules, rule.key)
            for rule in described
            if getattr(rules, rule.key) != preset.get(rule.key, rule.default)
        }
        for name, preset in rules_by_preset(edition).items()
    }
    return min(overrides.items(), key=lambda each: len(each[1]))


def presets_of(ruleset: str) -> dict[str, Preset]:
    """The presets that this ruleset has every rule of."""
    keys = set(ruleset_named(ruleset).rules_type.__struct_fields__)
    return {name: preset for name, preset in _all_presets().items() if keys >= set(preset.rules)}


def make_rules(
    edition: Edition, preset: str | None = None, overrides: Mapping[str, object] | None = None
) -> HouseRules:
    """The edition's defaults, then a preset, then overrides (as text too), or `BadInput`."""
    rules_type = ruleset_of(edition).rules_type
    keys = rules_type.__struct_fields__
    chosen = edition.rules | preset_rules(edition, preset or DEFAULT_PRESET)
    for written, value in (overrides or {}).items():
        if not (key := spelt_as(written, keys)):
            fix = suggestion(written, keys)
            raise BadInput(f"The {edition.title} edition has no rule {quoted(written)}. {fix}")
        chosen[key] = value
    rules = convert(chosen, rules_type)
    if contradiction := rules.contradiction():
        raise BadInput(contradiction)
    return rules


def preset_rules(edition: Edition, name: str) -> dict[str, Value]:
    """The rules that a preset sets, with its sums scaled to the board."""
    sums = {rule.key for rule in describe_rules(ruleset_of(edition).rules_type) if rule.is_money}
    rules = _preset(edition, name).rules
    return {key: edition.scaled(value) if key in sums else value for key, value in rules.items()}


def rules_by_preset(edition: Edition) -> dict[str, dict[str, Value]]:
    """For each preset, the rules that it and the edition set between them."""
    return {
        name: edition.rules | preset_rules(edition, name) for name in presets_of(edition.ruleset)
    }


def checked_defaults(edition: Edition) -> dict[str, Value]:
    """An edition's `rules` table with each key and value in its own spelling, or `BadInput`."""
    rules = convert(edition.rules, ruleset_of(edition).rules_type, "rules")
    if contradiction := rules.contradiction():
        raise BadInput(f"rules: {contradiction}")
    given = (key for key in rules.__struct_fields__ if spelt_as(key, edition.rules))
    return {key: getattr(rules, key) for key in given}


def parse_overrides(options: Iterable[str]) -> dict[str, str]:
    """Rules as the command line gives them: KEY=VALUE."""
    overrides = {}
    for option in options:
        key, equals, value = option.partition("=")
        if not equals:
            raise BadInput(f"Write the rule {quoted(option)} as KEY=VALUE, like auctions=false.")
        overrides[key.strip()] = value.strip()
    return overrides


def _preset(edition: Edition, written: str) -> Preset:
    known = presets_of(edition.ruleset)
    if name := spelt_as(written, known):
        return known[name]
    fix = suggestion(written, known)
    raise BadInput(f"The {edition.title} edition has no preset {quoted(written)}. {fix}")


@cache
def _all_presets() -> dict[str, Preset]:
    return convert(read_table(SHIPPED / "presets.toml"), dict[str, Preset])


def _describe(field: types.Field) -> HouseRuleInfo:
    assert isinstance(field.type, types.Metadata), f"{field.name} needs a description"
    about, shape = (field.type.extra_json_schema or {})["description"], field.type.type
    if isinstance(shape, types.IntType):
        return HouseRuleInfo(
            field.name, about, field.default, (), shape.ge or 0, shape.le or 1_000_000
        )
    choices = shape.values if isinstance(shape, types.LiteralType) else (False, True)
    return HouseRuleInfo(
        field.name, about, field.default, tuple(c for c in choices if c is not None)
    )
