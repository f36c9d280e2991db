"""The moments of an island game on which a bot may comment."""

from collections.abc import Iterator

from passgo.ai.comments import Moment
from passgo.ai.island.board_stats import lap_stats
from passgo.engine.events import Event
from passgo.engine.island.events import Bought, LastLapBegan, Sold
from passgo.engine.island.state import IslandState
from passgo.engine.island.wording import bells

_BIG_SALE = 1.5  # usual Decorations' prices


def moments(view: IslandState, event: Event) -> Iterator[Moment]:
    match event:
        case Sold(seat, _, takings) if takings >= _BIG_SALE * lap_stats(view.edition).cost:
            yield Moment("sale", seat, thing=bells(takings))
        case Bought(seat, _, card) if (
            card.name and card.miles == lap_stats(view.edition).most_miles
        ):
            yield Moment("decoration", seat, thing=card.name)
        case LastLapBegan(seat):
            yield Moment("last_lap", seat)
            for rival in set(view.seats_in()) - {seat}:
                yield Moment("rivals_last_lap", rival, seat)
