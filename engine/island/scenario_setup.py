"""Scenarios: setting up their position, and printing one."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from passgo.engine import scenario_setup
from passgo.engine.errors import BadInput
from passgo.engine.island import edition_checks, ending, opening, queries, shop
from passgo.engine.island.edition import (
    JAIL_TRIES,
    KINDS,
    MOST_DECORATIONS,
    Amount,
    ChanceCard,
    Decoration,
    IslandEdition,
    MilesCard,
    Skill,
)
from passgo.engine.island.game import IslandGame
from passgo.engine.island.notation import read_chip
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.state import HIDDEN, IslandState
from passgo.engine.rng import Rng
from passgo.engine.scenario import Scenario
from passgo.engine.text import quoted
from passgo.engine.validation import convert


class Decks(Struct):
    decorations: list[Decoration] = []
    chance: list[ChanceCard] = []
    miles: list[MilesCard] = []


class IslandSetup(scenario_setup.TokenSetup, frozen=True):
    bells: Amount | None = None
    islands: list[int] = []
    skill: Skill | Literal[""] = ""
    chips: list[str] = []
    decorations: Annotated[list[Amount], Meta(max_length=MOST_DECORATIONS)] = []
    cards: list[MilesCard] = []


def initial_game(
    edition: IslandEdition, rules: IslandRules, scenario: Scenario, rng: Rng
) -> IslandGame:
    """The edition gives the board. The chips and cards are the scenario's, and stay out of the
    edition, which every seat sees."""
    scenario_setup.check_dice(rng, (*KINDS, "wild"))
    decks = convert(scenario.decks, Decks, "decks")
    piles = convert(scenario.piles, dict[int, list[Amount]], "piles")
    setups = scenario.setups(IslandSetup)
    found = [f"piles.{at}: {_no_island(edition, at)}" for at in piles if at not in edition.kinds]
    found += [
        f"decks.{problem}" for problem in edition_checks.chance_problems(edition, decks.chance)
    ]
    game = opening.shuffled(edition, rules, scenario.players, rng)
    game.state.piles = [piles.get(at, []) for at in range(len(edition.squares))]
    game.decorations, game.chance, game.miles = decks.decorations, decks.chance, decks.miles
    for seat, setup in enumerate(setups):
        problems = (*_place(game.state, seat, setup), *_hand_out(game.state, seat, setup))
        found += [f"setup.{scenario.players[seat]}.{problem}" for problem in problems]
    if found:
        raise BadInput(*found)
    shop.refill(game)
    ending.begin_turn(game)
    return game


def position(view: IslandState) -> dict[str, Any]:
    """A secret that the view lacks is null in a pile, and "?" in a chip."""
    piles = {
        str(at): [None if value == HIDDEN else value for value in pile]
        for at, pile in enumerate(view.piles)
        if pile
    }
    slots = [card and {"cost": card.cost, "miles": card.miles} for card in view.shop]
    return scenario_setup.position(
        view, {"piles": piles, "shop": slots}, lambda seat: _holdings(view, seat)
    )


def _holdings(view: IslandState, seat: int) -> dict[str, Any]:
    player = view.players[seat]
    return {
        "bells": player.bells,
        "at": player.at,
        "jailed": player.jailed,
        "tries": player.tries,
        "chips": [str(chip) for chip in player.chips],
        "islands": queries.islands_of(view, seat),
        "skill": player.skill or "",
        "decorations": [decoration.miles for decoration in player.decorations],
        "open_cards": len(player.cards),
        "miles": queries.miles(player),
        "finished": player.finished,
        "out": False,
    }


def _place(state: IslandState, seat: int, setup: IslandSetup) -> Iterator[str]:
    """Put the token and markers on the board, and yield any problems with them."""
    yield from scenario_setup.place_token(state, seat, setup, JAIL_TRIES)
    edition = state.edition
    if len(setup.islands) > edition.markers:
        yield f"islands: A player has only {edition.markers} markers."
    for at in setup.islands:
        if at not in edition.kinds:
            yield f"islands: {_no_island(edition, at)}"
        elif state.markers[at] is not None:
            yield f"islands: Island {at} is given twice. Remove one."
        else:
            state.markers[at] = seat


def _hand_out(state: IslandState, seat: int, setup: IslandSetup) -> Iterator[str]:
    """Fill the player's hand, and yield any problems with it."""
    edition, player = state.edition, state.players[seat]
    player.bells = edition.bells if setup.bells is None else setup.bells
    player.skill = setup.skill or None
    player.cards = [*setup.cards]
    # A scenario gives only their Miles, and the cost of a Decoration once bought is never used.
    player.decorations = [Decoration(cost=0, miles=miles) for miles in setup.decorations]
    state.last_lap |= len(player.decorations) == MOST_DECORATIONS
    for text in setup.chips:
        chip = read_chip(text)
        if chip is None:
            yield f'chips: {quoted(text)} is not a chip. Write its pile and value, as in "1:2".'
        elif chip.pile not in edition.kinds:
            yield f"chips: {_no_island(edition, chip.pile)}"
        else:
            player.chips.append(chip)
    player.chips.sort()


def _no_island(edition: IslandEdition, at: int) -> str:
    return f"Square {at} is not an island. Use one of: {', '.join(map(str, edition.kinds))}."
