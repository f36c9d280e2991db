"""One bot's side of all its bargaining, with a memory of what has been refused."""

from collections import Counter

from passgo.ai.classic import reasons
from passgo.ai.classic.deals import Deal, Judge
from passgo.ai.classic.holdings import Survey
from passgo.ai.classic.search import Search, swaps
from passgo.ai.classic.style import Style, style_of
from passgo.ai.classic.valuation import Position
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Accept, Move, Reject

LONGEST_SILENCE = 16  # rounds, towards someone who keeps refusing
MOST_COUNTERS = 2  # to one player in one turn
_BETTER_BY = 50  # a refused trade is offered again only for this much more


class Talks:
    def __init__(self, seat: int, style: Style) -> None:
        self.seat, self.style = seat, style
        self.next_round = 0.0  # when to look again, if no deed has changed hands
        self._owned: list[int] = []
        self._offered: dict[tuple[int, int, int], int] = {}  # the best price named for each swap
        self._unanswered: dict[int, tuple[int, int]] = {}  # by partner: deeds wanted, refusals
        self._silent_until: dict[int, int] = {}
        self._counters: Counter[int] = Counter()
        self._turn = (0, 0)

    def propose(self, survey: Survey, view: State) -> tuple[Offer, str] | None:
        """The best trade to offer now, and what to say with it."""
        style = self.style
        if survey.owned == self._owned and view.round < self.next_round:
            return None
        self._owned, self.next_round = survey.owned, view.round + style.rest
        widely = bool(style.reads_rivals) or not survey.free or view.round > style.patience
        candidates = swaps(survey, self.seat, self._listeners(survey, view), widely=widely)
        if not candidates:
            return None
        # Starting somewhere else each time lets a small effort get round them all.
        if view.round > style.patience:
            first = view.round % len(candidates)
            candidates = candidates[first:] + candidates[:first]
        terms = self._search(Position(survey, view)).best(candidates, self._is_new)
        if terms is None:
            return None
        deal = terms.deal
        self._note(deal, terms.price)
        _, refusals = self._unanswered.get(deal.partner, (0, 0))
        self._unanswered[deal.partner] = (deal.taken, refusals + 1)
        self._silent_until[deal.partner] = view.round + min(2 << refusals, LONGEST_SILENCE)
        return deal.offer(terms.price), reasons.for_offer(deal)

    def answer(self, survey: Survey, view: State, maker: int) -> tuple[Move, str]:
        offer = view.offer_between(self.seat, maker)
        assert offer, "only asked about an open offer"
        if self._turn != (view.round, view.turn):
            self._turn, self._counters = (view.round, view.turn), Counter()
        search = self._search(Position(survey, view))
        deal = Deal(search.judge.position, self.seat, maker, offer.take, offer.give)
        haggled = self._counters[maker] or maker in self._unanswered
        envy = self.style.envy if haggled else self.style.greed
        if deal.my_surplus(search.judge, deal.price, envy) > 0:
            if why := refusal(view, self.seat, Accept(maker)):
                return Reject(maker), why
            return Accept(maker), reasons.for_accepting(deal)
        price = self._counter_price(search, deal)
        if price is not None and self._counters[maker] < MOST_COUNTERS:
            self._counters[maker] += 1
            self._note(deal, price)
            return deal.offer(price), reasons.for_counter(deal, price)
        acceptable = deal.my_surplus(search.judge, deal.price, self.style.envy) > 0
        if acceptable and not refusal(view, self.seat, Accept(maker)):
            return Accept(maker), reasons.for_accepting(deal)
        return Reject(maker), reasons.for_refusing(deal, search.judge.before)

    def _counter_price(self, search: Search, deal: Deal) -> int | None:
        terms = search.terms(deal)
        if terms and terms.price < deal.price and search.worth_doing(terms):
            price: int | None = terms.price
        else:
            price = deal.most_i_would_pay(search.judge, self.style.envy)
        if price is None or price >= deal.price:
            return None
        said = self._offered.get((deal.partner, deal.given, deal.taken))
        return None if price == said or not _is_legal(deal, price) else price

    def _search(self, position: Position) -> Search:
        rival = Judge(position, style_of("normal")) if self.style.reads_rivals else None
        return Search(self.seat, Judge(position, self.style), rival)

    def _listeners(self, survey: Survey, view: State) -> list[int]:
        """The rivals who may be asked: each refusal doubles the wait, and a trade clears it."""
        for partner, (wanted, _) in list(self._unanswered.items()):
            if survey.owned[self.seat] & wanted:
                del self._unanswered[partner], self._silent_until[partner]
        return [
            seat
            for seat, deeds in enumerate(survey.owned)
            if deeds and seat != self.seat and view.round >= self._silent_until.get(seat, 0)
        ]

    def _is_new(self, deal: Deal, price: int) -> bool:
        said = self._offered.get((deal.partner, deal.given, deal.taken))
        better = said is None or price >= said + _BETTER_BY * deal.position.survey.board.unit
        return better and _is_legal(deal, price)

    def _note(self, deal: Deal, price: int) -> None:
        self._offered[deal.partner, deal.given, deal.taken] = price


def _is_legal(deal: Deal, price: int) -> bool:
    return not swap_refusal(deal.position.view, deal.seat, deal.offer(price))
