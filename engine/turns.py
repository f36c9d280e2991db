"""Who starts, whose turn is next, and how a game ends."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from passgo.engine.events import EndedBy, GameEnded, RolledToStart
from passgo.engine.game import Game
from passgo.engine.rng import NUMBER_DIE
from passgo.engine.state import State


def choose_starter(game: Game[Any], dice: int) -> None:
    """The highest roll of so many dice starts, and those tied roll again."""
    state: State = game.state
    rivals = state.seats_in() if state.rules.first_player == "roll" else [0]
    while len(rivals) > 1:
        totals = {}
        for seat in rivals:
            faces = tuple(game.rng.throw(NUMBER_DIE) for _ in range(dice))
            game.events.append(RolledToStart(seat, faces))
            totals[seat] = sum(faces)
        rivals = [seat for seat in rivals if totals[seat] == max(totals.values())]
    state.turn = state.starter = rivals[0]


def pass_turn(
    state: State, skips: Callable[[int], bool] = lambda seat: False
) -> Literal["rounds", "minutes"] | None:
    """Give the turn to the next player who takes one, or else name the limit that has run out."""
    if state.time_up:
        return "minutes"
    players = state.players
    seat, round_ = state.turn, state.round
    while True:
        seat = (seat + 1) % len(players)
        if seat == state.starter:
            if round_ == state.final_round:
                return "rounds"
            round_ += 1
        if not (players[seat].out or skips(seat)) or seat == state.turn:
            state.turn, state.round = seat, round_
            return None


def declare_winners(
    game: Game[Any], why: EndedBy, scores: Sequence[int], ties: Sequence[tuple[int, ...]] = ()
) -> None:
    """End the game: the best score wins, then the best in `ties`, and equals share the win."""
    state: State = game.state
    ranks = {seat: (scores[seat], ties[seat] if ties else ()) for seat in state.seats_in()}
    best = max(ranks.values())
    state.winners = tuple(seat for seat, rank in ranks.items() if rank == best)
    state.decision, state.owing, state.offers = "", (), []
    game.events.append(GameEnded(state.winners, tuple(scores), why))


def not_now(view: State, task: str) -> str:
    """The refusal for a move out of turn, naming who must do `task` first."""
    names = " and ".join(view.players[seat].name for seat in view.owing)
    return f"Not now: the game waits for {names} to {task}."


def cannot_move_reason(view: State, seat: int) -> str | None:
    """Why this seat can make no move at all."""
    if view.winners:
        return "The game is over."
    if not 0 <= seat < len(view.players):
        return "There is no such player."
    if view.players[seat].out:
        return f"{view.players[seat].name} is out of the game."
    return None
