"""Making and answering offers. Counters go by what the whole table can see, as quotes do."""

from collections.abc import Iterable, Iterator
from math import ceil, inf
from typing import NamedTuple

from passgo.ai.island.board_stats import lap_stats
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.quotes import NEAR_SHOP, Terms, in_kind, in_words, meets_price, quote
from passgo.ai.island.style import IslandStyle
from passgo.ai.island.trades import ChipTrade, gains, surplus
from passgo.engine.island import queries, referee
from passgo.engine.island.edition import Task
from passgo.engine.island.moves import Offer
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import IslandState
from passgo.engine.moves import Accept, Move, Reject

MOST_COUNTERS = 3  # to one player in one turn


class _Exchange(NamedTuple):
    """The last that it said to one player."""

    turn: tuple[int, int]  # the round, and the seat to move
    named: ChipTrade
    answered: ChipTrade | None  # the offer that this countered
    counters: int  # in that turn


class IslandNegotiator:
    """One seat's side of all its bargaining, with a memory so that it does not pester."""

    def __init__(self, seat: int, style: IslandStyle) -> None:
        self.seat, self.style = seat, style
        self._made: set[ChipTrade] = set()
        self._last: dict[int, _Exchange] = {}  # by partner
        self._refusals: dict[int, int] = {}  # by partner, since their last trade
        self._quiet_until: dict[int, float] = {}  # by partner: a round
        self._pending: tuple[int, list[int]] | None = None  # whom it asked, holding which piles
        self._looked = (0, 0)  # the round and decision in which it last found no deal

    def answer(self, view: IslandState, maker: int) -> tuple[Move, str]:
        style = self.style
        if not style.ideas:
            return Reject(maker), "I do not trade."
        if referee.refusal(view, self.seat, Accept(maker)):
            return Reject(maker), "That trade cannot be made just now."
        deal = ChipTrade.of(maker, view.offer_from(maker, self.seat)).reversed()
        if meets_price(view, style, deal):
            return Accept(maker), "That is a fair price."
        if surplus(Forecast(view, style), deal) >= 0:
            return Accept(maker), "That suits me."
        terms, reason = quote(view, style, deal)
        if terms is None or not (terms.deal.gives or terms.deal.bells):
            return Reject(maker), reason
        return self._counter(view, deal, terms, reason)

    def _counter(
        self, view: IslandState, offered: ChipTrade, terms: Terms, reason: str
    ) -> tuple[Move, str]:
        """From its quote towards its least price, a step for each that the partner takes."""
        partner, counter, last = offered.partner, terms.deal, self._last.get(offered.partner)
        if last is None or last.turn != (view.round, view.turn):
            if counter in self._made:
                return Reject(partner), reason
            return self._make(view, counter, offered, 1), reason
        if last.named.same_chips(counter):
            before = last.named.bells
            if (
                last.answered
                and last.answered.same_chips(offered)
                and offered.bells <= last.answered.bells
            ):
                return Reject(partner), f"That is no better than before. {in_words(last.named)}"
            step = ceil(self.style.concession * (before - terms.least))
            if step <= 0 or last.counters >= MOST_COUNTERS:
                return Reject(partner), f"I will go no further. {in_words(last.named)}"
            counter = counter.at(max(before - step, terms.least))
            reason = f"I will come towards you. {in_words(counter)}"
        elif last.counters >= MOST_COUNTERS:
            return Reject(partner), reason
        return self._make(view, counter, offered, last.counters + 1), reason

    def propose(self, view: IslandState) -> tuple[Offer | None, str]:
        """The best offer that its partner is likely to take, if there is a reason to make one."""
        self._note_outcome(view)
        if not self.style.ideas or view.bought or not self._worth_a_look(view):
            return None, ""
        ideas = dict(self._ideas(view))
        found = self._best(view, list(ideas)) if ideas else None
        if found is None:
            self._looked = view.round, view.decision_id
            return None, ""
        idea, deal = found
        self._pending = deal.partner, self._piles(view)
        self._quiet_until[deal.partner] = view.round + self.style.offer_gap
        return self._make(view, deal), ideas[idea]

    def better_terms(self, view: IslandState, quoted: ChipTrade) -> ChipTrade | None:
        """Its quote at the price to which it has given way in this turn."""
        last = self._last.get(quoted.partner)
        if last is None or last.turn != (view.round, view.turn):
            return None
        named = last.named
        return named if named.same_chips(quoted) and named.bells < quoted.bells else None

    def leave_alone(self, partners: Iterable[int]) -> None:
        self._quiet_until.update(dict.fromkeys(partners, inf))

    def _worth_a_look(self, view: IslandState) -> bool:
        last_round, last_decision = self._looked
        if view.decision == "shop":
            return view.decision_id != last_decision
        return view.round >= last_round + self.style.offer_gap

    def _make(
        self,
        view: IslandState,
        deal: ChipTrade,
        answered: ChipTrade | None = None,
        counters: int = 0,
    ) -> Offer:
        self._made.add(deal)
        self._last[deal.partner] = _Exchange((view.round, view.turn), deal, answered, counters)
        return deal.offer()

    def _piles(self, view: IslandState) -> list[int]:
        return [chip.pile for chip in view.players[self.seat].chips]

    def _note_outcome(self, view: IslandState) -> None:
        """Leave a partner alone for twice as long after each offer that came to nothing."""
        if self._pending:
            (partner, piles), self._pending = self._pending, None
            refusals = self._refusals.get(partner, 0) + 1 if piles == self._piles(view) else 0
            self._refusals[partner] = refusals
            self._quiet_until[partner] += self.style.offer_gap * (2**refusals - 1)

    def _ideas(self, view: IslandState) -> Iterator[tuple[ChipTrade, str]]:
        """Chips that may be worth more in other hands, with what to say about them."""
        seat, me, stats = self.seat, view.players[self.seat], lap_stats(view.edition)
        kinds = view.edition.kinds
        cheapest = [chip.pile for chip in sorted(me.chips, key=lambda chip: chip.value)]
        hurried = view.decision == "shop" or stats.turns[me.at] < NEAR_SHOP
        wanted = self._wanted(view)
        for partner in view.seats_in():
            if partner == seat or view.round < self._quiet_until.get(partner, 0):
                continue
            if view.offer_between(seat, partner):
                continue
            other = view.players[partner]
            if hurried and cheapest:
                for count in {1, (len(cheapest) + 1) // 2, len(cheapest)}:
                    piles = tuple(sorted(cheapest[-count:]))
                    yield ChipTrade(seat, partner, gives=piles), "I need Bells for the shop."
            if other.skill == "merchant" and not other.finished:
                held = {kinds[chip.pile] for chip in other.chips}
                for pile in [pile for pile in cheapest if kinds[pile] not in held][:1]:
                    merchant = view.edition.name_of(other.skill)
                    yield ChipTrade(seat, partner, gives=(pile,)), f"A {merchant} gets more for it."
            if not (hurried or other.finished) and stats.turns[other.at] < NEAR_SHOP:
                piles = tuple(chip.pile for chip in other.chips)
                for some in dict.fromkeys(filter(None, (piles, piles[len(piles) // 2 :]))):
                    yield (
                        ChipTrade(seat, partner, gets=some),
                        "You shop soon, and I can wait to sell.",
                    )
            for pile in [chip.pile for chip in other.chips if kinds[chip.pile] in wanted][:1]:
                yield ChipTrade(seat, partner, gets=(pile,)), "I could use that chip."

    def _wanted(self, view: IslandState) -> set[str]:
        """The kinds that would finish a task, or give a Merchant another sale."""
        me, edition = view.players[self.seat], view.edition
        wanted: set[str] = set()
        if me.skill == "merchant":
            wanted.update(edition.kinds.values())
            wanted.difference_update(edition.kinds[chip.pile] for chip in me.chips)
        for card in me.cards:
            if isinstance(card, Task) and sum(card.chips.values()) <= len(me.chips) + 1:
                lacks = queries.task_lacks(edition, me.chips, card)
                wanted.update(lacks if lacks.total() == 1 else ())
        return wanted

    def _best(
        self, view: IslandState, ideas: list[ChipTrade]
    ) -> tuple[ChipTrade, ChipTrade] | None:
        """Price the most promising ideas as their partners would. Gives the best, and its terms."""
        forecast = Forecast(view, self.style)
        promise = {idea: self._promise(forecast, idea) for idea in ideas}
        least = 2 * self.style.margin * forecast.stats.miles
        ideas = sorted((idea for idea in ideas if promise[idea] > least), key=promise.__getitem__)
        if not ideas:
            return None
        public = Forecast(view_for(view, ()), self.style)
        deals = {
            idea: self._opening(view, theirs.reversed())
            for idea in ideas[-int(self.style.ideas) :]
            if (theirs := in_kind(public, idea.reversed()))
        }
        merits = {i: surplus(forecast, deal) for i, deal in deals.items() if deal not in self._made}
        best = max(merits, key=merits.__getitem__, default=None)
        return (best, deals[best]) if best and merits[best] >= 0 else None

    def _opening(self, view: IslandState, deal: ChipTrade) -> ChipTrade:
        """The partner's least price, made better or worse for them by its temperament."""
        asked = deal.bells + round((1 - self.style.generosity) * abs(deal.bells))
        players = view.players
        return deal.at(max(-players[deal.seat].bells, min(players[deal.partner].bells, asked)))

    def _promise(self, forecast: Forecast, idea: ChipTrade) -> float:
        """What the two gain together if the chips go for a little under their usual values."""
        stats, players = forecast.stats, forecast.view.players
        worth = sum(stats.lowest[pile] for pile in idea.gives)
        worth -= sum(round(stats.usual[pile]) for pile in idea.gets)
        paid = max(-players[idea.seat].bells, min(players[idea.partner].bells, worth))
        return sum(gains(forecast, idea.at(paid), self.style.trust))
