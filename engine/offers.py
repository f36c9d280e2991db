"""Opening, answering and closing trade offers, for every ruleset."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from passgo.engine.events import OfferClosed
from passgo.engine.game import Game
from passgo.engine.moves import Accept, Move, Reject, Withdraw
from passgo.engine.state import OpenOffer, Rejection, State
from passgo.engine.turns import cannot_move_reason


def partner_refusal(view: State, seat: int, partner: int) -> str | None:
    return "A trade takes two players." if partner == seat else cannot_move_reason(view, partner)


def answer_refusal(view: State, seat: int, move: Accept | Reject | Withdraw) -> str | None:
    """Why there is no offer for this move to answer."""
    if refusal := partner_refusal(view, seat, move.partner):
        return refusal
    maker, partner = (seat, move.partner) if isinstance(move, Withdraw) else (move.partner, seat)
    offer = view.offer_between(maker, partner)
    if offer is None or offer.maker != maker:
        return f"{view.players[maker].name} has no open offer to {view.players[partner].name}."
    return None


def answers(view: State, seat: int) -> Iterator[Move]:
    """The moves by which this seat could close an open offer."""
    for offer in view.offers:
        if offer.partner == seat:
            yield from (Accept(offer.maker), Reject(offer.maker))
        elif offer.maker == seat:
            yield Withdraw(offer.partner)


def add(state: State, offer: OpenOffer) -> None:
    """Open the offer, in place of any other between its two players."""
    replaced = state.offer_between(offer.maker, offer.partner)
    state.offers = [*(other for other in state.offers if other is not replaced), offer]


def conclude(state: State, offer: OpenOffer) -> None:
    """Close an offer that has been accepted."""
    _remove(state, offer)
    pair = {offer.maker, offer.partner}
    state.rejections = tuple(r for r in state.rejections if {r.maker, r.partner} != pair)


def close(
    game: Game[Any], offer: OpenOffer, how: Literal["rejected", "withdrawn", "lapsed"]
) -> None:
    _remove(game.state, offer)
    game.events.append(OfferClosed(offer.id, offer.maker, offer.partner, how))


def turn_down(game: Game[Any], seat: int, move: Reject | Withdraw) -> None:
    offer = game.state.offer_between(seat, move.partner)
    close(game, offer, "rejected" if isinstance(move, Reject) else "withdrawn")
    if isinstance(move, Reject):
        _note_rejection(game.state, move.partner, seat)


def lapse(game: Game[Any], affected: Callable[[Any], bool]) -> None:
    for offer in game.state.offers:
        if affected(offer):
            close(game, offer, "lapsed")


def lapse_for(game: Game[Any], seat: int) -> None:
    """Close the offers from or to a player who has left."""
    lapse(game, lambda offer: seat in (offer.maker, offer.partner))


def _remove(state: State, offer: OpenOffer) -> None:
    state.offers = [other for other in state.offers if other.id != offer.id]


def _note_rejection(state: State, maker: int, partner: int) -> None:
    by_pair = {(each.maker, each.partner): each for each in state.rejections}
    earlier = by_pair.get((maker, partner))
    times = earlier.times + 1 if earlier else 1
    by_pair[maker, partner] = Rejection(maker, partner, state.round, times)
    state.rejections = tuple(by_pair.values())
