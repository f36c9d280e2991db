"""What a trade does for each side, and the price at which it is worth making."""

from bisect import bisect_left
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from passgo.ai.island.forecast import Forecast
from passgo.ai.island.position import Position
from passgo.engine.island import queries
from passgo.engine.island.moves import Offer
from passgo.engine.island.secrets import face_down
from passgo.engine.island.state import Goods, IslandOffer


class ChipTrade(Struct, frozen=True):
    """A trade from one seat's side. Chips are named by pile."""

    seat: int
    partner: int
    gives: tuple[int, ...] = ()
    gets: tuple[int, ...] = ()
    bells: int = 0  # what the seat is paid; negative if it pays

    @classmethod
    def of(cls, maker: int, offer: Offer | IslandOffer) -> Self:
        """The offer from its maker's side."""
        give, take = offer.give, offer.take
        piles = tuple(sorted(give.piles)), tuple(sorted(take.piles))
        return cls(maker, offer.partner, *piles, take.bells - give.bells)

    def reversed(self) -> "ChipTrade":
        """The same trade from the partner's side."""
        return ChipTrade(self.partner, self.seat, self.gets, self.gives, -self.bells)

    def at(self, bells: int) -> Self:
        return replace(self, bells=bells)

    def same_chips(self, other: "ChipTrade") -> bool:
        return (self.gives, self.gets) == (other.gives, other.gets)

    def offer(self) -> Offer:
        give, take = Goods(self.gives, max(0, -self.bells)), Goods(self.gets, max(0, self.bells))
        return Offer(self.partner, give, take)


def gains(forecast: Forecast, deal: ChipTrade, trust: float) -> tuple[float, float]:
    """The Miles that the deal adds for the seat, and for its partner.

    Whoever parts with a chip knows its value, so an unseen one is taken at its pile's lowest,
    plus the share `trust` of the way to its usual value.
    """
    players, stats = forecast.view.players, forecast.stats
    given = queries.traded_chips(players[deal.seat], deal.gives)
    got = queries.traded_chips(players[deal.partner], deal.gets)
    doubt = (1 - trust) * sum(stats.usual[chip.pile] - stats.lowest[chip.pile] for chip in got)
    mine = replace(forecast.positions[deal.seat].swapped(given, got, deal.bells), doubt=doubt)
    theirs = forecast.positions[deal.partner].swapped(got, face_down(given), -deal.bells)
    return _gain(forecast, mine), _gain(forecast, theirs)


def surplus(forecast: Forecast, deal: ChipTrade) -> float:
    """The Miles by which the deal beats the least that the seat would take.

    It wants a margin, and a share of what its partner gains: more from a likely winner.
    """
    style = forecast.style
    mine, theirs = gains(forecast, deal, style.trust)
    share = max(style.share, forecast.threats(deal.seat)[deal.partner])
    return mine - share * max(0, theirs) - style.margin * forecast.stats.miles


def price(forecast: Forecast, deal: ChipTrade) -> ChipTrade | None:
    """The deal at the least that the seat would take, if its partner has the Bells."""
    players = forecast.view.players
    amounts = range(-players[deal.seat].bells, players[deal.partner].bells + 1)
    if surplus(forecast, deal.at(amounts[-1])) < 0:
        return None
    least = bisect_left(
        amounts[:-1], True, key=lambda bells: surplus(forecast, deal.at(bells)) >= 0
    )
    return deal.at(amounts[least])


def _gain(forecast: Forecast, position: Position) -> float:
    """The forecast can find a rich player's Bells all but worthless. In a trade they never are,
    while there is shopping to do."""
    stats, seat = forecast.stats, position.seat
    before, outlook = forecast.positions[seat], forecast.outlooks[seat]
    gain = forecast.miles(position) - outlook.miles
    floor = forecast.style.bell_floor * stats.miles / stats.cost
    if outlook.turns and outlook.bell < floor:
        chips = stats.worth(position.chips) - stats.worth(before.chips) - position.doubt
        gain += (floor - outlook.bell) * (position.bells - before.bells + chips)
    return gain
