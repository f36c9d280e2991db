"""Monte Carlo playouts of the remaining shop visits, to choose what to buy.

The forecast treats Decorations as a smooth supply. Here they are cards, so it shows that a poor
card left in the shop clogs it, that a purchase turns up a new one for a rival, and who is caught
short when the last lap starts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from math import exp, inf, log
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from passgo.ai.island import cards
from passgo.ai.island.candidates import Candidate
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.prospects import Prospects, likely
from passgo.engine.island.edition import SHOP_SLOTS, Decoration
from passgo.engine.island.queries import skill_number

_BATCHES = 5  # after each, the options that are far behind drop out
_SURE = 0.6  # how far that is, in wins per square root of the futures so far
_FEWEST_LAPS = 3  # played out, unless someone finishes sooner
_PACE = 0.35  # the spread of the logarithm of a lap's length
_HAUL = 0.35  # a lap's income is within this share of what its length suggests
Ware = tuple[int, int]  # Miles, and the cost negated, so that the best sorts last
Visit = tuple[float, int, float]  # when, whose, and the Bells earned since their last


class Future(NamedTuple):
    """One way for the dice and the deck to fall, on which every option is tried."""

    visits: list[Visit]
    deck: list[Ware]
    picky: list[bool]  # who leaves poor cards while there is time


class PlayoutStart(NamedTuple):
    """The position once an option is taken."""

    shop: list[Ware]
    miles: list[float]
    bells: list[float]
    room: list[int]


class Playouts:
    """Players are numbered among those still in the game."""

    def __init__(self, forecast: Forecast, seat: int) -> None:
        self.forecast, self.view, self.style = forecast, forecast.view, forecast.style
        self.players = list(forecast.prospects.values())
        self.me = list(forecast.positions).index(seat)
        self.usual = forecast.stats.miles
        self.cards = [cards.in_brief(forecast.stats, player.position) for player in self.players]
        self.discounts = [skill_number(self.view, each, "haggler") for each in forecast.positions]

    def judge(self, options: Sequence[Candidate]) -> list[Candidate]:
        """The options with the chance of winning that each gives, best first."""
        starts = [self._start(option) for option in options]
        wins, tried = [0.0] * len(options), [0] * len(options)
        left, futures = list(range(len(options))), self._futures()
        for _ in range(_BATCHES):
            for future in islice(futures, max(1, int(self.style.trials) // _BATCHES)):
                for index in left:
                    wins[index] += self._run(future, starts[index])
                    tried[index] += 1
            cut = max(wins[index] for index in left) - _SURE * tried[left[0]] ** 0.5
            left = [index for index in left if wins[index] >= cut]
            if len(left) == 1:
                break
        order = sorted(
            range(len(options)), key=lambda index: (index in left, wins[index] / tried[index])
        )
        return [replace(options[index], chance=wins[index] / tried[index]) for index in order[::-1]]

    def _start(self, option: Candidate) -> PlayoutStart:
        view = self.view
        positions = [player.position for player in self.players]
        positions[self.me] = option.position
        left = [card for slot, card in enumerate(view.shop, 1) if card and slot not in option.slots]
        if view.rules.fresh_shop and view.stock and not option.slots and not view.bought:
            left = []
        return PlayoutStart(
            [_ware(card) for card in left],
            [
                position.miles + sum(brief[:2])
                for position, brief in zip(positions, self.cards, strict=True)
            ],
            [position.bells for position in positions],
            [position.room for position in positions],
        )

    def _futures(self) -> Iterator[Future]:
        view, lap = self.view, self.forecast.stats.lap
        # The dice have their own secret. This seed only makes a position's advice repeat.
        random = Random(view.round * len(view.players) + self.me)
        laps = _FEWEST_LAPS + min(player.position.room for player in self.players) // SHOP_SLOTS
        journeys = [self._journey(player, laps) for player in self.players]
        allowed = [self.forecast.economy.turns_allowed(player.position) for player in self.players]
        limits = [inf if turns is None else turns + 0.5 for turns in allowed]
        luck, timed = _luck(), self.forecast.economy.is_end_unknown
        for deck in self._decks(random):
            clock = lap * log(1 - random.random(), self.style.clock) if timed else inf
            visits, draw = [], int(random.random() * len(luck))
            for who, journey in enumerate(journeys):
                when, limit = 0.0, min(clock, limits[who])
                for turns, income, carried in journey:
                    draw -= 1
                    pace, haul = luck[draw]
                    when += turns * pace
                    if when <= limit:
                        visits.append((when, who, income * haul + carried))
            visits.sort()
            yield Future(visits, deck, [random.random() < self.style.picky for _ in journeys])

    def _decks(self, random: Random) -> Iterator[list[Ware]]:
        """Orders for the unseen Decorations, in which each takes its turn on top."""
        view = self.view
        seen = chain(filter(None, view.shop), *(player.decorations for player in view.players))
        left = Counter(map(_ware, view.edition.decorations)) - Counter(map(_ware, seen))
        unseen = list(left.elements())
        while True:
            random.shuffle(unseen)
            for cut in range(len(unseen) or 1):
                yield (unseen[cut:] + unseen[:cut])[: view.stock]

    def _journey(self, player: Prospects, laps: int) -> list[tuple[float, float, float]]:
        """Each leg's usual turns and income, and the Bells from chips that are held already."""
        lap, unsold = self.forecast.stats.lap, 1 - player.selling
        each_lap = player.each_lap + player.each_round * lap
        # A few chips are always waiting for the Cranny die, and so miss the shop.
        waiting = unsold / player.selling * each_lap / lap
        carried = (player.chips - waiting) * (1 - unsold**player.turns)
        first = player.turns, player.this_lap + player.each_round * player.turns, carried
        return [first] + [(lap, each_lap, 0.0)] * (laps - 1)

    def _run(self, future: Future, start: PlayoutStart) -> float:
        """Play one future out. A narrow result counts as part of a win, which steadies the sum."""
        shop, miles, bells, room = start.shop[:], start.miles[:], start.bells[:], start.room[:]
        deck, me = future.deck[:], self.me
        finished = set() if room[me] else {me}
        for _, who, earned in future.visits:
            if who in finished:
                continue
            while len(shop) < SHOP_SLOTS and deck:
                shop.append(deck.pop())
            bells[who] += earned
            for ware in sorted(shop, reverse=True):
                price = -ware[1] - self.discounts[who]
                if price > bells[who] or not room[who]:
                    continue
                if not finished and (
                    self._would_wait(ware[0], miles, room)
                    if who == me
                    else future.picky[who] and ware[0] < self.usual and room[who] <= SHOP_SLOTS
                ):
                    break
                shop.remove(ware)
                miles[who] += ware[0]
                bells[who] -= price if price > 0 else 1
                room[who] -= 1
            if finished or not room[who]:
                finished.add(who)
                if len(finished) == len(room):
                    break
        for who, (_, at_stake, due) in enumerate(self.cards):
            if due and bells[who] < due:
                miles[who] -= at_stake * (1 - bells[who] / due)
        return likely((miles.pop(me) - max(miles)) / (self.style.narrow * self.usual))

    def _would_wait(self, gain: int, miles: list[float], room: list[int]) -> bool:
        """Its own rule of thumb: be choosier with little room, much time or a race to catch up."""
        me, usual, style = self.me, self.usual, self.style
        aims = [score + usual * left for score, left in zip(miles, room, strict=True)]
        lead = (aims.pop(me) + gain - usual - max(aims)) / usual
        time = min(room[:me] + room[me + 1 :])
        bar = style.least - style.least_room * room[me] + style.least_time * time
        return gain < usual * (bar - style.least_lead * max(-2, min(2, lead)))


def _ware(card: Decoration) -> Ware:
    return card.miles, -card.cost


@cache
def _luck() -> list[tuple[float, float]]:
    """Laps, as multiples of the usual length and income. Drawing these is the slow part."""
    random = Random(0)
    paces = [exp(_PACE * random.gauss(-_PACE / 2)) for _ in range(4096)]
    return [(pace, pace * random.uniform(1 - _HAUL, 1 + _HAUL)) for pace in paces]
