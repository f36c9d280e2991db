"""What one player can expect to earn, and the Miles that it will buy."""

from math import ceil, exp, sqrt
from statistics import fmean

from msgspec import Struct

from passgo.ai.island import cards
from passgo.ai.island.board_stats import lap_stats
from passgo.ai.island.position import Position
from passgo.ai.island.style import IslandStyle
from passgo.engine.island import queries
from passgo.engine.island.edition import GO, SHOP_SLOTS, Skill
from passgo.engine.island.state import IslandState

_MOST_LAPS = 10  # looked ahead
_TIE_BREAK = 0.001  # Miles for a Bell that is left at the end
_BOUGHT_PER_LAP = 2
_FRESHER = 1.2  # the wider choice in a shop that is cleared when nobody buys
_CLOSE_RACE = 1.5  # turns ahead at which a player is 73% sure to reach GO first


class Prospects(Struct, frozen=True, gc=False):
    """A position's income, in Bells at face value."""

    position: Position
    turns: float  # until it next shops
    chips: float  # held now
    stockpile: float  # a Merchant's extra on the chips held
    this_lap: float
    each_lap: float
    each_round: float  # as a discoverer
    selling: float  # the chance, each turn, that a given chip can be sold
    price: float  # of a usual Decoration
    seventh: float  # turns until it starts the last lap, if nobody else does


class Outlook(Struct, frozen=True, gc=False):
    miles: float  # at the end of the game
    bell: float  # the Miles that one more Bell would add
    turns: float  # left for it to play


