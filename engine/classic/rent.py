"""Calculating and charging rent."""

from msgspec.structs import replace

from passgo.engine.classic.events import RentWaived, ThrewForRent
from passgo.engine.classic.game import Game
from passgo.engine.classic.payments import charge
from passgo.engine.classic.state import Immunity, State
from passgo.engine.rng import NUMBER_DIE

NEAREST_UTILITY_TIMES = 10
AVERAGE_ROLL = 7  # of two dice, for estimates


def rent(state: State, square: int, pips: int = 1) -> int:
    """A deed's rent as it stands. A utility's is for a roll of `pips`, or else its multiplier."""
    owner = state.owners[square]
    if owner is None or state.mortgaged[square]:
        return 0
    deed = state.edition.squares[square]
    if deed.color:
        if buildings := state.buildings[square]:
            return deed.rent[buildings]
        return deed.rent[0] * 2 if state.owns_set(owner, square) else deed.rent[0]
    owned = [state.owners[other] for other in state.edition.set_of[square]].count(owner)
    return deed.rent[owned - 1] * pips if deed.kind == "utility" else deed.rent[owned - 1]


def is_due(state: State, seat: int, square: int) -> bool:
    """Whether this player owes rent on landing here, immunity aside."""
    owner = state.owners[square]
    if owner is None or owner == seat or state.mortgaged[square]:
        return False
    return state.rules.rent_in_jail or not state.players[owner].jailed


def immunity(state: State, seat: int, square: int) -> Immunity | None:
    return next((i for i in state.immunities if (i.seat, i.square) == (seat, square)), None)


def pips(state: State) -> int:
    """The last roll's total. A picture on the Speed Die counts nothing."""
    speed = state.speed_face
    return state.dice[0] + state.dice[1] + (speed if isinstance(speed, int) else 0)


def charge_rent(game: Game, seat: int, square: int, by_nearest_card: bool) -> None:
    state = game.state
    if not is_due(state, seat, square):
        return
    if state.immunities and (grant := immunity(state, seat, square)):
        _use_up(game, grant)
        return
    if state.edition.squares[square].kind != "utility":
        amount = rent(state, square) * 2 if by_nearest_card else rent(state, square)
    elif by_nearest_card:
        dice = (game.rng.throw(NUMBER_DIE), game.rng.throw(NUMBER_DIE))
        game.events.append(ThrewForRent(seat, dice))
        amount = NEAREST_UTILITY_TIMES * sum(dice)
    else:
        amount = rent(state, square, pips(state))
    charge(game, seat, state.owners[square], amount, "rent", square)


def _use_up(game: Game, grant: Immunity) -> None:
    left = replace(grant, landings=grant.landings - 1)
    others = tuple(other for other in game.state.immunities if other is not grant)
    game.state.immunities = (*others, left) if left.landings else others
    game.events.append(RentWaived(grant.seat, grant.square, left.landings))
