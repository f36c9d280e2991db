"""Transfers of deeds, buildings and jail-free cards. Offers that they affect lapse here."""

from collections.abc import Collection

from passgo.engine import offers
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.events import CardReturned
from passgo.engine.classic.game import Game
from passgo.engine.classic.state import OpenOffer, State


def deed_refusal(state: State, seat: int, square: int) -> str | None:
    """Why this square is not one of this player's deeds."""
    if not 0 <= square < len(state.owners):
        return f"There is no square {square}."
    if state.owners[square] != seat:
        return f"{state.players[seat].name} does not own {state.edition.squares[square].name}."
    return None


def hand_over(game: Game, square: int, receiver: int | None) -> None:
    """Give a deed to a player, mortgaged or not, or back to the bank, free of mortgage."""
    state = game.state
    _forget_prepaid(state, square)
    state.owners[square] = receiver
    if receiver is None:
        state.mortgaged[square] = False
    elif state.mortgaged[square]:
        state.players[receiver].prepaid += (square,)
    if state.immunities:
        state.immunities = tuple(grant for grant in state.immunities if grant.square != square)
    _changed(game, (square,))


def set_mortgaged(game: Game, square: int, mortgaged: bool) -> None:
    _forget_prepaid(game.state, square)
    game.state.mortgaged[square] = mortgaged
    _changed(game, (square,))


def set_buildings(game: Game, square: int, buildings: int) -> None:
    """Put so many buildings on a street, from and to the bank's stock."""
    state = game.state
    before, state.buildings[square] = state.buildings[square], buildings
    if state.rules.building_limit:
        state.houses += before % HOTEL - buildings % HOTEL
        state.hotels += before // HOTEL - buildings // HOTEL
    _changed(game, state.edition.set_of[square] if buildings > before else ())


def hand_over_card(game: Game, card: int, holder: int, receiver: int | None) -> None:
    """Give a jail-free card to a player, or put it under its deck."""
    state = game.state
    giver = state.players[holder]
    giver.jail_cards = tuple(held for held in giver.jail_cards if held != card)
    if receiver is None:
        game.decks[state.edition.deck_of(card)].append(card)
        game.events.append(CardReturned(card))
    else:
        keep_card(state, receiver, card)
    offers.lapse(game, lambda offer: card in offer.cards)


def keep_card(state: State, seat: int, card: int) -> None:
    player = state.players[seat]
    player.jail_cards = tuple(sorted((*player.jail_cards, card)))


def _forget_prepaid(state: State, square: int) -> None:
    if (owner := state.owners[square]) is not None:
        player = state.players[owner]
        if square in player.prepaid:
            player.prepaid = tuple(deed for deed in player.prepaid if deed != square)


def _changed(game: Game, squares: Collection[int]) -> None:
    game.state.revision += 1
    if game.state.offers:
        offers.lapse(game, lambda offer: not _named_in(offer).isdisjoint(squares))


def _named_in(offer: OpenOffer) -> set[int]:
    granted = (grant.square for grant in offer.give.immunity + offer.take.immunity)
    return {*offer.give.deeds, *offer.take.deeds, *granted}
