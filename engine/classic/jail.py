"""Getting out of jail."""

from passgo.engine.classic.deeds import hand_over_card
from passgo.engine.classic.game import Game
from passgo.engine.classic.movement import move_by
from passgo.engine.classic.moves import UseCard
from passgo.engine.classic.payments import charge
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Release
from passgo.engine.classic.values import shortfall
from passgo.engine.events import Freed, FreedBy, StayedInJail
from passgo.engine.moves import Bail


def bail_refusal(state: State, seat: int, move: Bail) -> str | None:
    return _not_jailed_refusal(state, seat) or shortfall(state, seat, state.edition.bail)


def bail(game: Game, seat: int, move: Bail) -> None:
    charge(game, seat, None, game.state.edition.bail, "bail")
    _free(game, "bail")


def card_refusal(state: State, seat: int, move: UseCard) -> str | None:
    player = state.players[seat]
    no_card = None if player.jail_cards else f"{player.name} has no jail-free card."
    return _not_jailed_refusal(state, seat) or no_card


def use_card(game: Game, seat: int, move: UseCard) -> None:
    hand_over_card(game, game.state.players[seat].jail_cards[0], seat, None)
    _free(game, "card")


def try_for_doubles(game: Game) -> None:
    """Resolve a roll made in jail."""
    state = game.state
    player = state.players[state.turn]
    state.must_roll = False
    if state.dice[0] == state.dice[1]:
        _free(game, "roll")
        move_by(game, sum(state.dice))
        return
    player.tries += 1
    if player.tries < state.rules.jail_tries:
        game.events.append(StayedInJail(state.turn, player.tries))
    else:
        state.agenda.append(Release())
        charge(game, state.turn, None, state.edition.bail, "bail")


def release(game: Game, step: Release) -> None:
    _free(game, "bail")
    move_by(game, sum(game.state.dice))


def _free(game: Game, how: FreedBy) -> None:
    player = game.state.players[game.state.turn]
    player.jailed, player.tries = False, 0
    game.events.append(Freed(game.state.turn, how))


def _not_jailed_refusal(state: State, seat: int) -> str | None:
    player = state.players[seat]
    return None if player.jailed else f"{player.name} is not in jail."
