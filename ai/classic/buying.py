"""What a deed or a scarce building is worth paying."""

from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.style import Style
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.buildings import next_piece, site_refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction

_FOR_ANY_DEED, _TO_BLOCK, _TO_FINISH = 1.2, 2.2, 3  # times the printed price
_ROUNDS_OF_SHORTAGE = 3  # for which a building won at auction is one that could not be had


def means(ownership: Ownership, view: State, seat: int, style: Style) -> float:
    """The most that this player would spend: cash, and the loose deeds if it will mortgage."""
    cash = view.players[seat].cash
    if style.leverage:
        return cash + ownership.spare(ownership.owned[seat])
    return max(cash - style.reserve * ownership.board.unit / 2, 0)


class Sale:
    """A deed of the bank's, as one player sees it against the rival who would gain most by it."""

    def __init__(self, valuation: Valuation, seat: int, square: int) -> None:
        self.valuation, self.seat, self.square = valuation, seat, square
        ownership, view = valuation.ownership, valuation.view
        group = ownership.board.group_at[square].mask
        self.rival = max(
            _rival_bidders(view, seat),
            key=lambda s: ((ownership.owned[s] & group).bit_count(), view.players[s].cash),
            default=None,
        )
        self._deeds = {
            buyer: valuation.encode(
                [deeds | (s == buyer) << square for s, deeds in enumerate(ownership.owned)]
            )
            for buyer in (seat, self.rival)
        }

    def chance(self, buyer: int | None, price: float) -> float:
        """This player's chance of winning if that one buys, or if nobody does."""
        cash = [each - price * (seat == buyer) for seat, each in enumerate(self.valuation.cash)]
        return self.valuation.chances_with(self._deeds[buyer], cash)[self.seat]

    def gain(self, price: float) -> float:
        """What buying at this price gains over letting the deed go."""
        return self.chance(self.seat, price) - self.chance(self.rival, price)

    def worth(self, most: float) -> float:
        return break_even(self.gain, 0, most, 20 * self.valuation.ownership.board.unit)


def usual_worth(ownership: Ownership, seat: int, square: int) -> float:
    """A rule of thumb: more for the deed that finishes a set, or blocks one."""
    group, price = ownership.board.group_at[square], ownership.board.prices[square]
    rest = group.mask & ~(1 << square)
    for holder, deeds in enumerate(ownership.owned if group.streets else ()):
        if deeds & rest == rest:
            return price * (_TO_FINISH if holder == seat else _TO_BLOCK)
    return price * _FOR_ANY_DEED


def highest_rival_bid(ownership: Ownership, view: State, seat: int) -> int:
    """The most that any rival could bid without selling buildings."""
    funds = [
        view.players[s].cash + ownership.spare(ownership.owned[s])
        for s in _rival_bidders(view, seat)
    ]
    return max(funds, default=0)


def _rival_bidders(view: State, seat: int) -> list[int]:
    bidders = view.auction.bidders if view.auction else view.seats_in()
    return [rival for rival in bidders if rival != seat and view.rules.auctions]


def building_limit(
    ownership: Ownership, view: State, seat: int, style: Style, auction: Auction
) -> tuple[int, int | None]:
    """The highest bid for the piece at auction, and the street where it would go."""
    board, rivals = ownership.board, len(view.seats_in()) - 1
    for step in ownership.build_plan_for(seat).steps:
        square = step.square
        if next_piece(view, square) == auction.piece and not site_refusal(view, seat, square):
            worth = step.cost * min(1 + step.slope * rivals * _ROUNDS_OF_SHORTAGE, style.bid_cap)
            return int(min(worth, view.players[seat].cash - style.reserve * board.unit)), square
    return 0, None


def next_bid(step: int, least: int, limit: int, price: int) -> int:
    """A round bid that gets on with it: from half the printed price, in steps of an eighth."""
    bid = max(least + max(price, least) // 8, price // 2)
    return min(-(-bid // step) * step, limit)
