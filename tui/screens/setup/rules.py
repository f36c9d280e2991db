"""The house rules of the set-up screen: a field for each rule that the ruleset describes."""

from collections.abc import Mapping
from math import log10
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from passgo.engine.house_rules import HouseRuleInfo, Value, describe_rules
from passgo.engine.rulesets import ruleset_named
from passgo.tui.widgets.fields import NumberPicker, Picker, PickerOption, on_or_off

_VALUE_WIDTH = 9
_COUNTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 120, 180, 240)
_SUMS = (0, 50, 100, 200, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 3000, 5000, 10_000)
_USUAL_CASH = 1500  # which those sums suit
Rules = Mapping[str, Value]


class RuleList(VerticalScroll, can_focus=False):
    _preset: Rules
    fields: dict[HouseRuleInfo, Picker[Any]]

    def __init__(self, ruleset: str, preset: Rules, changes: Rules) -> None:
        super().__init__()
        self._build(ruleset, preset, changes)

    def compose(self) -> ComposeResult:
        yield from self.fields.values()

    def changes(self) -> dict[str, Value]:
        """The rules that differ from the preset's."""
        return {
            rule.key: field.value
            for rule, field in self.fields.items()
            if field.value != self._preset.get(rule.key, rule.default)
        }

    async def set_preset(self, ruleset: str, preset: Rules, *, afresh: bool) -> None:
        """A new preset starts afresh; a new edition keeps the changes that suit it."""
        changes = {} if afresh else self.changes()
        if _scale(preset) != _scale(self._preset):
            sums = {rule.key for rule in self.fields if rule.is_money}
            changes = {key: value for key, value in changes.items() if key not in sums}
        if (ruleset, _scale(preset)) != (self._ruleset, _scale(self._preset)):
            self._build(ruleset, preset, changes)
            await self.recompose()
            return
        self._preset = preset
        for rule, field in self.fields.items():
            field.offer(field.options, _value(rule, preset, changes))

    def _build(self, ruleset: str, preset: Rules, changes: Rules) -> None:
        self._ruleset, self._preset = ruleset, preset
        rules = describe_rules(ruleset_named(ruleset).rules_type)
        scale = _scale(preset)
        self.fields = {rule: _field(rule, _value(rule, preset, changes), scale) for rule in rules}
        for rule, field in self.fields.items():
            field.default = rule.default


def _value(rule: HouseRuleInfo, preset: Rules, changes: Rules) -> Value:
    usual: Value = preset.get(rule.key, rule.default)
    value = changes.get(rule.key, usual)
    return value if type(value) is type(usual) else usual


def _scale(preset: Rules) -> float:
    """The power of ten by which this board's sums differ from the usual ones."""
    cash = preset.get("starting_cash")
    return 10.0 ** round(log10(cash / _USUAL_CASH)) if isinstance(cash, int) and cash > 0 else 1


def _field(rule: HouseRuleInfo, value: Value, scale: float) -> Picker[Any]:
    label, name = rule.key.replace("_", " ").capitalize(), f"rule-{rule.key}"
    if isinstance(value, bool):
        return Picker(label, on_or_off(rule.about), value, value_width=_VALUE_WIDTH, id=name)
    if rule.choices or isinstance(value, str):
        options = [PickerOption(choice, str(choice), rule.about) for choice in rule.choices]
        return Picker(label, options, value, value_width=_VALUE_WIDTH, id=name)
    return NumberPicker(
        label,
        f"{rule.about}. Step it, or type a number",
        [round(each * scale) for each in _SUMS] if rule.is_money else [*_COUNTS, int(rule.default)],
        value,
        bounds=(rule.least, rule.most),
        value_width=len(f"{_SUMS[-1] * scale:,.0f}") + 4 if scale > 1 else _VALUE_WIDTH,
        id=name,
    )
