"""A classic scenario's position: reading it from a file, and printing it."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from passgo.engine import scenario_setup
from passgo.engine.classic import opening, speed_die
from passgo.engine.classic.agenda import run_agenda
from passgo.engine.classic.deeds import keep_card, set_buildings
from passgo.engine.classic.edition import HOTEL, Deck, Edition, Money
from passgo.engine.classic.game import Game
from passgo.engine.classic.rules import HouseRules
from passgo.engine.classic.state import State
from passgo.engine.classic.turn import begin_turn
from passgo.engine.errors import BadInput
from passgo.engine.rng import Rng
from passgo.engine.scenario import Scenario
from passgo.engine.text import quoted, suggestion
from passgo.engine.validation import convert, spelt_as


class ClassicSetup(scenario_setup.TokenSetup, frozen=True):
    cash: Money | None = None
    deeds: list[int] | None = None
    mortgaged: list[int] = []
    buildings: dict[int, Annotated[int, Meta(ge=0, le=HOTEL)]] = {}
    jail_cards: list[Deck] = []


def initial_game(edition: Edition, rules: HouseRules, scenario: Scenario, rng: Rng) -> Game:
    if scenario.piles:
        raise BadInput("piles: The classic game has none. Remove it, or change the edition.")
    scenario_setup.check_dice(rng, speed_die.FACES if rules.speed_die else ())
    game = opening.empty_game(edition, rules, scenario.players, rng)
    setups = scenario.setups(ClassicSetup)
    for seat, setup in enumerate(setups):
        if problem := next(_set_up(game, seat, setup), None):
            raise BadInput(f"setup.{scenario.players[seat]}.{problem}")
    if min(game.state.houses, game.state.hotels) < 0:
        stock = f"{edition.houses} houses and {edition.hotels} hotels"
        raise BadInput(f"setup: It has more buildings than the bank's {stock}.")
    opening.deal(game, [seat for seat, setup in enumerate(setups) if setup.deeds is None])
    for deck, ids in convert(scenario.decks, dict[Deck, list[str]], "decks").items():
        on_top = [_take_card(game, deck, card_id) for card_id in ids]
        game.decks[deck][:0] = on_top
    begin_turn(game)
    run_agenda(game)
    return game


def position(state: State) -> dict[str, Any]:
    bank = {"houses": state.houses, "hotels": state.hotels, "pot": state.pot}
    return scenario_setup.position(state, bank, lambda seat: _holdings(state, seat))


def _holdings(state: State, seat: int) -> dict[str, Any]:
    player, deeds = state.players[seat], state.deeds_of(seat)
    loan = {"loan": player.loan} if state.rules.bank_loans else {}
    return {
        "cash": player.cash,
        "at": player.at,
        "jailed": player.jailed,
        "tries": player.tries,
        "deeds": deeds,
        "mortgaged": [deed for deed in deeds if state.mortgaged[deed]],
        "buildings": {str(deed): state.buildings[deed] for deed in deeds if state.buildings[deed]},
        "jail_cards": [state.edition.deck_of(card) for card in player.jail_cards],
        "out": False,
        **loan,
    }


def _set_up(game: Game, seat: int, setup: ClassicSetup) -> Iterator[str]:
    """Give a player their setup, up to the first problem, which is yielded."""
    yield from scenario_setup.place_token(game.state, seat, setup, game.state.rules.jail_tries)
    yield from _give_deeds(game.state, seat, setup)
    yield from _put_up_buildings(game, seat, setup)
    for deck in setup.jail_cards:
        free = [c for c in game.decks[deck] if game.state.edition.cards[c].effect == "jail_free"]
        if not free:
            yield f"jail_cards: The {deck} deck has no jail-free card left to give."
        game.decks[deck].remove(free[0])
        keep_card(game.state, seat, free[0])
    if setup.cash is not None:
        game.state.players[seat].cash = setup.cash


def _give_deeds(state: State, seat: int, setup: ClassicSetup) -> Iterator[str]:
    for deed in setup.deeds or ():
        if deed not in state.edition.deeds:
            yield f"deeds: Square {deed} is not a street, railroad or utility."
        if (owner := state.owners[deed]) is not None:
            yield f"deeds: {state.players[owner].name} has square {deed} already."
        state.owners[deed] = seat
    for deed in setup.mortgaged:
        if deed not in (setup.deeds or ()):
            yield f"mortgaged: Square {deed} must be among this player's deeds too."
        state.mortgaged[deed] = True


def _put_up_buildings(game: Game, seat: int, setup: ClassicSetup) -> Iterator[str]:
    """A set may be built unevenly, as `even_build = false` could have left it."""
    state = game.state
    for square, count in setup.buildings.items():
        if square not in (setup.deeds or ()) or not state.edition.squares[square].color:
            yield f"buildings: Square {square} is not a street among this player's deeds."
        if count and not state.owns_set(seat, square):
            yield f"buildings: Square {square} needs its whole set among this player's deeds."
        if count and any(state.mortgaged[other] for other in state.edition.set_of[square]):
            yield f"buildings: Square {square} is in a set with a mortgage."
        if state.rules.hotel_after < count < HOTEL:
            yield "buildings: With hotel_after = 3 a street has 3 houses at most; a hotel is 5."
        set_buildings(game, square, count)


def _take_card(game: Game, deck: Deck, written: str) -> int:
    cards = game.state.edition.cards
    ids = dict.fromkeys(cards[card].id for card in game.state.edition.decks[deck])
    if not (card_id := spelt_as(written, ids)):
        raise BadInput(
            f"decks.{deck}: It has no card {quoted(written)}. {suggestion(written, ids)}"
        )
    for card in game.decks[deck]:
        if cards[card].id == card_id:
            game.decks[deck].remove(card)
            return card
    raise BadInput(f"decks.{deck}: No copy of {quoted(written)} is left in the deck.")
