"""A new classic game's opening position."""

from collections.abc import Sequence

from passgo.engine.classic import speed_die
from passgo.engine.classic.agenda import run_agenda
from passgo.engine.classic.deeds import hand_over
from passgo.engine.classic.edition import DECKS, Deck, Edition
from passgo.engine.classic.events import Dealt
from passgo.engine.classic.game import Game
from passgo.engine.classic.referee import RefereedGame
from passgo.engine.classic.rules import HouseRules
from passgo.engine.classic.state import Player, State
from passgo.engine.classic.turn import begin_turn
from passgo.engine.errors import BadInput
from passgo.engine.rng import Rng
from passgo.engine.turns import choose_starter


def start(edition: Edition, rules: HouseRules, names: Sequence[str], rng: Rng) -> Game:
    game = empty_game(edition, rules, names, rng)
    game.decks = shuffled_decks(edition, rng)
    deal(game, range(len(names)))
    choose_starter(game, dice=2)
    begin_turn(game)
    run_agenda(game)
    return game


def empty_game(edition: Edition, rules: HouseRules, names: Sequence[str], rng: Rng) -> Game:
    """A bare board, with the decks in the edition's order."""
    cash = rules.starting_cash + speed_die.extra_cash(edition) * rules.speed_die
    size = len(edition.squares)
    state = State(
        edition=edition,
        rules=rules,
        players=[Player(name=name, cash=cash) for name in names],
        owners=[None] * size,
        buildings=[0] * size,
        mortgaged=[False] * size,
        houses=edition.houses,
        hotels=edition.hotels,
        pot=rules.parking_seed,
    )
    return RefereedGame(state=state, rng=rng, decks={d: list(edition.decks[d]) for d in DECKS})


def shuffled_decks(edition: Edition, rng: Rng) -> dict[Deck, list[int]]:
    return {deck: rng.shuffled(deck, edition.decks[deck]) for deck in DECKS}


def deal(game: Game, seats: Sequence[int]) -> None:
    """Hand these seats the deeds that the `deal` house rule gives them."""
    state, each = game.state, game.state.rules.deal
    if not each:
        return
    deeds = [d for d in game.rng.shuffled("deeds", state.edition.deeds) if state.owners[d] is None]
    if each * len(seats) > len(deeds):
        raise BadInput(
            f"The rule deal cannot give {len(seats)} players {each} deeds each:"
            f" there are only {len(deeds)}."
        )
    for index, seat in enumerate(seats):
        dealt = Dealt(seat, tuple(sorted(deeds[index * each : (index + 1) * each])))
        game.events.append(dealt)
        for deed in dealt.deeds:
            hand_over(game, deed, seat)
