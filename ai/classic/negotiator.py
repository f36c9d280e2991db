"""One bot's bargaining: when it makes offers, and what it learns from the answers."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from passgo.ai.classic import reasons, swaps
from passgo.ai.classic.haggling import Reply
from passgo.ai.classic.holdings import Ownership, ownership_of
from passgo.ai.classic.opponent_model import Evidence
from passgo.ai.classic.playouts import Judge, Playouts
from passgo.ai.classic.quotes import Terms
from passgo.ai.classic.rivals import Position, Proposed, Rival
from passgo.ai.classic.style import Style, style_of
from passgo.ai.classic.trade_search import GainLine, PricedTrade, TradeSearch
from passgo.ai.classic.trades import Standard, Swap, TradeValue, mirrored, offer_of, price_of
from passgo.ai.classic.valuation import USUAL_WILLINGNESS, Valuation
from passgo.engine.classic.events import Offered, Traded
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.state import State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.events import Event, OfferClosed
from passgo.engine.moves import Accept, Move

MOST_OFFERS = 3  # in one turn, each to a different player
_LONGEST_REST = 8  # times the usual one, for a trade that keeps proving poor
_TO_END_A_STALEMATE = 0.02  # the chance of winning that it gives up, once
_CLOSE_CALL = 0.025  # a surplus below this
_HIGH_STAKES = 0.04  # the change in the two sides' chances that is worth playouts
_MOST_PLAYED_OUT = 3  # trades in a game
_NEVER = float("inf")


def standards(style: Style, view: State, *, conceded: bool = False) -> tuple[Standard, Standard]:
    """The least that a bot takes, and what it asks for at first."""
    # Long games wear down anyone's standards, or some would never end.
    firmness = min(max(2 - view.round / style.patience, 0.1), 1)
    # Between the last two, no trade helps both; so one is made, once, to get the game moving.
    stale = view.round > style.patience and not conceded and len(view.seats_in()) == 2
    margin = style.margin * firmness
    alike = style.wariness * firmness, _TO_END_A_STALEMATE * stale
    return (
        Standard(margin, style.least_share * firmness, *alike, style.large_trade),
        # Even on a small trade it leaves itself room to give way.
        Standard(2 * margin, style.asking_share * firmness, *alike, style.large_trade / 3),
    )


class ClassicNegotiator:
    def __init__(
        self, seat: int, style: Style, players: int, playouts: Callable[[Judge], Playouts]
    ) -> None:
        self.seat, self.style, self._playouts = seat, style, playouts
        self._rivals = [Rival() for _ in range(players)]
        self._refused: dict[Swap, int] = {}  # the last price named for each
        self._owned: list[int] = []  # when the candidates were listed
        self._candidates: list[tuple[Swap, bool]] = []  # and whether each finishes a set
        self._looks: dict[Swap, tuple[int, float]] = {}  # how many failed, and the next's round
        self._next_look = _NEVER
        self._offers = (0, 0)  # a round, and how many it made in it
        self._corrections: dict[tuple[int, Swap], float] = {}  # by playouts, for each round
        self._conceded = False

    def valuation(self, ownership: Ownership, view: State) -> Valuation:
        if not self.style.learns:
            return Valuation(ownership, view, self.style)
        willingness = [rival.model.willingness for rival in self._rivals]
        willingness[self.seat] = USUAL_WILLINGNESS
        return Valuation(ownership, view, self.style, willingness)

    def observe(self, events: Sequence[Event]) -> None:
        """Learns who trades from others' dealings. It follows its own more closely."""
        for event in events:
            if isinstance(event, Offered):
                self._overhear(event.offer.maker, event.offer.partner, 0.3, willing=True)
            elif isinstance(event, Traded):
                self._overhear(event.partner, event.maker, 1.5, willing=True)
            elif isinstance(event, OfferClosed) and event.how == "rejected":
                self._overhear(event.partner, event.maker, 0.3, willing=False)

    def leave_alone(self, seats: Iterable[int]) -> None:
        """It will make these players no offer."""
        for seat in seats:
            self._rivals[seat].quiet_until = [_NEVER, _NEVER]

    def propose(self, ownership: Ownership, view: State) -> tuple[Offer, str] | None:
        """The best trade to offer now, and what to say with it."""
        if ownership.owned != self._owned:
            self._list_candidates(ownership)
        made = self._offers[1] if self._offers[0] == view.round else 0
        if view.round < self._next_look or made >= MOST_OFFERS:
            return None
        self._note_answers(ownership, view)
        found = self._second_thought(ownership, view) or self._search(ownership, view)
        if found is None:
            return None
        _, trade, evidence, price = found
        major, rival = any(trade.sets_finished), self._rivals[trade.partner]
        self._offers = view.round, made + 1 if major else MOST_OFFERS
        reason = reasons.for_offer(trade, price, self._refused.get(trade.swap))
        self._refused[trade.swap] = price
        rival.awaited = Proposed(trade.swap, price, evidence, major, view.round)
        rival.start_turn(view.round, view.turn)
        rival.positions[trade.swap] = Position(price, None)
        return offer_of(trade.swap, price), reason

    def answer(self, ownership: Ownership, view: State, maker: int) -> tuple[Move, str]:
        """Accept, counter or reject, and what to say with it."""
        open_offer, rival, style = (
            view.offer_between(self.seat, maker),
            self._rivals[maker],
            self.style,
        )
        assert open_offer, "only asked about an open offer"
        self._note_answers(ownership, view)
        rival.start_turn(view.round, view.turn)
        offer = mirrored(maker, open_offer)
        trade = quoted = TradeValue.of(self.valuation(ownership, view), self.seat, offer)
        if style.learns:
            rival.model.learn(
                self._evidence(trade, price_of(offer)), price_of(offer), accepted=True
            )
            quoted = TradeValue.of(Valuation(ownership, view, style), self.seat, offer)
        least, asking = standards(style, view, conceded=self._conceded)
        verdict = partial(self._is_worth_it, like=offer)
        move, reason = Reply(offer, trade, rival, style).choose(quoted, least, asking, verdict)
        if isinstance(move, Accept):
            self._conceded |= bool(least.allowance) and all(trade.sets_finished)
            rival.note_trade()
        elif rival.passed_over:
            self._next_look = 0
        return move, reason

    def better_terms(self, view: State, quoted: Offer) -> tuple[Offer, str] | None:
        """Its quote at the price to which it has given way in this turn, and what to say."""
        position = self._rivals[quoted.partner].position(view.round, view.turn, Swap.of(quoted))
        if position is None or position.own <= price_of(quoted):
            return None
        trade = TradeValue.of(self.valuation(ownership_of(view, None), view), self.seat, quoted)
        offer = offer_of(trade.swap, position.own, quoted)
        if (
            trade.extras
            or trade.gains(position.own)[0] <= 0
            or swap_refusal(view, self.seat, offer)
        ):
            return None
        return offer, reasons.for_terms(trade, Terms(trade, position.own))

    def _overhear(self, seat: int, other: int, weight: float, *, willing: bool) -> None:
        if self.seat not in (seat, other):
            self._rivals[seat].model.count(weight, willing=willing)

    def _is_worth_it(
        self, trade: TradeValue, price: int, surplus: float, like: Offer | None = None
    ) -> bool:
        """Playouts may veto a trade that is a close call and could settle the game."""
        view = trade.valuation.view
        if not (self.style.playouts and 0 < surplus < _CLOSE_CALL):
            return surplus > 0
        key, (mine, theirs) = (view.round, trade.swap), trade.gains(price)
        offer = offer_of(trade.swap, price, like)
        if (
            key not in self._corrections
            and len(self._corrections) < _MOST_PLAYED_OUT
            and any(trade.sets_finished)
            and abs(mine) + abs(theirs) > _HIGH_STAKES
            and not swap_refusal(view, self.seat, offer)
        ):
            playouts, pairs = self._playouts(self._chances), int(self.style.playouts)
            self._corrections[key] = playouts.correction(view, self.seat, offer, mine, pairs)
        return surplus + self._corrections.get(key, 0) > 0

    def _chances(self, view: State) -> list[float]:
        return self.valuation(ownership_of(view, None), view).chances

    def _evidence(self, trade: TradeValue, price: int) -> Evidence:
        evidence = Evidence.of(trade, self._formula(trade.valuation))
        return evidence.with_true_price(GainLine(trade, price, self.style.offered_share).fair_price)

    def _formula(self, own: Valuation) -> Valuation | None:
        return Valuation(own.ownership, own.view, style_of("normal")) if self.style.learns else None

    def _note_answers(self, ownership: Ownership, view: State) -> None:
        """Learns from each offer of its own that has closed."""
        for partner, rival in enumerate(self._rivals):
            if (proposed := rival.awaited) is None:
                continue
            if (offer := view.offer_between(self.seat, partner)) and offer.maker == self.seat:
                continue
            swap, rival.awaited = proposed.swap, None
            accepted = ownership.owned[self.seat] & (swap.given | swap.taken) == swap.taken
            rival.model.learn(proposed.evidence, proposed.price, accepted=accepted)
            if accepted:
                rival.note_trade()
                del self._refused[swap]
            else:
                rival.note_refusal(proposed, self.style.persistence)

    def _list_candidates(self, ownership: Ownership) -> None:
        self._owned, seat = ownership.owned, self.seat
        found = [(swap, True) for swap in swaps.set_swaps(ownership, seat)]
        stuck = not (found or ownership.free or ownership.sets_in(self._owned[seat]))
        if stuck or self.style.speculates:
            found += [(swap, False) for swap in swaps.nearing_swaps(ownership, seat)]
        if self.style.speculates:
            others = swaps.other_swaps(ownership, seat)
            found += [(swap, any(swap.sets_finished(ownership, seat))) for swap in others]
        if found != self._candidates:
            self._candidates, self._next_look = found, 0

    def _due_candidates(self, ownership: Ownership, view: State) -> list[tuple[Swap, bool]]:
        """As many as its effort allows, of those that have rested and that it could pay for."""
        ready, self._next_look, cash = [], _NEVER, view.players[self.seat].cash
        first_exchange = self._first_exchange(ownership, view) if self._candidates else 0
        for swap, major in self._candidates:
            quiet_until = self._rivals[swap.partner].quiet_until[major]
            due = max(self._looks.get(swap, (0, 0))[1], quiet_until, swap.given and first_exchange)
            if due <= view.round:
                if swap.given or cash >= self._cash_needed(ownership, swap, major):
                    ready.append((swap, major))
                else:
                    due = view.round + self.style.rest / 2
            self._next_look = min(self._next_look, due)
        return ready[: int(self.style.effort)]

    def _first_exchange(self, ownership: Ownership, view: State) -> float:
        """The round from which it offers deeds of its own.

        Between the last two, only a lowball gains. So a bot that has a set waits for a stalemate.
        """
        if self.style.lowballs or not ownership.sets_in(self._owned[self.seat]):
            return 0
        return self.style.patience + 1 if len(view.seats_in()) == 2 else 0

    def _cash_needed(self, ownership: Ownership, swap: Swap, major: bool) -> float:
        """The cash without which it does not try to buy these deeds."""
        spare = major * self.style.least_cash * ownership.board.unit
        if not self.style.speculates:  # its own sets come first
            spare = max(spare, ownership.build_plan_for(self.seat).room)
        return ownership.printed(swap.taken) + spare

    def _search(self, ownership: Ownership, view: State) -> PricedTrade | None:
        chosen = self._due_candidates(ownership, view)
        if not chosen:
            return None
        least, _ = standards(self.style, view, conceded=self._conceded)
        valuation, models = self.valuation(ownership, view), [r.model for r in self._rivals]
        search = TradeSearch(
            valuation, self.seat, self.style, least, models, self._refused, self._formula(valuation)
        )
        leads = [search.lead(swap) for swap, _ in chosen]
        best = search.best(leads)
        futile = len(view.seats_in()) == 2 and not least.allowance  # one's gain is the other's loss
        for (swap, major), lead in zip(chosen, leads, strict=True):
            if futile or not best or lead.promise <= 0:
                failed = self._looks.get(swap, (0, 0))[0] + 1
                rest = self.style.rest * min(failed, _LONGEST_REST)
                rest *= 1 if major and not futile else 3
                self._looks[swap] = failed, view.round + rest * (1 + view.round // 50)
        if best and self._is_worth_it(
            best.trade, best.price, best.trade.surplus(best.price, least)
        ):
            return best
        self._offers = view.round, MOST_OFFERS
        return None

    def _second_thought(self, ownership: Ownership, view: State) -> PricedTrade | None:
        """An offer that it countered in vain, and would still take."""
        for rival in self._rivals:
            if rival.passed_over:
                (swap, price), rival.passed_over = rival.passed_over, None
                if not swap_refusal(view, self.seat, offer_of(swap, price)):
                    trade = TradeValue(self.valuation(ownership, view), self.seat, swap)
                    surplus = trade.surplus(price, standards(self.style, view)[0])
                    if surplus > 0:
                        return PricedTrade(surplus, trade, self._evidence(trade, price), price)
        return None
