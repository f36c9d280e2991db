"""Chance and Community Chest."""

from typing import assert_never

from passgo.engine.classic.deeds import keep_card
from passgo.engine.classic.events import CardDrawn
from passgo.engine.classic.game import Game
from passgo.engine.classic.movement import go_to_jail, move_by
from passgo.engine.classic.moves import TakeChance
from passgo.engine.classic.payments import charge, collect
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Draw, FineOrChance, Payment
from passgo.engine.classic.values import pieces


def draw(game: Game, step: Draw) -> None:
    state, deck = game.state, game.decks[step.deck]
    if not deck:
        return
    drawn = deck.pop(0)
    card = state.edition.cards[drawn]
    game.events.append(CardDrawn(state.turn, drawn))
    if card.effect != "jail_free":
        deck.append(drawn)
    _apply_effect(game, state.turn, drawn)


def take_chance(game: Game, seat: int, move: TakeChance) -> None:
    game.state.agenda[-1] = Draw("chance")


def _apply_effect(game: Game, seat: int, drawn: int) -> None:
    state, card = game.state, game.state.edition.cards[drawn]
    match card.effect:
        case "jail_free":
            keep_card(state, seat, drawn)
        case "collect":
            collect(game, seat, card.amount, "card")
        case "pay":
            charge(game, seat, None, card.amount, "card")
        case "advance" | "nearest" | "back" | "go_back_to":
            steps = state.edition.card_steps(card, state.players[seat].at)
            move_by(game, steps, by_nearest_card=card.effect == "nearest")
        case "go_to_jail":
            go_to_jail(game, "card")
        case "repairs":
            houses, hotels = pieces(state, state.deeds_of(seat))
            charge(game, seat, None, houses * card.house + hotels * card.hotel, "card")
        case "pay_each":
            state.agenda += [Payment(seat, other, card.amount, "card") for other in _rivals(state)]
        case "collect_each":
            state.agenda += [Payment(other, seat, card.amount, "card") for other in _rivals(state)]
        case "pay_or_chance":
            state.agenda.append(FineOrChance(state.new_id(), card.amount))
        case "miss_turn":
            state.players[seat].turns_to_miss += 1
        case "story":
            pass
        case _:
            assert_never(card.effect)


def _rivals(state: State) -> list[int]:
    """The other players in reverse turn order, since the agenda runs from its end."""
    count = len(state.players)
    seats = ((state.turn - step) % count for step in range(1, count))
    return [seat for seat in seats if not state.players[seat].out]
