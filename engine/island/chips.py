"""Chips changing hands: gathered, put back, redeemed and traded."""

from bisect import insort
from collections.abc import Iterable

from passgo.engine import offers
from passgo.engine.island import events, queries
from passgo.engine.island.edition import Task
from passgo.engine.island.game import IslandGame
from passgo.engine.island.moves import Offer
from passgo.engine.island.state import Chip, Goods, HiddenTask, IslandOffer, IslandState


def gather(game: IslandGame) -> None:
    """The player to move has landed on an island."""
    state = game.state
    seat, at = state.turn, state.mover.at
    discoverer = state.markers[at]
    mine, share = queries.haul(state, seat, at)
    if discoverer is None and queries.markers_left(state, seat) > 0:
        state.markers[at] = seat
        game.events.append(events.Discovered(seat, at))
    if discoverer is None or not share:
        _take(game, seat, at, mine)
        return
    _take(game, seat, at, 1)
    _take(game, discoverer, at, share)
    if mine > 1:  # the Forager's come last
        _take(game, seat, at, mine - 1)


def put_back(state: IslandState, seat: int, chips: Iterable[Chip]) -> None:
    for chip in chips:
        state.players[seat].chips.remove(chip)
        state.piles[chip.pile].append(chip.value)


def redeem(game: IslandGame, seat: int, number: int) -> None:
    state, player = game.state, game.state.players[seat]
    card = player.cards.pop(number - 1)
    assert not isinstance(card, HiddenTask)  # only views have those
    taken: list[Chip] = []
    if isinstance(card, Task):
        taken = queries.task_chips(state.edition, player.chips, card)
        put_back(state, seat, taken)
    else:
        player.bells -= card.bells
    player.redeemed.append(card)
    game.events.append(events.Redeemed(seat, card, tuple(taken)))


def offer(game: IslandGame, seat: int, move: Offer) -> None:
    give, take = (Goods(tuple(sorted(side.piles)), side.bells) for side in (move.give, move.take))
    made = IslandOffer(
        id=game.state.new_id(), maker=seat, partner=move.partner, give=give, take=take
    )
    offers.add(game.state, made)
    game.events.append(events.Offered(made))


def trade(game: IslandGame, deal: IslandOffer) -> None:
    maker, partner = game.state.players[deal.maker], game.state.players[deal.partner]
    # Both sides pick their chips before either receives any.
    given = queries.traded_chips(maker, deal.give.piles)
    taken = queries.traded_chips(partner, deal.take.piles)
    for giver, receiver, chips in ((maker, partner, given), (partner, maker, taken)):
        for chip in chips:
            giver.chips.remove(chip)
            insort(receiver.chips, chip)
    maker.bells += deal.take.bells - deal.give.bells
    partner.bells += deal.give.bells - deal.take.bells
    offers.conclude(game.state, deal)
    game.events.append(events.Traded(deal.maker, deal.partner, deal.give, deal.take))


def _take(game: IslandGame, seat: int, at: int, count: int) -> None:
    state = game.state
    chips = tuple(Chip(at, state.piles[at].pop(0)) for _ in range(count))
    for chip in chips:
        insort(state.players[seat].chips, chip)
    game.events.append(events.Gathered(seat, at, chips, visiting=seat == state.turn))
