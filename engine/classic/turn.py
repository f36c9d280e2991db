"""A turn, from its roll to its end, and the end of the game."""

from msgspec.structs import replace

from passgo.engine.classic import jail, speed_die
from passgo.engine.classic.events import Rolled, TurnMissed
from passgo.engine.classic.game import Game
from passgo.engine.classic.movement import go_to_jail, move_by
from passgo.engine.classic.payments import collect
from passgo.engine.classic.steps import Payment, Triple, TurnOver
from passgo.engine.classic.values import worth
from passgo.engine.events import EndedBy, TurnBegan
from passgo.engine.moves import End, Roll
from passgo.engine.rng import NUMBER_DIE
from passgo.engine.turns import declare_winners, pass_turn

DOUBLES_TO_JAIL = 3


def begin_turn(game: Game) -> None:
    state = game.state
    state.must_roll, state.doubles, state.turn_id = True, 0, state.new_id()
    if state.loans:
        state.loans = tuple(
            replace(loan, turns=loan.turns - 1) if loan.debtor == state.turn else loan
            for loan in state.loans
        )
    game.events.append(TurnBegan(state.turn, state.round))


def roll(game: Game, seat: int, move: Roll) -> None:
    state, throw = game.state, game.rng.throw
    player = state.players[seat]
    first, second = state.dice = (throw(NUMBER_DIE), throw(NUMBER_DIE))
    speeding = state.rules.speed_die and speed_die.is_rolled(state, seat)
    speed = state.speed_face = throw(speed_die.FACES) if speeding else None
    player.prepaid, state.turn_id = (), state.new_id()
    game.events.append(Rolled(seat, state.dice, speed))
    if first + second == 2:
        collect(game, seat, state.rules.snake_eyes, "snake_eyes")
    if player.jailed:
        jail.try_for_doubles(game)
        return
    if first != second:
        state.must_roll = False
    elif first == speed:
        state.must_roll = False
        state.agenda.append(Triple(state.new_id()))
        return
    else:
        state.doubles += 1
        if state.doubles == DOUBLES_TO_JAIL:
            go_to_jail(game, "doubles")
            return
    if speeding:
        speed_die.move_by_all_three(game)
    else:
        move_by(game, first + second)


def end(game: Game, seat: int, move: End) -> None:
    state = game.state
    state.players[seat].prepaid = ()
    if not state.loans:
        next_turn(game)
        return
    due = [loan for loan in state.loans if loan.debtor == seat and not loan.turns]
    state.loans = tuple(loan for loan in state.loans if loan not in due)
    state.agenda.append(TurnOver())
    state.agenda += [Payment(seat, loan.creditor, loan.amount, "promise") for loan in reversed(due)]


def next_turn(game: Game) -> None:
    state = game.state
    while not (limit := pass_turn(state)):
        player = state.players[state.turn]
        if not player.turns_to_miss:
            begin_turn(game)
            return
        player.turns_to_miss -= 1
        game.events.append(TurnMissed(state.turn))
    finish(game, limit)


def finish(game: Game, why: EndedBy) -> None:
    """End the game at once: whatever is still owed, queued or offered is never settled."""
    state = game.state
    state.agenda.clear()
    declare_winners(game, why, [worth(state, seat) for seat in range(len(state.players))])
