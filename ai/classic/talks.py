"""One bot's side of all its bargaining, with a memory of what has been refused."""

from collections import Counter

from passgo.ai.classic import reasons
from passgo.ai.classic.deals import Deal, Swap, mirrored, offer_of, price_of, priced
from passgo.ai.classic.funds import pawnable
from passgo.ai.classic.holdings import Survey
from passgo.ai.classic.search import Search, Terms, finishing_swaps, nearing_swaps
from passgo.ai.classic.style import Style, style_of
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.moves import Mortgage
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Accept, Move, Reject

LONGEST_SILENCE = 16  # rounds, towards someone who keeps refusing
MOST_COUNTERS = 2  # to one player in one turn
_LONGEST_REST = 3  # times the usual one, while looks keep finding nothing


class Talks:
    def __init__(self, seat: int, style: Style) -> None:
        self.seat, self.style = seat, style
        self._owned: list[int] = []  # when it last looked
        self._seen: set[Swap] = set()
        self._next_look = 0.0  # the round in which the trades that it has seen are due another
        self._fruitless = 0  # looks in a row that found nothing
        self._offered: dict[Swap, int] = {}  # the last price named for each
        self._asked: dict[int, tuple[int, int, int]] = {}  # by partner: for what, how often, when
        self._counters: Counter[int] = Counter()  # in this turn, by partner
        self._turn = (0, 0)

    def propose(self, survey: Survey, view: State) -> tuple[list[Move], str] | None:
        """The best trade to offer now, after any mortgages that pay for it, and what to say with it."""
        if view.round >= self._next_look:
            self._next_look = view.round + self.style.rest * min(1 + self._fruitless, _LONGEST_REST)
            self._seen.clear()
        elif survey.owned == self._owned:
            return None
        self._owned = survey.owned
        swaps = [swap for swap in self._candidates(survey, view) if swap not in self._seen]
        if not swaps:
            return None
        if view.round > self.style.patience:
            first = view.round % len(swaps)  # so that a small effort gets round them all
            swaps = swaps[first:] + swaps[:first]
        terms = self._search(survey, view).best(swaps, self._offered)
        if terms is None:
            self._fruitless += not self._seen
            self._seen.update(swaps)
            return None
        self._fruitless = 0
        swap = terms.deal.swap
        self._offered[swap] = terms.price
        _, times, _ = self._asked.get(swap.partner, (0, 0, 0))
        self._asked[swap.partner] = (swap.taken, times + 1, view.round)
        return [*_mortgages(terms), offer_of(swap, terms.price)], reasons.for_offer(terms.deal)

    def answer(self, survey: Survey, view: State, maker: int) -> tuple[Move, str]:
        """Accept, counter or reject, and what to say with it."""
        open_offer = view.offer_between(self.seat, maker)
        assert open_offer, "only asked about an open offer"
        if self._turn != (view.round, view.turn):
            self._turn, self._counters = (view.round, view.turn), Counter()
        search, offer = self._search(survey, view), mirrored(maker, open_offer)
        deal, asked = Deal.of(search.judge, self.seat, offer), price_of(offer)
        if deal.my_surplus(asked, self.style.greed) <= 0 and self._counters[maker] < MOST_COUNTERS:
            acceptable = deal.my_surplus(asked, self.style.envy) > 0
            price = (
                None if acceptable and self._counters[maker] else self._haggle(search, deal, asked)
            )
            if price is not None and not swap_refusal(view, self.seat, priced(offer, price)):
                self._counters[maker] += 1
                self._offered[deal.swap] = price
                return priced(offer, price), reasons.for_counter(deal, price)
        if deal.my_surplus(asked, self.style.envy) <= 0:
            return Reject(maker), reasons.for_refusing(deal)
        if why := refusal(view, self.seat, Accept(maker)):
            return Reject(maker), why
        return Accept(maker), reasons.for_accepting(deal)

    def _haggle(self, search: Search, deal: Deal, asked: int) -> int | None:
        """A price better than the one asked: one that both might like, or else its own limit."""
        terms = search.terms(deal)
        if terms and terms.price < asked and search.worth_doing(terms):
            price: int | None = terms.price
        else:
            price = deal.most_i_would_pay(self.style.envy)
        if price is None or price >= asked or price == self._offered.get(deal.swap):
            return None
        return price

    def _search(self, survey: Survey, view: State) -> Search:
        rival = Valuation(survey, view, style_of("normal")) if self.style.reads_rivals else None
        return Search(self.seat, Valuation(survey, view, self.style), rival)

    def _candidates(self, survey: Survey, view: State) -> list[Swap]:
        rivals = [s for s, deeds in enumerate(survey.owned) if deeds and s != self.seat]
        impatient = view.round > self.style.patience
        if len(view.seats_in()) == 2 and not (impatient or self.style.reads_rivals):
            return []  # what one gains the other loses
        partners = [rival for rival in rivals if self._may_ask(survey, view, rival)]
        swaps = finishing_swaps(survey, self.seat, partners)
        setless = not (survey.free or survey.sets_in(survey.owned[self.seat]))
        if self.style.reads_rivals or impatient or (setless and not swaps):
            swaps += nearing_swaps(survey, self.seat, partners)
        return swaps

    def _may_ask(self, survey: Survey, view: State, partner: int) -> bool:
        """Each refusal doubles the wait, and a trade clears it."""
        if partner not in self._asked:
            return True
        wanted, times, when = self._asked[partner]
        if survey.owned[self.seat] & wanted:
            self._asked[partner] = (0, 0, when)
            return view.round > when
        return view.round >= when + min(1 << times, LONGEST_SILENCE)


def _mortgages(terms: Terms) -> list[Move]:
    deal, survey = terms.deal, terms.deal.judge.survey
    need = terms.price - (deal.highest - deal.pawns)
    moves: list[Move] = []
    if need > 0:
        after = survey.owned[deal.seat] ^ deal.moved
        for _, square in pawnable(survey.board, deal.judge.view, after):
            if need > 0 and not deal.moved >> square & 1:
                need -= survey.board.prices[square] // 2
                moves.append(Mortgage(square))
    return moves
