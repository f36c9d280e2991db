"""Making and answering offers.

A bot names prices, and gives reasons, from what the whole table can see. So nobody learns its
chips' values or its tasks by asking.
"""

from collections.abc import Iterable, Iterator
from math import inf

from passgo.ai.island.board_stats import lap_stats
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.style import IslandStyle
from passgo.ai.island.trades import ChipTrade, gains, price, surplus
from passgo.engine.island import queries, referee
from passgo.engine.island.edition import Task
from passgo.engine.island.moves import Offer
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import IslandState
from passgo.engine.island.wording import bells
from passgo.engine.moves import Accept, Move, Reject

_NEAR_SHOP = 2.5  # turns
_FRONT_RUNNER = 0.6  # the chance of being the one to beat


def quote(view: IslandState, style: IslandStyle, deal: ChipTrade) -> tuple[ChipTrade | None, str]:
    """The least that the deal's seat is sure to accept for these chips, and why."""
    if not style.ideas:
        return None, "I do not trade."
    forecast = Forecast(view_for(view, ()), style)
    terms = price(forecast, deal)
    leading = (
        len(forecast.positions) > 2 and forecast.threats(deal.seat)[deal.partner] > _FRONT_RUNNER
    )
    if not deal.gives and (terms is None or terms.bells >= 0):
        return deal.at(0), "I would take that as a gift, but not pay for it."
    if terms is None:
        if forecast.positions[deal.seat].finished:
            return None, "My shopping is done, so your Bells are no use to me."
        if leading:
            return None, "You are too far ahead for me to help."
        return None, "That is worth more to me than you can pay."
    if terms.bells > 0:
        ask = f"I want {bells(terms.bells)}{' on top' if deal.gets else ' for that'}."
    elif terms.bells < 0:
        ask = f"I would {'add' if deal.gives else 'pay'} {bells(-terms.bells)}."
    else:
        ask = "I would swap those with no Bells."
    return terms, f"You are in the lead. {ask}" if leading else ask


class IslandNegotiator:
    """One seat's side of all its bargaining, with a memory so that it does not pester."""

    def __init__(self, seat: int, style: IslandStyle) -> None:
        self.seat, self.style = seat, style
        self._made: set[ChipTrade] = set()
        self._spoke: dict[int, tuple[int, int]] = {}  # by partner: the round and turn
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
        terms, reason = quote(view, style, deal)
        if (terms and deal.bells >= terms.bells) or surplus(Forecast(view, style), deal) >= 0:
            return Accept(maker), "That suits me."
        fresh = terms not in self._made and self._spoke.get(maker) != (view.round, view.turn)
        if terms and fresh and (terms.gives or terms.bells):
            return self._make(view, terms), reason
        return Reject(maker), reason

    def propose(self, view: IslandState) -> tuple[Offer | None, str]:
        """The best offer that its partner is likely to take, if there is a reason to make one."""
        self._note_outcome(view)
        if not self.style.ideas or view.bought or not self._worth_a_look(view):
            return None, ""
        ideas = dict(self._ideas(view))
        deal = self._best(view, list(ideas)) if ideas else None
        if deal is None:
            self._looked = view.round, view.decision_id
            return None, ""
        self._pending = deal.partner, self._piles(view)
        self._quiet_until[deal.partner] = view.round + self.style.offer_gap
        return self._make(view, deal), ideas[deal.at(0)]

    def leave_alone(self, partners: Iterable[int]) -> None:
        self._quiet_until.update(dict.fromkeys(partners, inf))

    def _worth_a_look(self, view: IslandState) -> bool:
        last_round, last_decision = self._looked
        if view.decision == "shop":
            return view.decision_id != last_decision
        return view.round >= last_round + self.style.offer_gap

    def _make(self, view: IslandState, deal: ChipTrade) -> Offer:
        self._made.add(deal)
        self._spoke[deal.partner] = view.round, view.turn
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
        hurried = view.decision == "shop" or stats.turns[me.at] < _NEAR_SHOP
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
                    yield ChipTrade(seat, partner, gives=(pile,)), "A Merchant gets more for it."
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

    def _best(self, view: IslandState, ideas: list[ChipTrade]) -> ChipTrade | None:
        """Price the most promising ideas as their partners would, and keep the best."""
        forecast = Forecast(view, self.style)
        promise = {idea: self._promise(forecast, idea) for idea in ideas}
        least = 2 * self.style.margin * forecast.stats.miles
        ideas = sorted((idea for idea in ideas if promise[idea] > least), key=promise.__getitem__)
        if not ideas:
            return None
        public = Forecast(view_for(view, ()), self.style)
        priced = [price(public, idea.reversed()) for idea in ideas[-int(self.style.ideas) :]]
        deals = [deal.reversed() for deal in priced if deal]
        merits = {deal: surplus(forecast, deal) for deal in deals if deal not in self._made}
        best = max(merits, key=merits.__getitem__, default=None)
        return best if best and merits[best] >= 0 else None

    def _promise(self, forecast: Forecast, idea: ChipTrade) -> float:
        """What the two gain together if the chips go for a little under their usual values."""
        stats, players = forecast.stats, forecast.view.players
        worth = sum(stats.lowest[pile] for pile in idea.gives)
        worth -= sum(round(stats.usual[pile]) for pile in idea.gets)
        paid = max(-players[idea.seat].bells, min(players[idea.partner].bells, worth))
        return sum(gains(forecast, idea.at(paid), self.style.trust))
