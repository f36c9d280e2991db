"""How turns end, and the game: finishing, settling, resigning and the winners."""

from typing import Literal

from passgo.engine import offers, turns
from passgo.engine.events import EndedBy, Moved, TurnBegan
from passgo.engine.island import chips, events, queries, shop
from passgo.engine.island.edition import GO, MOST_DECORATIONS
from passgo.engine.island.game import IslandGame


def begin_turn(game: IslandGame) -> None:
    game.events.append(TurnBegan(game.state.turn, game.state.round))
    game.state.ask("roll")


def end_turn(game: IslandGame) -> None:
    state, player = game.state, game.state.mover
    if state.decision == "shop":
        shop.close(game)
    home = state.passed_go or len(player.decorations) == MOST_DECORATIONS
    if state.last_lap and home and not player.out:
        _finish(game)
    state.passed_go, state.bought, state.debt = False, False, 0
    if all(other.out or other.finished for other in state.players):
        _settle(game, "last_lap")
    elif limit := turns.pass_turn(state, lambda seat: state.players[seat].finished):
        _settle(game, limit)
    else:
        begin_turn(game)


def done(game: IslandGame, seat: int) -> None:
    game.events.append(events.Settled(seat))
    _stop_waiting_for(game, seat)


def resign(game: IslandGame, seat: int) -> None:
    state, player = game.state, game.state.players[seat]
    held = tuple(player.chips)
    chips.put_back(state, seat, held)
    state.markers = [None if marker == seat else marker for marker in state.markers]
    player.out, player.cards = True, []
    game.events.append(events.Resigned(seat, held))
    offers.lapse_for(game, seat)
    if len(state.seats_in()) == 1:
        _end_game(game, "last_player")
    elif state.decision == "settle":
        _stop_waiting_for(game, seat)
    elif seat == state.turn:
        end_turn(game)


def _finish(game: IslandGame) -> None:
    state, player = game.state, game.state.mover
    if player.at != GO:
        game.events.append(Moved(state.turn, GO, -player.at))
    player.at, player.finished = GO, True
    game.events.append(events.Finished(state.turn))


def _settle(game: IslandGame, why: Literal["last_lap", "rounds", "minutes"]) -> None:
    state = game.state
    state.ending = why
    if seats := [seat for seat in state.seats_in() if state.players[seat].cards]:
        game.events.append(events.SettlingBegan(tuple(seats)))
        state.ask("settle", *seats)
    else:
        _end_game(game, why)


def _stop_waiting_for(game: IslandGame, seat: int) -> None:
    state = game.state
    state.owing = tuple(other for other in state.owing if other != seat)
    if not state.owing:
        _end_game(game, state.ending)


def _end_game(game: IslandGame, why: EndedBy) -> None:
    players = game.state.players
    game.state.debt = 0
    ties = [(player.bells, queries.total(player.chips)) for player in players]
    turns.declare_winners(game, why, [queries.miles(player) for player in players], ties)
