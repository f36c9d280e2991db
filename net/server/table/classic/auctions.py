"""Proxy bidding in classic auctions: private limits, and automatic passes."""

from collections.abc import Collection

from passgo.engine.classic.auctions import bid_refusal, least_bid
from passgo.engine.classic.moves import Bid, Pass
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction
from passgo.engine.classic.values import credit, raisable, resale_value
from passgo.engine.errors import Refused
from passgo.engine.moves import Move
from passgo.net.protocol.messages import BidUpTo, PassEstate
from passgo.net.server.table.auctions import TOO_LATE, Auctioneer


class ClassicAuctioneer(Auctioneer[State]):
    def __init__(self) -> None:
        self._auction = 0  # the one that the limits are for
        self._limits: dict[int, Bid] = {}  # each seat's highest bid, in the order given
        self._leaving: set[tuple[int, int]] = set()  # (seat, auction)
        self._declined: set[tuple[int, int]] = set()  # (seat, estate)

    def bid_up_to(self, state: State, order: BidUpTo) -> None:
        auction, seat = _running(state, order.subject), order.seat
        if seat not in auction.bidders:
            raise Refused(f"{state.players[seat].name} is not in this auction.")
        leads = seat == auction.high_bidder
        square = auction.square if leads and auction.piece and not order.square else order.square
        highest = Bid(order.limit, square)
        if order.limit and (refusal := bid_refusal(state, seat, highest)):
            raise Refused(refusal)
        self._auction, self._limits = auction.id, self._live(state)
        self._limits.pop(seat, None)
        if order.limit:
            self._limits[seat] = highest

    def pass_estate(self, state: State, order: PassEstate) -> None:
        auction = _running(state, order.subject)
        self._limits.pop(order.seat, None)
        self._leaving.add((order.seat, auction.id))
        if auction.estate is not None:
            self._declined.add((order.seat, auction.estate))

    def forget(self, seat: int) -> None:
        self._limits.pop(seat, None)
        self._leaving = {each for each in self._leaving if each[0] != seat}
        self._declined = {each for each in self._declined if each[0] != seat}

    def is_running(self, state: State) -> bool:
        return state.auction is not None

    def high_bid(self, state: State) -> tuple[int, int] | None:
        return (state.auction.id, state.auction.high_bid) if state.auction else None

    def bidding_by_hand(self, state: State) -> set[int]:
        return set(state.auction.bidders if state.auction else ()) - self._live(state).keys()

    def drop_out(self) -> Move:
        return Pass()

    def is_bidding(self, move: Move) -> bool:
        return isinstance(move, Bid | Pass)

    def limits(self, state: State, seats: Collection[int]) -> tuple[tuple[int, int], ...]:
        return tuple((seat, bid.amount) for seat, bid in self._live(state).items() if seat in seats)

    def next_move(self, state: State, persons: Collection[int]) -> tuple[int, Move] | None:
        auction = state.auction
        if auction is None:
            return None
        limits = {seat: bid for seat, bid in self._live(state).items() if seat in persons}
        for seat in state.owing:
            if seat in persons and self._is_done(state, auction, seat, limits.get(seat)):
                return seat, Pass()
        for seat, bid in list(limits.items()):
            if seat in state.owing and bid_refusal(state, seat, bid):
                del limits[seat], self._limits[seat]  # things have changed, so ask the person
        return _next_bid(state, auction, limits)

    def _live(self, state: State) -> dict[int, Bid]:
        auction = state.auction
        if auction is None or auction.id != self._auction:
            return {}
        return {seat: bid for seat, bid in self._limits.items() if seat in auction.bidders}

    def _is_done(self, state: State, auction: Auction, seat: int, limit: Bid | None) -> bool:
        if limit:
            return limit.amount < least_bid(state, limit.square)
        if (seat, auction.id) in self._leaving or (seat, auction.estate) in self._declined:
            return True
        return bool(state.debt_of(seat)) or _most_affordable(state, auction, seat) < least_bid(
            state
        )


def _next_bid(state: State, auction: Auction, limits: dict[int, Bid]) -> tuple[int, Bid] | None:
    """The highest limit wins by one over the next; of equal limits, the earlier wins."""
    ranked = sorted(limits, key=lambda seat: -limits[seat].amount)
    if not ranked or ranked == [auction.high_bidder]:
        return None
    if ranked[0] == auction.high_bidder:  # who cannot outbid themselves: the rival goes first
        seat, target = ranked[1], limits[ranked[0]].amount - 1
    else:
        seat, target = ranked[0], limits[ranked[1]].amount + 1 if ranked[1:] else 0
    highest = limits[seat]
    amount = max(min(target, highest.amount), least_bid(state, highest.square))
    return seat, Bid(amount, highest.square)


def _most_affordable(state: State, auction: Auction, seat: int) -> int:
    """The most that this player could bid."""
    means = raisable(state, seat) + credit(state, seat)
    if auction.piece:  # nobody may sell
        means -= sum(resale_value(state, deed) for deed in state.deeds_of(seat))
    return means


def _running(state: State, subject: int) -> Auction:
    if state.auction is None:
        raise Refused("Too late: there is no auction now.")
    if state.auction.id != subject:
        raise Refused(TOO_LATE)
    return state.auction


AUCTIONEER = ClassicAuctioneer
