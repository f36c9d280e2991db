"""Building and selling houses and hotels."""

from passgo.engine.classic.deeds import deed_refusal, set_buildings
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.events import AuctionOpened, BidMade, Built, Sold
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import Build, Sell
from passgo.engine.classic.payments import spending_refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction, Piece
from passgo.engine.classic.values import pieces, resale_value, shortfall


def next_piece(state: State, square: int) -> Piece:
    return "hotel" if state.buildings[square] >= state.rules.hotel_after else "house"


def stock(state: State, piece: Piece) -> int:
    return state.hotels if piece == "hotel" else state.houses


def site_refusal(state: State, seat: int, square: int) -> str | None:
    """Why this player could not build here, even with no auction or debt in the way."""
    if refusal := deed_refusal(state, seat, square):
        return refusal
    edition, buildings = state.edition, state.buildings
    street, streets = edition.squares[square], edition.set_of[square]
    if not street.color:
        return f"{street.name} is not a street, so nothing can be built there."
    if not state.owns_set(seat, square):
        return f"Building needs the whole {state.edition.name_of(street.color)} set."
    if buildings[square] == HOTEL:
        return f"{street.name} has a hotel already."
    for other in streets:
        if state.mortgaged[other]:
            return f"Lift the mortgage on {edition.squares[other].name} first."
        if state.rules.even_build and buildings[other] < buildings[square]:
            return f"Build evenly: {edition.squares[other].name} comes first."
    piece = next_piece(state, square)
    if state.rules.building_limit and not stock(state, piece):
        return f"The bank has no {piece}s left."
    return shortfall(state, seat, edition.building_cost[square])


def sites(state: State, seat: int, piece: Piece) -> list[int]:
    """Where this player could put this piece."""
    return [
        square
        for square in state.deeds_of(seat)
        if next_piece(state, square) == piece and not site_refusal(state, seat, square)
    ]


def contenders(state: State, piece: Piece) -> tuple[int, ...]:
    """Who would bid for the next such piece: nobody, unless there are too few to go round."""
    left = stock(state, piece)
    if left >= len(state.players) or not (state.rules.auctions and state.rules.building_limit):
        return ()
    seats = tuple(seat for seat in state.seats_in() if sites(state, seat, piece))
    return seats if left < len(seats) else ()


def build_refusal(state: State, seat: int, move: Build) -> str | None:
    return spending_refusal(state, "build") or site_refusal(state, seat, move.square)


def build(game: Game, seat: int, move: Build) -> None:
    state, square = game.state, move.square
    piece, cost = next_piece(state, square), state.edition.building_cost[square]
    if bidders := contenders(state, piece):
        state.agenda.append(Auction(state.new_id(), square, bidders, piece, cost, seat))
        game.events += [AuctionOpened(square, piece), BidMade(seat, cost)]
    else:
        put_up(game, seat, square, cost)


def put_up(game: Game, seat: int, square: int, cost: int) -> None:
    state = game.state
    buildings = HOTEL if next_piece(state, square) == "hotel" else state.buildings[square] + 1
    state.players[seat].cash -= cost
    game.events.append(Built(seat, square, buildings, cost))
    set_buildings(game, square, buildings)


def sell_refusal(state: State, seat: int, move: Sell) -> str | None:
    if auction := state.auction:
        if auction.piece:
            return "Nobody may sell while a building is at auction."
        if auction.high_bidder == seat:
            return "The high bidder may not sell."
    if refusal := deed_refusal(state, seat, move.square):
        return refusal
    squares, buildings = state.edition.squares, state.buildings
    if not buildings[move.square]:
        return f"There is nothing to sell on {squares[move.square].name}."
    tallest = max(state.edition.set_of[move.square], key=buildings.__getitem__)
    if state.rules.even_build and buildings[tallest] > buildings[move.square]:
        return f"Sell evenly: {squares[tallest].name} comes first."
    return None


def sell(game: Game, seat: int, move: Sell) -> None:
    state, square = game.state, move.square
    streets, houses = state.edition.set_of[square], state.rules.hotel_after
    is_hotel = state.buildings[square] == HOTEL
    comes_down = is_hotel and state.rules.building_limit and state.houses < houses
    if comes_down:
        before = sum(resale_value(state, street) for street in streets)
        _spread_houses(game, streets)
        proceeds = before - sum(resale_value(state, street) for street in streets)
    else:
        set_buildings(game, square, houses if is_hotel else state.buildings[square] - 1)
        proceeds = state.edition.building_cost[square] // 2
    state.players[seat].cash += proceeds
    game.events.append(Sold(seat, square, "hotel" if is_hotel else "house", proceeds, comes_down))


def _spread_houses(game: Game, streets: tuple[int, ...]) -> None:
    """Replace a set's hotels with its own houses and the bank's, the odd ones from the top."""
    own, _ = pieces(game.state, streets)
    each, odd = divmod(own + game.state.houses, len(streets))
    for rank, street in enumerate(reversed(streets)):
        set_buildings(game, street, each + (rank < odd))