class Economy:
    """Values positions against the board as it stands in one view."""

    def __init__(self, view: IslandState, style: IslandStyle) -> None:
        self.view, self.style = view, style
        self.stats = lap_stats(view.edition)
        # A clock runs, and the table has yet to guess in which round it will run out.
        self.is_end_unknown = bool(view.seconds_allowed) and not view.likely_last_round
        self._seats = view.seats_in()
        self._undiscovered = [at for at in view.edition.kinds if view.markers[at] is None]
        self._on_sale = view.stock + sum(card is not None for card in view.shop)

    def prospects(self, position: Position) -> Prospects:
        stats, style = self.stats, self.style
        turns = stats.turns[position.at] + position.wait
        this_lap, each_lap, each_round = self._income(position, turns)
        selling, price, stockpile = self._terms(position)
        chips = stats.worth(position.chips) - position.doubt
        means = position.bells + selling * chips + this_lap + each_round * turns
        short = position.room * price * style.seventh - means
        laps = max(
            short / (each_lap + each_round * stats.lap + 1) + 0.5,
            ceil(position.room / SHOP_SLOTS) - 1,
            0,
        )
        seventh = turns + (laps + style.seventh_lag) * stats.lap
        return Prospects(
            position,
            turns,
            chips,
            stockpile,
            this_lap,
            each_lap,
            each_round,
            selling,
            price,
            seventh,
        )

    def outlook(self, prospects: Prospects, last_lap_in: float | None) -> Outlook:
        """How the game ends for it, if a rival starts the last lap in so many turns.

        None means that the last lap has begun.
        """
        position, stats, style = prospects.position, self.stats, self.style
        in_time, laps = (0.0, 0.0) if position.finished else self._visits(prospects, last_lap_in)
        miles = position.miles + _TIE_BREAK * position.bells
        if in_time < 1 and position.cards:
            miles += (1 - in_time) * cards.at_the_end(stats, position)
        if not in_time:
            return Outlook(miles, _TIE_BREAK, 0)

        turns = prospects.turns + laps * stats.lap
        unsold = 1 - prospects.selling
        sold = 1 - unsold**turns
        soon = sold - style.delay * (unsold**prospects.turns - unsold**turns)
        rounds = min(turns, self._rounds_left(position.seat)) if self.view.last_lap else turns
        income = prospects.this_lap + laps * prospects.each_lap + rounds * prospects.each_round
        income *= 1 - unsold * sold / (prospects.selling * turns)  # the last chips go unsold
        funds = position.bells + soon * prospects.chips + sold**3 * prospects.stockpile
        funds += style.later * income
        bought, bell = self._spend(prospects, max(0.01, funds), 1 + laps)
        if position.cards:
            bought += cards.on_the_way(stats, style, position, bell, soon)
        return Outlook(miles + in_time * bought, in_time * bell + _TIE_BREAK, in_time * turns)

    def perk(self, skill: Skill) -> float:
        """The Bells that a Skill brings in a lap."""
        stats, style = self.stats, self.style
        number: int = getattr(self.view.edition.skills, skill)
        match skill:
            case "haggler":
                return style.haggler * min(number, stats.cost - 1) * _BOUGHT_PER_LAP
            case "merchant":
                return style.merchant * number * stats.lap
            case "forager":
                return style.forager * number * stats.income[GO]
        return style.peddler * min(number, 1) * stats.income[GO]

    def _income(self, position: Position, turns: float) -> tuple[float, float, float]:
        """From its own landings in this lap and in each later one, and from others' in a round."""
        stats, style = self.stats, self.style
        here, lap = stats.finds[position.at], stats.finds[GO]
        owned = sum([lap[at] for at in position.islands])
        if self._undiscovered and len(position.islands) < self.view.edition.markers:
            ahead = [here[at] / stats.usual[at] * lap[at] for at in self._undiscovered]
            owned += style.claims * sum(ahead)
        this_lap = style.income * (
            stats.income[position.at] + sum([here[at] for at in position.islands])
        )
        each_lap = style.income * (stats.income[GO] + owned)
        if position.skill is None:
            each_lap += self._hoped_perk(position.seat, turns)
        elif position.skill != "haggler":  # whose gain is in the price
            perk = self.perk(position.skill)
            each_lap += perk
            if position.skill == "forager":
                this_lap += perk * stats.income[position.at] / (stats.income[GO] or 1)
            else:
                this_lap += perk * stats.turns[position.at] / stats.lap
        return (this_lap, each_lap, style.dividends * owned * (len(self._seats) - 1) / stats.lap)

    def _terms(self, position: Position) -> tuple[float, float, float]:
        """Its chance of a sale, its usual price in the shop and its stockpile, by its Skill."""
        stats, style, skills = self.stats, self.style, self.view.edition.skills
        unsold = 1 - stats.named - stats.wild * style.wilds
        match position.skill:
            case "haggler":
                return 1 - unsold, max(1, stats.cost - skills.haggler), 0
            case "peddler":
                return 1 - unsold * (1 - style.wilds) ** skills.peddler, stats.cost, 0
            case "merchant":
                # Each further chip of a kind adds less to the number of sales.
                counts = queries.count_kinds(stats.edition, position.chips).values()
                sales = sum([2 - 2 * 0.5**count for count in counts])
                return 1 - unsold, stats.cost, skills.merchant * style.stockpile * sales
        return 1 - unsold, stats.cost, 0

    def _rounds_left(self, seat: int) -> float:
        """In the last lap: the turns that a rival has left, on average."""
        rivals = [self.view.players[other] for other in self._seats if other != seat]
        return fmean([0 if each.finished else self.stats.turns[each.at] for each in rivals])

    def _hoped_perk(self, seat: int, turns: float) -> float:
        """Whoever reaches GO first has the pick of the Skills."""
        view = self.view
        perks = sorted(map(self.perk, queries.free_skills(view)), reverse=True)
        ahead = sum(
            likely((turns - self.stats.turns[view.players[other].at]) / _CLOSE_RACE)
            for other in self._seats
            if other != seat and view.players[other].skill is None
        )
        place = int(ahead)
        better, worse = perks[place], perks[min(place + 1, len(perks) - 1)]
        return better + (worse - better) * (ahead - place)

    def _visits(self, prospects: Prospects, last_lap_in: float | None) -> tuple[float, float]:
        """The chance of shopping again, and the laps to expect after that."""
        doubt, lap = self.style.race_doubt, self.stats.lap
        limit = self.turns_allowed(prospects.position)
        arrival, laps = prospects.turns, 0.0
        in_time = 1.0 if limit is None else _in_time(arrival, limit)
        if last_lap_in is None or not in_time:
            return in_time, 0
        undisturbed = 1.0
        for _ in range(_MOST_LAPS):
            another = likely((last_lap_in - arrival) / (doubt * sqrt(last_lap_in + arrival + 1)))
            arrival += lap
            if limit is not None:
                another *= _in_time(arrival, limit)
            if self.is_end_unknown:
                undisturbed *= self.style.clock
            laps += another * undisturbed
            if another < 0.01:
                break
        return in_time, laps

    def turns_allowed(self, position: Position) -> int | None:
        """How many more times a limit lets this seat roll, if there is one."""
        view, seats = self.view, len(self.view.players)
        to_roll = position.seat == view.turn and view.decision == "roll"
        if view.time_up:
            return to_roll
        if not view.likely_final_round:
            return None
        later = (position.seat - view.starter) % seats > (view.turn - view.starter) % seats
        return view.likely_final_round - view.round + (later or to_roll)

    def _spend(self, prospects: Prospects, funds: float, visits: float) -> tuple[float, float]:
        """The Miles that these Bells buy, and what one more would add.

        A poor player is held back by Bells, and a rich one by room and by what the shop shows.
        """
        stats, style = self.stats, self.style
        shown = SHOP_SLOTS * visits
        slots = min(prospects.position.room, shown, self._on_sale)
        if not slots:
            return 0, 0
        picky = style.choice * (1 - slots / shown) * (_FRESHER if self.view.rules.fresh_shop else 1)
        most = style.room_limit * slots * (stats.miles + (stats.most_miles - stats.miles) * picky)
        rate = style.rate * stats.miles / prospects.price
        spent = funds / (funds + style.change * prospects.price)
        afforded = rate * funds * spent
        kept = (1 + (afforded / most) ** style.limit_power) ** (-1 / style.limit_power)
        return afforded * kept, rate * spent * (2 - spent) * kept ** (style.limit_power + 1)


def likely(odds: float) -> float:
    return 1 / (1 + exp(-odds)) if odds > -30 else 0


def _in_time(turns: float, limit: int) -> float:
    return likely((limit + 0.5 - turns) / (0.4 * sqrt(turns))) if limit > 0 else 0
