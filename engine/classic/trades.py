"""Offers between players, and the swap when one is accepted."""

from passgo.engine import offers
from passgo.engine.classic.deeds import deed_refusal, hand_over, hand_over_card
from passgo.engine.classic.events import Offered, Traded
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import FreeLandings, Goods, Offer, Promise
from passgo.engine.classic.payments import charge
from passgo.engine.classic.rent import immunity
from passgo.engine.classic.state import Immunity, Loan, OpenOffer, State
from passgo.engine.classic.values import interest, mortgage_value, raisable
from passgo.engine.moves import Accept

MOST_LANDINGS = MOST_TURNS = 99
MOST_PROMISED = 10**9


def offer_refusal(state: State, seat: int, move: Offer) -> str | None:
    if refusal := offers.partner_refusal(state, seat, move.partner):
        return refusal
    if move.give == Goods(cash=move.give.cash) and move.take == Goods(cash=move.take.cash):
        return "A trade must move at least one deed or card."
    return _goods_refusal(state, seat, move.give, move.take) or _goods_refusal(
        state, move.partner, move.take, move.give
    )


def make_offer(game: Game, seat: int, move: Offer) -> None:
    state = game.state
    cards = (
        state.players[seat].jail_cards[: move.give.cards]
        + state.players[move.partner].jail_cards[: move.take.cards]
    )
    offer = OpenOffer(
        id=state.new_id(),
        maker=seat,
        partner=move.partner,
        give=move.give,
        take=move.take,
        cards=cards,
    )
    offers.add(state, offer)
    game.events.append(Offered(offer))


def accept_refusal(state: State, seat: int, move: Accept) -> str | None:
    if refusal := offers.answer_refusal(state, seat, move):
        return refusal
    if state.auction:
        return "No trade can be accepted during an auction."
    offer = _open_offer(state, seat, move)
    return swap_refusal(state, offer.maker, Offer(seat, offer.give, offer.take))


def swap_refusal(state: State, maker: int, offer: Offer) -> str | None:
    """Why this trade could not go through now, even with both sides willing."""
    return (
        offer_refusal(state, maker, offer)
        or _solvency_refusal(state, maker, offer.give, offer.take)
        or _solvency_refusal(state, offer.partner, offer.take, offer.give)
    )


def accept(game: Game, seat: int, move: Accept) -> None:
    state = game.state
    offer = _open_offer(state, seat, move)
    offers.conclude(state, offer)
    game.events.append(Traded(offer.maker, seat, offer.give, offer.take))
    sides = ((offer.maker, seat, offer.give), (seat, offer.maker, offer.take))
    for card in offer.cards:
        giver, receiver, _ = sides[card in state.players[seat].jail_cards]
        hand_over_card(game, card, giver, receiver)
    for giver, receiver, goods in sides:
        state.players[giver].cash -= goods.cash
        state.players[receiver].cash += goods.cash
        for deed in goods.deeds:
            hand_over(game, deed, receiver)
    # Grants come after the deeds have moved, or the move would end them.
    for giver, receiver, goods in sides:
        charge(game, receiver, None, interest(state, goods.deeds), "interest")
        for grant in goods.immunity:
            _grant(state, receiver, grant)
        if promise := goods.promise:
            state.loans += (Loan(giver, receiver, promise.amount, promise.turns),)


def _open_offer(state: State, seat: int, move: Accept) -> OpenOffer:
    offer = state.offer_between(seat, move.partner)
    assert offer, "only asked once the offer is known to be open"
    return offer


def _grant(state: State, seat: int, grant: FreeLandings) -> None:
    held = immunity(state, seat, grant.square)
    landings = grant.landings + (held.landings if held else 0)
    others = (other for other in state.immunities if other is not held)
    state.immunities = (*others, Immunity(seat, grant.square, landings))


def _goods_refusal(state: State, seat: int, given: Goods, received: Goods) -> str | None:
    """Why this player cannot give these goods."""
    player, money = state.players[seat], state.edition.money
    if given.cash < 0 or given.cards < 0:
        return "A trade cannot hold a negative amount."
    if given.cash > player.cash:
        return f"{player.name} has {money(player.cash)}, not {money(given.cash)}."
    if given.cards > len(player.jail_cards):
        few = "too few jail-free cards" if player.jail_cards else "no jail-free card"
        return f"{player.name} has {few}."
    if len(set(given.deeds)) < len(given.deeds):
        return "A trade names each deed once."
    for deed in given.deeds:
        if refusal := deed_refusal(state, seat, deed):
            return refusal
        if state.set_is_built_on(deed):
            return f"{state.edition.squares[deed].name}'s set has buildings; sell them first."
    return _immunity_refusal(state, seat, given, received) or _promise_refusal(state, given.promise)


def _immunity_refusal(state: State, seat: int, given: Goods, received: Goods) -> str | None:
    if not given.immunity:
        return None
    if not state.rules.immunity:
        return "Rent-free landings need the house rule immunity."
    if len({grant.square for grant in given.immunity}) < len(given.immunity):
        return "A trade grants rent-free landings on each deed once."
    kept = {*state.deeds_of(seat), *received.deeds}.difference(given.deeds)
    for grant in given.immunity:
        if not 1 <= grant.landings <= MOST_LANDINGS:
            return f"A grant is of 1 to {MOST_LANDINGS} landings."
        if grant.square not in kept:
            name = state.players[seat].name
            return f"{name} can grant landings only on deeds that they would own after the trade."
    return None


def _promise_refusal(state: State, promise: Promise | None) -> str | None:
    if promise is None:
        return None
    if not state.rules.player_loans:
        return "A promise to repay needs the house rule player_loans."
    if not (1 <= promise.amount <= MOST_PROMISED and 1 <= promise.turns <= MOST_TURNS):
        return f"A promise is of 1 to {MOST_PROMISED:,}, after 1 to {MOST_TURNS} turns."
    return None


def _solvency_refusal(state: State, seat: int, given: Goods, received: Goods) -> str | None:
    """Why this player could not meet what the swap leaves them owing."""
    player, money = state.players[seat], state.edition.money
    due = interest(state, received.deeds)
    gain = received.cash - given.cash - due
    if player.cash + gain < 0:
        return f"{player.name} could not then pay {money(due)} of mortgage interest."
    if owed := sum(debt.amount for debt in state.debts if debt.debtor == seat):
        gain += _unused_mortgages(state, received) - _unused_mortgages(state, given)
        if raisable(state, seat) + gain < owed:
            return f"{player.name} could not then raise the debt of {money(owed)}."
    return None


def _unused_mortgages(state: State, goods: Goods) -> int:
    return sum(mortgage_value(state, deed) for deed in goods.deeds if not state.mortgaged[deed])
