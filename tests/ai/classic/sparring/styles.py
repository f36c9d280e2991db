"""The six styles that the bots are tuned against, each after a kind of real player."""

from tests.ai.classic.sparring.base import QUALITY, SparringBot, Terms


class Builder(SparringBot):
    """Refuses every trade, and builds with all that it has."""

    reserve, fear, bids = 20, 0.1, (1.1, 2.0, 3.0)


class Collector(SparringBot):
    """Buys deeds for two or three times their price, and learns what each seller takes."""

    bids, offers_in_a_turn = (1.2, 1.8, 2.5), 2

    def __init__(self, seat, seed):
        super().__init__(seat, seed)
        self._rates = {}  # by seller: the multiple of the printed price to offer next
        self._last = None

    def proposals(self, view):
        if last := self._last:
            sold = view.owners[last.gets[0]] == self.seat
            rate = self._rates.get(last.partner, 2.0) + (-0.3 if sold else 0.35)
            self._rates[last.partner], self._last = min(max(rate, 1.2), 4.5), None
        wanted = [(partner, theirs, 1) for _, partner, _, theirs in self.shared]
        if not self.sets[self.seat]:
            wanted += [
                (rival, (square,), 0.7)
                for rival in view.seats_in()
                for square in self.loose[rival]
                if rival != self.seat and any(s in self.deeds for s in view.edition.set_of[square])
            ]
        for partner, gets, keenness in wanted:
            price = int(self.printed(view, gets) * self._rates.get(partner, 2.0) * keenness)
            terms = Terms(partner, (), gets, price)
            fresh = self.refused.get(terms[:3], 0) < 4 + view.round // 15
            if fresh and price <= min(self.cash(view), self.funds(view, self.seat) - 450):
                self._last = terms
                yield terms

    def accepts(self, view, terms):
        mine = self.finished(view, self.seat, terms.gets, terms.gives)
        theirs = self.finished(view, terms.partner, terms.gives, terms.gets)
        gain = self.printed(view, terms.gets) * 1.2 + sum(600 * QUALITY[c] for c in mine)
        loss = self.printed(view, terms.gives) * 2 + sum(650 * QUALITY[c] for c in theirs)
        solvent = terms.price <= max(self.funds(view, self.seat) - 450, 0)
        return solvent and gain - terms.price >= loss and not self.breaks_set(view, terms.gives)


class Finisher(SparringBot):
    """Bids nearly everything for a set's last deed, to the bank or to its owner."""

    bids = (1.0, 3.0, 20.0)

    def _most(self, view):
        return min(self.cash(view), self.funds(view, self.seat) - 300)

    def proposals(self, view):
        for _, partner, _, gets in self.shared if not self.sets[self.seat] else ():
            tries = self.refused.get((partner, (), gets), 0)
            price = int(self._most(view) * min(0.6 + 0.2 * tries, 1))
            if price > self.printed(view, gets) and tries < 3 + view.round // 10:
                yield Terms(partner, (), gets, price)

    def accepts(self, view, terms):
        if self.breaks_set(view, terms.gives):
            return False
        theirs = self.finished(view, terms.partner, terms.gives, terms.gets)
        if mine := self.finished(view, self.seat, terms.gets, terms.gives):
            most = 150 if theirs or self.sets[self.seat] else self._most(view)
            return len(mine) >= len(theirs) and terms.price + self.printed(
                view, terms.gives
            ) <= most + self.printed(view, terms.gets)
        gain = self.printed(view, terms.gets) - terms.price
        return not theirs and gain >= 2 * self.printed(view, terms.gives)


class Swapper(SparringBot):
    """Trades only a set for a set, with cash to even out the colours."""

    def _most(self, view, terms, mine, theirs):
        better = sum(QUALITY[c] for c in mine) - sum(QUALITY[c] for c in theirs)
        extra = self.printed(view, terms.gets) - self.printed(view, terms.gives)
        return min(int(500 * better + extra / 2) + 60, self.cash(view) // 2)

    def proposals(self, view):
        for mine, theirs, terms in self.swaps():
            tries = self.refused.get(terms[:3], 0)
            if tries < 3 + view.round // 15:
                most = self._most(view, terms, [mine], [theirs])
                yield terms._replace(price=most - 75 * max(2 - tries, 0))

    def accepts(self, view, terms):
        mine = self.finished(view, self.seat, terms.gets, terms.gives)
        theirs = self.finished(view, terms.partner, terms.gives, terms.gets)
        even = len(mine) >= max(len(theirs), 1) and not self.breaks_set(view, terms.gives)
        return even and bool(terms.gives) and terms.price <= self._most(view, terms, mine, theirs)


class Hoarder(Swapper):
    """Wants cheap sets, and stops at four houses so that the bank runs out."""

    most_buildings, bids = 4, (1.1, 1.6, 2.5)

    def _most(self, view, terms, mine, theirs):
        def house_cost(colors):
            return sum(view.edition.house_cost[color] for color in colors)

        cheaper = house_cost(theirs) - house_cost(mine) if theirs else 300
        return min(super()._most(view, terms, mine, theirs) + cheaper, self.cash(view) // 2)

    def accepts(self, view, terms):
        mine = self.finished(view, self.seat, terms.gets, terms.gives)
        if mine and not terms.gives:
            return terms.price <= self._most(view, terms, mine, [])
        return super().accepts(view, terms)


class Beginner(SparringBot):
    """Goes by printed prices and by mood, keeps too much cash, and hates jail."""

    reserve, fear, mortgages, bids = 250, 0, False, (0.8, 0.9, 1.4)

    def wants_out(self, view):
        return True

    def proposals(self, view):
        if self.shared and self.random.random() < 0.2:
            _, partner, _, gets = self.random.choice(self.shared)
            price = int(self.printed(view, gets) * self.random.uniform(1.1, 2.2))
            yield Terms(partner, (), gets, price)

    def accepts(self, view, terms):
        gain = self.printed(view, terms.gets) - terms.price
        gain += 300 * len(self.finished(view, self.seat, terms.gets, terms.gives))
        loss = self.printed(view, terms.gives) * self.random.uniform(1.1, 2.0)
        loss += 150 * len(self.finished(view, terms.partner, terms.gives, terms.gets))
        return gain >= loss and not self.breaks_set(view, terms.gives)
