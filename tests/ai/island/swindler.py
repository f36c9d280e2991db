"""An island bot that plays as `normal`, and also tries to fleece the others once a turn."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from passgo.ai.arena.match import Series
from passgo.ai.bot import Bot
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.heuristic_bot import IslandBot
from passgo.ai.island.quotes import quote
from passgo.ai.island.style import style_of
from passgo.ai.island.trades import ChipTrade, gains
from passgo.engine.island.referee import refusal
from passgo.engine.island.state import IslandState
from passgo.engine.moves import Move


class Swindler(IslandBot):
    def __init__(self, seat: int, seed: int) -> None:
        super().__init__(seat, seed, style_of("normal"))
        self.tried: Counter[str] = Counter()
        self._random = Random(seed)
        self._round = 0  # of its last trick
        self._last: ChipTrade | None = None

    def volunteer(self, view: IslandState) -> Move | None:
        if (move := super().volunteer(view)) or self._round == view.round:
            return move
        self._round = view.round
        tricks: list[Callable[[IslandState, int], Iterator[ChipTrade]]] = [
            self.lowball,
            self.lemon,
            self.lemon_swap,
            self.dear_sale,
            self.cash_grab,
            self.bargain_hunt,
        ]
        self._random.shuffle(tricks)
        rival = self._random.choice([seat for seat in view.seats_in() if seat != self.seat])
        forecast = Forecast(view, self.style)
        for trick in (self.buy_back, *tricks):
            for deal in trick(view, rival):
                if not refusal(view, self.seat, deal.offer()) and self._pays(forecast, deal):
                    self.tried[trick.__name__] += 1
                    self._last = deal
                    return deal.offer()
        return None

    def lowball(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        if chips := view.players[rival].chips:
            piles = sorted(chip.pile for chip in chips)[self._random.randrange(len(chips)) :]
            usual = sum(map(view.edition.usual_value, piles))
            price = int(usual * self._random.uniform(0.3, 0.9))
            yield ChipTrade(self.seat, rival, gets=tuple(piles), bells=-price)

    def lemon(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        """Sells a chip that it knows to be poor at the price of a usual one."""
        for pile in self._lemons(view):
            yield ChipTrade(
                self.seat, rival, gives=(pile,), bells=round(view.edition.usual_value(pile))
            )

    def lemon_swap(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        usual = view.edition.usual_value
        for pile in self._lemons(view):
            for chip in view.players[rival].chips:
                if usual(chip.pile) >= usual(pile):
                    yield ChipTrade(self.seat, rival, gives=(pile,), gets=(chip.pile,))

    def dear_sale(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        """Asks several times a chip's worth of someone who may need it for a task."""
        if view.players[rival].cards and (chips := view.players[self.seat].chips):
            pile = self._random.choice(chips).pile
            price = round(view.edition.usual_value(pile) * self._random.uniform(2, 5))
            yield ChipTrade(self.seat, rival, gives=(pile,), bells=price)

    def cash_grab(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        """Turns chips that would miss the shop into Bells, at face value."""
        chips = view.players[self.seat].chips
        if chips and (view.decision == "shop" or view.last_lap):
            price = min(view.players[rival].bells, sum(chip.value for chip in chips))
            yield ChipTrade(self.seat, rival, gives=tuple(chip.pile for chip in chips), bells=price)

    def bargain_hunt(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        """Asks a price, which its own secrets may show to be a bargain."""
        mine, theirs = (view.players[seat].chips for seat in (self.seat, rival))
        gives = tuple(chip.pile for chip in mine if self._random.random() < 0.5)
        gets = tuple(chip.pile for chip in theirs if self._random.random() < 0.3)
        if gives or gets:
            terms, _ = quote(view, self.style, ChipTrade(rival, self.seat, gets, gives))
            if terms:
                yield terms.deal.at(terms.least).reversed()

    def buy_back(self, view: IslandState, rival: int) -> Iterator[ChipTrade]:
        """Undoes its last trick at a profit of a Bell, if it went through."""
        deal, self._last = self._last, None
        if deal:
            yield ChipTrade(self.seat, deal.partner, deal.gets, deal.gives, 1 - deal.bells)

    def _pays(self, forecast: Forecast, deal: ChipTrade) -> bool:
        """It tries only what would raise its chances, so that its losses hide no gains."""
        mine, theirs = gains(forecast, deal, trust=1)
        return mine > forecast.threats(self.seat)[deal.partner] * theirs

    def _lemons(self, view: IslandState) -> list[int]:
        chips = view.players[self.seat].chips
        return [chip.pile for chip in chips if chip.value < view.edition.usual_value(chip.pile)]


class SwindledSeries(Series, frozen=True):
    """A match in which the swindler takes the first entrant's place."""

    def make_bot(self, entrant: int, seat: int, seed: int) -> Bot[Any]:
        return Swindler(seat, seed) if entrant == 0 else super().make_bot(entrant, seat, seed)
