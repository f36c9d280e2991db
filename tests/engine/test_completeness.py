"""Each test fails if a step was forgotten in adding a move, event, card effect or ruleset."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect as types
from msgspec.structs import replace

from passgo.engine.classic import agenda, edition_checks, narration, referee, steps
from passgo.engine.classic.edition import Card, Effect
from passgo.engine.editions import load_edition, shipped_files
from passgo.engine.events import Drew, Event, Left, Moved
from passgo.engine.island import secrets
from passgo.engine.island.edition import ChanceCard
from passgo.engine.move_parser import MoveParser
from passgo.engine.moves import Move, Proposal
from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.engine.scenario import Scenario, initial_game, read_scenario
from passgo.tui.plain.presenter import TextPresenter, text_presenter_for
from tests.engine.classic.scenario_game import ScenarioGame

ROOT = Path(__file__).parents[2]
BASE_CLASSES = {Move, Proposal, Event, Drew, Left, steps.Step, steps.Decision}
NOT_LOGGED = {"turn_began", "card_returned", "stocked"}
each_ruleset = pytest.mark.parametrize("name", NAMES)


def example(shape):
    """A value of the type, with 1 for every number."""
    match shape:
        case types.Metadata():
            return example(shape.type)
        case types.StructType() | types.NamedTupleType():
            return shape.cls(**{f.name: example(f.type) for f in shape.fields if f.required})
        case types.UnionType():
            return example(shape.types[0])
        case types.LiteralType():
            return shape.values[0]
        case types.TupleType():
            return tuple(map(example, shape.item_types))
        case types.CollectionType():
            return (example(shape.item_type),)
        case types.DictType():
            return {example(shape.key_type): example(shape.value_type)}
    return {types.IntType: 1, types.BoolType: True, types.StrType: "text"}[type(shape)]


def examples(union):
    return [example(types.type_info(kind)) for kind in get_args(union)]


def subclasses_in(base, *modules):
    values = [value for name in modules for value in vars(import_module(name)).values()]
    return {v for v in values if isinstance(v, type) and issubclass(v, base)} - BASE_CLASSES


@cache
def opening_view(name):
    editions = [each for each in shipped_files() if load_edition(each).ruleset == name]
    assert editions, f"config/editions/ has no edition of {name}"
    return initial_game(Scenario(edition=editions[0], players=["Ann", "Bo"])).state


@each_ruleset
def test_every_move_and_event_class_is_in_its_union(name):
    ruleset, package = ruleset_named(name), f"passgo.engine.{name}"
    assert subclasses_in(Move, f"{package}.moves") == set(get_args(ruleset.move_type))
    events = subclasses_in(Event, f"{package}.events", "passgo.engine.events")
    assert events == set(get_args(ruleset.event_type))


@each_ruleset
def test_every_move_has_help_a_manual_entry_and_text_that_parses_back(name):
    ruleset, view = ruleset_named(name), opening_view(name)
    manual = (ROOT / "docs/scenarios.md").read_text(encoding="utf-8")
    for move in examples(ruleset.move_type):
        assert move.word in {usage.split()[0] for usage in ruleset.move_help}
        assert f"`{move.word}" in manual
        assert ruleset.parse(view, 0, ruleset.phrase(view, move)) == move


@each_ruleset
def test_every_move_is_made_in_a_scenario_and_is_then_among_the_legal_moves(name):
    ruleset, made = ruleset_named(name), set()
    for path in (ROOT / "tests/cases" / name).glob("*.toml"):
        scenario = read_scenario(path)
        game = initial_game(scenario, path.parent)
        for words in (MoveParser(line) for line in scenario.moves if not line.startswith("!")):
            seat = words.player(game.state)
            move = ruleset.parse(game.state, seat, " ".join(words.left))
            listed = {type(each) for each in ruleset.legal_moves(game.state, seat)}
            assert isinstance(move, Proposal) or type(move) in listed, path.name
            game.apply(seat, move)
            made.add(type(move))
    assert made == set(get_args(ruleset.move_type))


@each_ruleset
def test_every_event_has_a_sentence_or_is_listed_as_not_logged(name):
    ruleset = ruleset_named(name)
    for event in examples(ruleset.event_type):
        sentence = ruleset.describe(opening_view(name), event)
        assert bool(sentence) != (event.__struct_config__.tag in NOT_LOGGED), event


@each_ruleset
def test_every_ruleset_knows_its_name_and_has_a_text_presenter(name):
    assert ruleset_named(name).name == name
    assert isinstance(text_presenter_for(name), TextPresenter)


def test_no_island_event_shows_a_spectator_a_chips_value_or_an_unfinished_task():
    for event in examples(ruleset_named("island").event_type):
        seen = repr(secrets.censor(event, ()))
        assert "value=1" not in seen
        assert "=Task(" not in seen or seen.startswith("Redeemed")


def test_every_classic_move_and_agenda_step_has_a_handler():
    assert set(referee.HANDLERS) == set(get_args(ruleset_named("classic").move_type))
    answered = {decision for handler in referee.HANDLERS.values() for decision in handler.answers}
    assert answered == set(referee._TASKS)
    assert subclasses_in(steps.Step, steps.__name__) == set(get_args(steps.AnyStep))
    for step in get_args(steps.AnyStep):
        assert step.word in answered if issubclass(step, steps.Decision) else step in agenda._RUN


@pytest.mark.parametrize("effect", get_args(Effect))
def test_every_classic_card_effect_has_its_keys_its_text_and_its_distance(effect):
    game = ScenarioGame([3, 4]).game  # from GO to Chance
    card = Card(id="new", effect=effect, to=10, kind="railroad", steps=2, amount=1, house=1)
    edition = replace(game.state.edition, chance=(card,))
    game.state.edition, game.decks["chance"] = edition, [0]
    events = game.apply(0, ruleset_named("classic").parse(game.state, 0, "roll"))
    moved = sum(event.steps for event in events if isinstance(event, Moved))
    assert moved - 7 == edition.card_steps(card, 7)
    assert narration.instruction(edition, card).endswith(".")
    assert effect in edition_checks._CARD_KEYS


def test_every_card_effect_is_in_the_manual():
    manual = (ROOT / "docs/editions.md").read_text(encoding="utf-8")
    effects = [*get_args(Effect), *(card.__struct_config__.tag for card in get_args(ChanceCard))]
    assert [effect for effect in effects if f"`{effect}`" not in manual] == []
