"""Looking ahead from the shop: the rest of the game, played out as a race of shop visits.

The forecast treats Decorations as a smooth supply. Here they are cards, so it shows that a poor
card left in the shop clogs it, that a purchase turns up a new one for a rival, and who is caught
short when the last lap starts.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp, inf, log
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from passgo.ai.island import cards
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.options import Option
from passgo.ai.island.prospects import Prospects, likely
from passgo.engine.island.edition import SHOP_SLOTS, Decoration

_LAPS = 5  # played out, at most
_HEATS = 4  # after each, the options that are far behind drop out
_HOPELESS = 0.15  # how far behind that is after the first
_PACE = 0.35  # the spread of the logarithm of a lap's length
_HAUL = 0.35  # a lap's income is within this share of what its length suggests
_PER_VISIT = 2.4  # Decorations that a player with Bells can count on buying
Ware = tuple[int, int]  # Miles, and the cost negated, so that the best sorts last


class Future(Struct, gc=False):
    """One way for the dice and the deck to fall, on which every option is tried."""

    visits: list[tuple[float, int, float]]  # when, whose, and the Bells earned since the last
    deck: list[Ware]
    picky: list[bool]  # by seat: whether it leaves poor cards while it has time


class Race:
    def __init__(self, forecast: Forecast, seat: int) -> None:
        self.forecast, self.seat = forecast, seat
        view, economy = forecast.view, forecast.economy
        self.runners = [economy.prospects(hand) for hand in forecast.hands.values()]
        self.me = list(forecast.hands).index(seat)
        self.discounts = [
            view.edition.skills.haggler if runner.hand.skill == "haggler" else 0
            for runner in self.runners
        ]
        self.unseen = _unseen(forecast)
        # The dice have their own secret. These only make a position's advice the same each time.
        self.random = Random(view.round * len(view.players) + seat)

    def judge(self, options: Sequence[Option]) -> list[Option]:
        """The options with the chance of winning that each gives, best first."""
        wins = dict.fromkeys(range(len(options)), 0.0)
        heat_size = max(1, int(self.forecast.temper.trials) // _HEATS)
        starts = [self._start(option) for option in options]
        dropped: list[Option] = []
        for heat in range(1, _HEATS + 1):
            for future in [self._future() for _ in range(heat_size)]:
                for index in wins:
                    wins[index] += self._run(future, *starts[index])
            cut = max(wins.values()) * (1 - _HOPELESS / heat) - 0.02 * heat_size
            for index in sorted(wins, key=wins.__getitem__):
                if heat == _HEATS or wins[index] < cut:
                    chance = wins.pop(index) / (heat * heat_size)
                    dropped.append(replace(options[index], chance=chance))
            if len(wins) == 1:
                ((index, won),) = wins.items()
                dropped.append(replace(options[index], chance=won / (heat * heat_size)))
                break
        return dropped[::-1]

    def _start(self, option: Option) -> tuple[list[Ware], list[float], list[float], list[int]]:
        """The shop, and everyone's Miles, Bells and room, once this option is taken."""
        forecast, view = self.forecast, self.forecast.view
        hands = [runner.hand for runner in self.runners]
        hands[self.me] = option.hand
        left = [card for slot, card in enumerate(view.shop, 1) if card and slot not in option.slots]
        if view.rules.fresh_shop and not option.slots and not view.bought:
            left = []
        return (
            [_ware(card) for card in left],
            [hand.miles + cards.in_the_bag(forecast.chart, hand) for hand in hands],
            [hand.bells for hand in hands],
            [hand.room for hand in hands],
        )

    def _future(self) -> Future:
        random, view = self.random, self.forecast.view
        limit = inf
        if view.rules.minutes:
            laps = log(1 - random.random()) / log(self.forecast.temper.clock)
            limit = laps * self.forecast.chart.lap
        visits = []
        for index, runner in enumerate(self.runners):
            allowed = self.forecast.economy.turns_allowed(runner.hand)
            visits += self._visits(index, runner, limit if allowed is None else min(limit, allowed))
        visits.sort()
        picky = [random.random() < self.forecast.temper.picky for _ in self.runners]
        picky[self.me] = True
        return Future(visits, random.sample(self.unseen, min(view.stock, len(self.unseen))), picky)

    def _visits(
        self, index: int, runner: Prospects, limit: float
    ) -> list[tuple[float, int, float]]:
        chart, random = self.forecast.chart, self.random
        usual, rate = runner.turns, runner.this_lap / runner.turns + runner.each_round
        # A few chips are always waiting for the Cranny die, and so miss the shop.
        waiting = (
            (1 - runner.selling)
            / runner.selling
            * (runner.each_lap / chart.lap + runner.each_round)
        )
        carried = (runner.chips - waiting) * (1 - (1 - runner.selling) ** usual)
        when, visits = 0.0, []
        for _ in range(_LAPS):
            turns = usual * exp(_PACE * (random.gauss() - _PACE / 2))
            when += turns
            if when > limit + 0.5:
                break
            earned = rate * turns * (1 + _HAUL * (2 * random.random() - 1))
            visits.append((when, index, max(0, earned + carried)))
            usual, rate, carried = chart.lap, runner.each_lap / chart.lap + runner.each_round, 0
        return visits

    def _run(
        self,
        future: Future,
        shop: list[Ware],
        miles: list[float],
        bells: list[float],
        room: list[int],
    ) -> float:
        """Play one future out. A narrow result counts as part of a win, which steadies the sum."""
        shop, miles, bells, room, deck = shop[:], miles[:], bells[:], room[:], future.deck[:]
        usual = self.forecast.chart.miles
        finished = {self.me} if not room[self.me] else set()
        for _, who, earned in future.visits:
            if who in finished:
                continue
            while len(shop) < SHOP_SLOTS and deck:
                shop.append(deck.pop())
            bells[who] += earned
            spare = 0.0  # the room that it can hope to fill on later visits
            if future.picky[who] and not finished:
                spare = _PER_VISIT * (1 + (min(room[:who] + room[who + 1 :]) - 1) // SHOP_SLOTS)
            for ware in sorted(shop, reverse=True):
                price = max(1, -ware[1] - self.discounts[who])
                if not room[who] or price > bells[who]:
                    continue
                if (
                    ware[0] < usual
                    and room[who] <= spare
                    and not self._clinches(who, ware, miles, room)
                ):
                    break
                shop.remove(ware)
                miles[who] += ware[0]
                bells[who] -= price
                room[who] -= 1
            if finished or not room[who]:
                finished.add(who)
                if len(finished) == len(room):
                    break
        return likely((miles.pop(self.me) - max(miles)) / (self.forecast.temper.narrow * usual))

    def _clinches(self, who: int, ware: Ware, miles: list[float], room: list[int]) -> bool:
        """Whether this card would be a seventh that the others are unlikely to beat."""
        usual = self.forecast.chart.miles * 0.9
        return room[who] == 1 and all(
            miles[who] + ware[0] >= miles[other] + usual * min(room[other], _PER_VISIT)
            for other in range(len(room))
            if other != who
        )


def _ware(card: Decoration) -> Ware:
    return card.miles, -card.cost


def _unseen(forecast: Forecast) -> list[Ware]:
    """The Decorations that may still be in the deck."""
    view = forecast.view
    seen = [*filter(None, view.shop), *(card for each in view.players for card in each.decorations)]
    return [*(Counter(map(_ware, view.edition.decorations)) - Counter(map(_ware, seen))).elements()]
