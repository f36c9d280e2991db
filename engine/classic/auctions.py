"""Buying from the bank: at the printed price, or at auction."""

from passgo.engine.classic.buildings import next_piece, put_up, site_refusal
from passgo.engine.classic.deeds import hand_over
from passgo.engine.classic.events import AuctionOpened, BidMade, Bought, Declined, Passed, Unsold
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import Bid, Buy, Decline, Pass
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction, Lot
from passgo.engine.classic.values import shortfall


def buy_refusal(state: State, seat: int, move: Buy) -> str | None:
    return shortfall(state, seat, state.edition.squares[state.players[seat].at].price)


def buy(game: Game, seat: int, move: Buy) -> None:
    state = game.state
    square = state.players[seat].at
    state.agenda.pop()
    _sell_deed(game, Bought(seat, square, state.edition.squares[square].price))


def decline(game: Game, seat: int, move: Decline) -> None:
    square = game.state.players[seat].at
    game.state.agenda.pop()
    game.events.append(Declined(seat, square))
    if game.state.rules.auctions:
        _open(game, square, estate=None)


def open_lot(game: Game, lot: Lot) -> None:
    _open(game, lot.square, lot.estate)


def least_bid(state: State, square: int | None = None) -> int:
    """The lowest bid that the running auction would take; for a building, on this street."""
    printed = 0 if square is None else state.edition.building_cost[square]
    return max(_running(state).high_bid + 1, printed)


def bid_refusal(state: State, seat: int, move: Bid) -> str | None:
    piece = _running(state).piece
    if state.debt_of(seat):
        return f"{state.players[seat].name} has a debt open, and cannot bid."
    if move.square is None:
        if piece:
            return f"Name the street where the {piece} would go."
    elif not piece:
        return "A bid for a deed names no square."
    elif refusal := site_refusal(state, seat, move.square):
        return refusal
    elif next_piece(state, move.square) != piece:
        return f"A {piece} cannot go on {state.edition.squares[move.square].name}."
    if move.amount < (least := least_bid(state, move.square)):
        return f"The bid must be at least {state.edition.money(least)}."
    return shortfall(state, seat, move.amount)


def bid(game: Game, seat: int, move: Bid) -> None:
    auction = _running(game.state)
    auction.high_bid, auction.high_bidder = move.amount, seat
    if move.square is not None:
        auction.square = move.square
    game.events.append(BidMade(seat, move.amount))


def drop_out(game: Game, seat: int, move: Pass) -> None:
    _remove_bidder(_running(game.state), seat)
    game.events.append(Passed(seat))


def go_on_without(game: Game, auction: Auction, seat: int) -> None:
    """Put an auction back on the agenda, now that this player has left the game."""
    if auction.high_bidder != seat:
        _remove_bidder(auction, seat)
        game.state.agenda.append(auction)
    elif auction.piece:
        game.events.append(Unsold(auction.square, auction.piece))
    else:
        _open(game, auction.square, auction.estate)


def close(game: Game, auction: Auction) -> None:
    winner = auction.high_bidder
    if winner is None:
        game.events.append(Unsold(auction.square))
    elif auction.piece:
        put_up(game, winner, auction.square, auction.high_bid)
    else:
        _sell_deed(game, Bought(winner, auction.square, auction.high_bid, at_auction=True))


def _open(game: Game, square: int, estate: int | None) -> None:
    state = game.state
    needs_lap = state.rules.lap_before_buying
    bidders = tuple(s for s in state.seats_in() if state.players[s].salaried or not needs_lap)
    state.agenda.append(Auction(state.new_id(), square, bidders, estate=estate))
    game.events.append(AuctionOpened(square))


def _sell_deed(game: Game, sale: Bought) -> None:
    game.state.players[sale.seat].cash -= sale.price
    game.events.append(sale)
    hand_over(game, sale.square, sale.seat)


def _remove_bidder(auction: Auction, seat: int) -> None:
    auction.bidders = tuple(bidder for bidder in auction.bidders if bidder != seat)


def _running(state: State) -> Auction:
    auction = state.auction
    assert auction, "only asked while the decision is a bid"
    return auction
