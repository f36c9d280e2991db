"""The Speed Die: a third die, whose pictures are the Bus and Mr. Monopoly."""

from passgo.engine.classic import rent
from passgo.engine.classic.edition import Edition
from passgo.engine.classic.game import Game
from passgo.engine.classic.movement import move_by
from passgo.engine.classic.moves import Advance, Ride
from passgo.engine.classic.state import SpeedFace, State
from passgo.engine.classic.steps import Bus, MrMonopoly

FACES: tuple[SpeedFace, ...] = (1, 2, 3, "bus", "monopoly", "monopoly")
_EXTRA_CASH = 1000


def extra_cash(edition: Edition) -> int:
    """A board with no starting cash of its own starts with the usual sums, this one included."""
    return edition.scaled(_EXTRA_CASH) if "starting_cash" in edition.rules else _EXTRA_CASH


def is_rolled(state: State, seat: int) -> bool:
    player = state.players[seat]
    return state.rules.speed_die and player.salaried and not player.jailed


def move_by_all_three(game: Game) -> None:
    state = game.state
    if state.speed_face == "bus":
        state.agenda.append(Bus(state.new_id()))
        return
    if state.speed_face == "monopoly":
        state.agenda.append(MrMonopoly())
    move_by(game, rent.pips(state))


def rides(state: State) -> list[int]:
    """How far the Bus may go."""
    return sorted({*state.dice, sum(state.dice)})


def ride_refusal(state: State, seat: int, move: Ride) -> str | None:
    if move.steps not in rides(state):
        return f"The Bus goes {' or '.join(map(str, rides(state)))} squares."
    return None


def ride(game: Game, seat: int, move: Ride) -> None:
    game.state.agenda.pop()
    move_by(game, move.steps)


def advance_refusal(state: State, seat: int, move: Advance) -> str | None:
    return None if 0 <= move.square < len(state.owners) else f"There is no square {move.square}."


def advance(game: Game, seat: int, move: Advance) -> None:
    state = game.state
    state.agenda.pop()
    move_by(game, state.edition.steps(state.players[seat].at, move.square))


def mr_monopoly(game: Game, step: MrMonopoly) -> None:
    state = game.state
    seat, player = state.turn, state.players[state.turn]
    ahead = [deed for deed in state.edition.deeds if deed != player.at]
    stops = [deed for deed in ahead if state.owners[deed] is None] or [
        deed
        for deed in ahead
        if rent.is_due(state, seat, deed) and not rent.immunity(state, seat, deed)
    ]
    if stops and not player.jailed:
        move_by(game, min(state.edition.steps(player.at, stop) for stop in stops))
