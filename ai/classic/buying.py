"""What a deed or a scarce building is worth paying."""

from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.style import Style
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.buildings import next_piece, site_refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction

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
        bidders = view.auction.bidders if view.auction else valuation.seats
        self.rival = max(
            [rival for rival in bidders if rival != seat and view.rules.auctions],
            key=lambda s: ((ownership.owned[s] & group).bit_count(), view.players[s].cash),
            default=None,
        )
        self._with_deed = {
            buyer: ownership.holding(ownership.owned[buyer] | 1 << square)
            for buyer in (seat, self.rival)
            if buyer is not None
        }

    def chance(self, buyer: int | None, price: float) -> float:
        """This player's chance of winning if that one buys, or if nobody does."""
        valuation = self.valuation
        odds = valuation.odds.copy()
        if buyer is not None:
            odds[buyer] = valuation.odds_with(
                buyer, self._with_deed[buyer], valuation.cash[buyer] - price
            )
        return odds[self.seat] / sum(odds)

    def gain(self, price: float) -> float:
        """What buying at this price gains over letting the deed go."""
        return self.chance(self.seat, price) - self.chance(self.rival, price)

    def limit(self) -> int:
        """The highest bid."""
        ownership, style = self.valuation.ownership, self.valuation.style
        price = ownership.board.prices[self.square]
        most = min(means(ownership, self.valuation.view, self.seat, style), price * style.bid_cap)
        worth = break_even(self.gain, 0, most / style.bid_share, 20 * ownership.board.unit)
        # Mortgaging it returns half its price, so no less than that is ever too much.
        return int(min(max(worth * style.bid_share, price // 2), most))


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
