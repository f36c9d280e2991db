"""The valuation function: each player's expected Miles and chance of winning."""

from collections.abc import Collection
from functools import cached_property
from math import exp, log, sqrt

from passgo.ai.island.position import Position, baskets
from passgo.ai.island.prospects import Economy, Outlook, Prospects
from passgo.ai.island.style import IslandStyle
from passgo.engine.island.state import IslandState

_CLOSE_FINISH = 3  # turns between two seventh Decorations, within which either may be first


class Forecast:
    """Judges a view, and any position that a move might leave one of its players with."""

    def __init__(self, view: IslandState, style: IslandStyle) -> None:
        self.view, self.style = view, style
        self.economy = Economy(view, style)
        self.stats = self.economy.stats
        self.positions = {seat: Position.of(view, seat) for seat in view.seats_in()}
        self.prospects = {seat: self.economy.prospects(at) for seat, at in self.positions.items()}
        self._last_laps = {seat: self._last_lap_in(seat, self.prospects) for seat in self.positions}

    def outlook(self, position: Position) -> Outlook:
        """How the game ends for this position, leaving aside what it does to the rivals' plans."""
        if position.shopping:
            outlooks = [self.outlook(after) for _, after in baskets(self.view, position)]
            return max(outlooks, key=lambda outlook: outlook.miles)
        return self.economy.outlook(
            self.economy.prospects(position), self._last_laps[position.seat]
        )

    def miles(self, position: Position) -> float:
        return self.outlook(position).miles

    @cached_property
    def outlooks(self) -> dict[int, Outlook]:
        return {seat: self.outlook(position) for seat, position in self.positions.items()}

    def finish(self, position: Position) -> dict[int, Outlook]:
        """How the game ends for everyone, as this position hastens or puts off the last lap."""
        everyone = {**self.prospects, position.seat: self.economy.prospects(position)}
        return {
            seat: self.economy.outlook(prospects, self._last_lap_in(seat, everyone))
            for seat, prospects in everyone.items()
        }

    def odds(self, position: Position) -> float:
        """The logarithm of the odds that this position wins."""
        if position.shopping:
            return max(self.odds(after) for _, after in baskets(self.view, position))
        scores = self._scores(self.finish(position))
        return scores.pop(position.seat) - _soft_max(scores.values())

    def chances(self) -> dict[int, float]:
        outlooks = self.outlooks
        if (mover := self.positions.get(self.view.turn)) and mover.shopping:
            outlooks = self.finish(
                max((position for _, position in baskets(self.view, mover)), key=self.odds)
            )
        return _shares(self._scores(outlooks))

    def threats(self, seat: int) -> dict[int, float]:
        """Each rival's chance of being the one that this seat has to beat."""
        scores = self._scores(self.outlooks)
        del scores[seat]
        return _shares(scores)

    def spread(self, outlooks: Collection[Outlook]) -> float:
        """The lead in Miles that multiplies the odds of winning by e: less as the end nears."""
        laps = sum([outlook.turns for outlook in outlooks]) / len(outlooks) / self.stats.lap
        return self.stats.miles * (self.style.last_doubt + self.style.lap_luck * sqrt(laps))

    def _scores(self, outlooks: dict[int, Outlook]) -> dict[int, float]:
        spread = self.spread(outlooks.values())
        return {seat: outlook.miles / spread for seat, outlook in outlooks.items()}

    def _last_lap_in(self, seat: int, everyone: dict[int, Prospects]) -> float | None:
        """The turns until one of this seat's rivals starts the last lap; None if one has."""
        rivals = [prospects for other, prospects in everyone.items() if other != seat]
        if self.view.last_lap or not all(rival.position.room for rival in rivals):
            return None
        soonest = -_soft_max([-rival.seventh / _CLOSE_FINISH for rival in rivals])
        return max(0, soonest * _CLOSE_FINISH)


def _soft_max(values: Collection[float]) -> float:
    top = max(values, default=0)
    return top + log(sum([exp(value - top) for value in values]) or 1)


def _shares(scores: dict[int, float]) -> dict[int, float]:
    whole = _soft_max(scores.values())
    return {seat: exp(score - whole) for seat, score in scores.items()}
