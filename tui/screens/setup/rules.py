"""The house rules of the set-up screen: a field for each rule that the ruleset describes."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from passgo.engine.house_rules import HouseRuleInfo, Preset, Value, describe_rules
from passgo.engine.rulesets import ruleset_named
from passgo.tui.widgets.fields import NumberPicker, Picker, PickerOption, on_or_off

_VALUE_WIDTH = 9
_COUNTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 120, 180, 240)
_SUMS = (0, 50, 100, 200, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 3000, 5000, 10_000)
_LARGEST_COUNT = 100_000  # a rule that goes higher is a sum of money


class RuleList(VerticalScroll, can_focus=False):
    def __init__(self, ruleset: str, preset: Preset, changes: Mapping[str, Value]) -> None:
        super().__init__()
        self._build(ruleset, preset, changes)

    def compose(self) -> ComposeResult:
        yield from self.fields.values()

    def changes(self) -> dict[str, Value]:
        """The rules that differ from the preset's."""
        return {
            rule.key: field.value
            for rule, field in self.fields.items()
            if field.value != self._preset.rules.get(rule.key, rule.default)
        }

    async def set_preset(self, ruleset: str, preset: Preset, *, afresh: bool) -> None:
        """A new preset starts afresh; a new edition keeps the changes that it has rules for."""
        changes = {} if afresh else self.changes()
        if ruleset != self._ruleset:
            self._build(ruleset, preset, changes)
            await self.recompose()
            return
        self._preset = preset
        for rule, field in self.fields.items():
            field.offer(field.options, _value(rule, preset, changes))

    def _build(self, ruleset: str, preset: Preset, changes: Mapping[str, Value]) -> None:
        self._ruleset, self._preset = ruleset, preset
        rules = describe_rules(ruleset_named(ruleset).rules_type)
        self.fields = {rule: _field(rule, _value(rule, preset, changes)) for rule in rules}
        for rule, field in self.fields.items():
            field.default = rule.default


def _value(rule: HouseRuleInfo, preset: Preset, changes: Mapping[str, Value]) -> Value:
    usual: Value = preset.rules.get(rule.key, rule.default)
    value = changes.get(rule.key, usual)
    return value if type(value) is type(usual) else usual


def _field(rule: HouseRuleInfo, value: Value) -> Picker[Any]:
    label, name = rule.key.replace("_", " ").capitalize(), f"rule-{rule.key}"
    if isinstance(value, bool):
        return Picker(label, on_or_off(rule.about), value, value_width=_VALUE_WIDTH, id=name)
    if rule.choices or isinstance(value, str):
        options = [PickerOption(choice, str(choice), rule.about) for choice in rule.choices]
        return Picker(label, options, value, value_width=_VALUE_WIDTH, id=name)
    return NumberPicker(
        label,
        f"{rule.about}. Step it, or type a number",
        [*(_SUMS if rule.most > _LARGEST_COUNT else _COUNTS), int(rule.default)],
        value,
        bounds=(rule.least, rule.most),
        value_width=_VALUE_WIDTH,
        id=name,
    )
