"""Scenarios: a position, the dice to come and a list of moves. See docs/scenarios.md."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from passgo.engine.editions import DEFAULT, load_edition
from passgo.engine.errors import BadInput, Refused, reported_in
from passgo.engine.events import Event
from passgo.engine.files import read_table
from passgo.engine.game import Game, Ruleset
from passgo.engine.house_rules import DEFAULT_PRESET, make_rules, preset_rules
from passgo.engine.move_parser import MoveParser
from passgo.engine.rng import BadDice, Rng, new_secret
from passgo.engine.rulesets import check_player_count, ruleset_of
from passgo.engine.text import clean_names, folded, printable, quoted, suggestion
from passgo.engine.validation import convert, spelt_as

T = TypeVar("T")


class Scenario(Struct, frozen=True, kw_only=True):
    title: str = ""
    edition: str = DEFAULT
    players: list[str]
    dice: list[int | str] = []
    moves: list[str] = []
    rules: dict[str, Any] = {}
    decks: dict[str, Any] = {}
    piles: dict[str, Any] = {}
    setup: dict[str, dict[str, Any]] = {}
    expect: dict[str, Any] = {}

    def setups(self, setup_type: type[T]) -> list[T]:
        """Each seat's `setup`, in seat order."""
        seats = {folded(name): seat for seat, name in enumerate(self.players)}
        tables: dict[int, dict[str, Any]] = {}
        for name, table in self.setup.items():
            if (seat := seats.get(folded(name))) is None:
                fix = suggestion(name, self.players)
                raise BadInput(f"setup: {quoted(name)} is not a player. {fix}")
            if tables.setdefault(seat, table) is not table:
                raise BadInput(f"setup.{name}: It is given twice. Remove one.")
        return [
            convert(tables.get(seat, {}), setup_type, f"setup.{name}")
            for seat, name in enumerate(self.players)
        ]


class ScenarioResult(NamedTuple):
    game: Game[Any]
    position: dict[str, Any]
    failures: list[str]  # empty if every move and expectation held
    events: list[Event]  # of the moves


def read_scenario(path: Path) -> Scenario:
    table = read_table(path)
    with reported_in(path):
        return convert(table, Scenario)


def run_file(path: Path) -> ScenarioResult:
    scenario = read_scenario(path)
    with reported_in(path):
        return run(scenario, path.parent)


def run(scenario: Scenario, near: Path = Path(), secret: bytes | None = None) -> ScenarioResult:
    """Play the moves up to the first that fails, and compare the position with `expect`."""
    game = initial_game(scenario, near, secret)
    ruleset = ruleset_of(game.state.edition)
    failures: list[str] = []
    events: list[Event] = []
    for number, line in enumerate(scenario.moves, 1):
        before = game.dump()
        try:
            events += _play(ruleset, game, line, before)
        except (Refused, BadDice) as failure:
            failures.append(f"Move {number}, {quoted(line)}: {failure}")
            game = game.load(before)
            break
    position = ruleset.position(game.state)
    failures = failures or list(_differences(scenario.expect, position))
    return ScenarioResult(game, position, failures, events)


def game_from(
    path: Path, secret: bytes, preset: str = "", overrides: Mapping[str, object] | None = None
) -> tuple[Game[Any], list[Event]]:
    """The game after a scenario's moves, and their events.

    The preset and overrides take priority over the scenario's rules. Later rolls use its leftover
    dice, and then the secret.
    """
    scenario = read_scenario(path)
    with reported_in(path):
        chosen = preset_rules(load_edition(scenario.edition, path.parent), preset or DEFAULT_PRESET)
        scenario = replace(scenario, rules={**scenario.rules, **chosen, **(overrides or {})})
        game, _, failures, events = run(replace(scenario, expect={}), path.parent, secret)
        if failures:
            raise BadInput(*failures)
    game.rng.only_loaded = False
    return game, events


def initial_game(scenario: Scenario, near: Path = Path(), secret: bytes | None = None) -> Game[Any]:
    """The position before the moves. An edition's path is looked for from the folder `near`."""
    edition = load_edition(scenario.edition, near)
    scenario = replace(scenario, players=clean_names(scenario.players))
    check_player_count(edition, len(scenario.players))
    rules = make_rules(edition, overrides=scenario.rules)
    faces = [face if isinstance(face, int) else folded(face) for face in scenario.dice]
    rng = Rng(secret or new_secret("scenario"), loaded=faces, only_loaded=True)
    game = ruleset_of(edition).initial_game(edition, rules, scenario, rng)
    game.take_events()
    return game


def _play(ruleset: Ruleset[Any], game: Game[Any], line: str, before: bytes) -> list[Event]:
    """The line's events. `Refused` says why it failed."""
    must_fail = line.startswith("!")
    try:
        words = MoveParser(line.removeprefix("!"))
        seat = words.player(game.state)
        events = game.apply(seat, ruleset.parse(game.state, seat, " ".join(words.left)))
    except Refused:
        if not must_fail:
            raise
        if game.dump() != before:
            raise Refused("It was refused, but it changed the game.") from None
        return []
    if must_fail:
        raise Refused("It should have been refused.")
    return events


def _differences(expect: dict[str, Any], position: dict[str, Any]) -> Iterator[str]:
    """Compare only the keys given, going into `players` and each player; other values whole."""

    def compare(wanted: Any, found: Any, key: str, depth: int) -> Iterator[str]:
        if not (depth and isinstance(wanted, dict)):
            if _canonical(wanted) != _canonical(found):
                yield f"{key}: Expected {_shown(wanted)}, but found {_shown(found)}."
            return
        for written, value in wanted.items():
            name = written if written in found else spelt_as(written, found)
            if name is None:
                yield f"{key}: The position has no {quoted(written)}. {suggestion(written, found)}"
            else:
                inner = depth - 1 if name == "players" or key != "expect" else 0
                yield from compare(value, found[name], f"{key}.{name}", inner)

    try:
        yield from compare(expect, position, "expect", 3)
    except RecursionError:
        raise BadInput("expect: It nests too deeply.") from None


def _canonical(value: Any) -> Any:
    """TOML has no null, so an empty table stands for one in a list. Quotes do not matter."""
    if isinstance(value, list):
        return [_canonical(None if item == {} else item) for item in value]
    if isinstance(value, dict):
        return {folded(str(key)): _canonical(item) for key, item in value.items()}
    return folded(str(value))


def _shown(value: Any) -> str:
    return printable(json.dumps(value, ensure_ascii=False, default=str))
