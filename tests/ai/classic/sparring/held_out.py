"""Three strong styles that are only for measuring. Never tune or choose a bot by them."""

from bisect import bisect
from functools import lru_cache

from passgo.engine.classic.odds import landing_odds
from tests.ai.classic.sparring.base import QUALITY, SparringBot, Terms


@lru_cache(maxsize=4096)
def _rent_built(edition, colors, hundreds):
    """The rent for each rival's roll, once this budget is spent on these sets, best first."""
    odds, budget, total = landing_odds(edition, 3), 100 * hundreds, 0.0
    heights = dict.fromkeys(colors, 0.0)
    for top in (3, 5):
        for color in colors:
            level = edition.house_cost[color] * len(edition.sets[color])
            more = max(min(top - heights[color], budget / level), 0)
            heights[color] += more
            budget -= more * level
    for color, height in heights.items():
        for square in edition.sets[color]:
            bare, *built = edition.squares[square].rent
            rents, low = [2 * bare, *built, built[-1]], int(height)
            total += odds[square] * (rents[low] + (height - low) * (rents[low + 1] - rents[low]))
    return total


class Shark(SparringBot):
    """Trades only if it can then outbuild its partner, and raises its offer step by step."""

    reserve, fear, bids, offers_in_a_turn = 40, 0.15, (1.15, 2.0, 3.0), 2

    def _rent(self, view, seat, new, money):
        colors = sorted(self.sets[seat] + new, key=lambda color: -QUALITY[color])
        for color in colors:
            for square in view.edition.sets[color]:
                money += view.buildings[square] * view.edition.building_cost[square]
                deed = view.edition.squares[square]
                unusable = color in new and view.owners[square] == seat
                money -= deed.price // 2 * (view.mortgaged[square] or unusable)
        return _rent_built(view.edition, tuple(colors), (self.funds(view, seat) + money) // 100)

    def accepts(self, view, terms):
        partner, gives, gets, price = terms
        mine = self.finished(view, self.seat, gets, gives)
        theirs = self.finished(view, partner, gives, gets)
        if self.breaks_set(view, gives):
            return False
        if not (mine or theirs):
            return self.printed(view, gets) * 1.2 - price > 3 * self.printed(view, gives)
        loose = [s for s in gives if view.edition.squares[s].color not in theirs]
        price += self.printed(view, loose)
        after = self._rent(view, self.seat, mine, 100 - price)
        gain = after - self._rent(view, self.seat, [], 100)
        rival = self._rent(view, partner, theirs, 200 + price)
        rival_gain = rival - self._rent(view, partner, [], 200)
        return gain > 14 and gain > 1.15 * rival_gain and after > 0.9 * rival

    def proposals(self, view):
        wanted = [Terms(partner, (), gets, 0) for _, partner, _, gets in self.shared]
        wanted += [terms for _, _, terms in self.swaps()]
        wanted.sort(key=lambda terms: self.refused.get(terms[:3], 0))
        for terms in wanted if view.round < 60 or view.round % 10 == 0 else ():
            tries = self.refused.get(terms[:3], 0)
            low = -self.cash(view, terms.partner) // 2 if terms.gives else 300
            price = min(low + 200 * tries, self.cash(view))
            if tries < 9 and self.accepts(view, terms._replace(price=price)):
                yield terms._replace(price=price)


class Banker(SparringBot):
    """Puts a cash value on every holding, wants the larger gain, and counters with its price."""

    reserve, fear, bids = 40, 0.15, (1.2, 2.0, 2.6)

    def _value(self, view, seat, touched, gets, gives, money):
        """What this seat's money and the groups that a trade touches are worth afterwards."""
        edition, total = view.edition, money
        funds = self.funds(view, seat) + money
        for color in self.sets[seat]:
            streets = edition.sets[color]
            unbuilt = (
                sum(max(4 - view.buildings[s], 0) for s in streets) * edition.house_cost[color]
            )
            total += 1.6 * QUALITY[color] * min(funds, unbuilt)
            funds -= min(funds, unbuilt)
        for squares in touched:
            held = [s for s in squares if s in gets or (view.owners[s] == seat and s not in gives)]
            total += self.printed(view, held)
            if not (color := edition.squares[squares[0]].color):
                total += 45 * len(held) ** 2 * (len(squares) > 2)
            elif len(held) == len(squares):
                total += 300 + 45 * _rent_built(edition, (color,), max(funds, 0) // 100)
                funds -= min(funds, 3 * len(squares) * edition.house_cost[color])
            elif held:
                total += 200 * QUALITY[color] * len(held) ** 1.5
        return total

    def accepts(self, view, terms):
        partner, gives, gets, price = terms
        gift = self.finished(view, partner, gives, gets)
        if self.breaks_set(view, gives) or len(gift) > len(self.finished(view, self.seat, gets)):
            return False
        touched = sorted({view.edition.set_of[s] for s in gives + gets})

        def gain(seat, *change):
            before = self._value(view, seat, touched, (), (), 0)
            return self._value(view, seat, touched, *change) - before

        mine, theirs = gain(self.seat, gets, gives, -price), gain(partner, gives, gets, price)
        if not self.finished(view, self.seat, gets, gives):
            return self.printed(view, gets) - price >= 4 * self.printed(view, gives)
        return mine > 50 + max(theirs, 0) * 1.4

    def _most(self, view, terms):
        """The highest price in fifties that it would pay, or None."""
        prices = range(-(self.cash(view, terms.partner) // 50) * 50, self.cash(view) + 1, 50)
        if not self.accepts(view, terms._replace(price=prices[0])):
            return None
        refused = bisect(
            prices, False, key=lambda p: not self.accepts(view, terms._replace(price=p))
        )
        return prices[refused - 1]

    def counter(self, view, terms):
        most = self._most(view, terms)
        return None if most is None else terms._replace(price=most)

    def proposals(self, view):
        wanted = [terms for _, _, terms in self.swaps()]
        wanted += [Terms(partner, (), gets, 0) for _, partner, _, gets in self.shared]
        wanted += [
            Terms(rival, (), (square,), 0)
            for rival in view.seats_in()
            for square in self.loose[rival]
            if rival != self.seat and any(s in self.deeds for s in view.edition.set_of[square])
        ]
        for terms in wanted if view.round < 60 or view.round % 10 == 0 else ():
            tries = self.refused.get(terms[:3], 0)
            if tries < 3 + view.round // 12 and (most := self._most(view, terms)) is not None:
                price = most - abs(most) * max(2 - tries, 0) // 5
                if terms.gives or price > self.printed(view, terms.gets):
                    yield terms._replace(price=price)


class Veteran(SparringBot):
    """A tournament player: wants a good set first, pays with spare deeds, and starves rivals of
    houses. It gives a set only for one that it can build up sooner."""

    reserve, fear, bids, offers_in_a_turn = 30, 0.2, (1.1, 2.2, 3.0), 2

    def height(self, view):
        rivals_build = any(sets for seat, sets in enumerate(self.sets) if seat != self.seat)
        return 4 if rivals_build and view.houses < 14 else 5

    def _punch(self, view, seat, colors, money):
        """How much of the way to three houses the seat gets, weighed by the colour."""
        funds = max(self.funds(view, seat) + money, 0)
        return sum(
            QUALITY[c] * min(funds / (9 * view.edition.house_cost[c] + 250), 1.3) for c in colors
        )

    def accepts(self, view, terms):
        partner, gives, gets, price = terms
        mine = self.finished(view, self.seat, gets, gives)
        theirs = self.finished(view, partner, gives, gets)
        if not mine or len(theirs) > len(mine) or self.breaks_set(view, gives):
            return not gives and price <= 0.7 * self.printed(view, gets)
        price += self.printed(view, gives) // 2 - self.printed(view, gets) // 4
        own = self._punch(view, self.seat, mine, -price)
        if self.sets[self.seat] and not any(view.buildings[s] > 2 for s in self.deeds):
            own /= 2
        behind = not self.sets[self.seat] and any(self.sets)
        rival = self._punch(view, partner, theirs, price) + 0.3 * len(self.sets[partner])
        return own > 0.4 and mine != ["brown"] and own > rival * (1.1 if behind else 1.4)

    def proposals(self, view):
        wanted = [terms for _, _, terms in self.swaps()]
        for color, partner, _, gets in self.shared:
            wanted.append(Terms(partner, (), gets, 0))
            spare = [
                square
                for square in self.loose[self.seat]
                if view.edition.squares[square].color != color
                and not self.finished(view, partner, self.deeds_in_group(view, square))
            ]
            wanted += [Terms(partner, tuple(spare[-count:]), gets, 0) for count in (2, 3)]
        wanted.sort(key=lambda terms: self.refused.get(terms[:3], 0))
        for terms in wanted if view.round < 60 or view.round % 10 == 0 else ():
            tries = self.refused.get(terms[:3], 0)
            terms = terms._replace(
                price=min(250 * tries + 500 * (not terms.gives), self.cash(view))
            )
            if tries < 6 + view.round // 10 and self.accepts(view, terms):
                yield terms

    def deeds_in_group(self, view, square):
        return [s for s in view.edition.set_of[square] if s in self.deeds]
