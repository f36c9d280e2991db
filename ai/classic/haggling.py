"""Answering an offer: accept it, counter it or reject it, and say why.

A bot opens at its quote, and gives way by a step for each step of its partner's. Within a turn it
never goes back on a price that it has named.
"""

from collections.abc import Callable

from passgo.ai.classic import reasons
from passgo.ai.classic.quotes import Terms, terms_for
from passgo.ai.classic.rivals import Position, Rival
from passgo.ai.classic.style import Style
from passgo.ai.classic.trades import Standard, TradeValue, offer_of, price_of
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Accept, Move, Reject

MOST_COUNTERS = 2  # to one player in one turn
_SMALL_GAP = 25  # of money: no deal is lost for less
_WIDE_GAP = 150  # beyond its limit: it gives no more ground to someone who stays so far off

# The bot's last word on a trade at a price, given the surplus that its valuation sees.
Verdict = Callable[[TradeValue, int, float], bool]


class Reply:
    """To one offer, which is put as the bot would make it."""

    def __init__(self, offer: Offer, trade: TradeValue, rival: Rival, style: Style) -> None:
        self._offer, self._trade, self._rival, self._style = offer, trade, rival, style
        self._asked = price_of(offer)

    def choose(
        self, quoted: TradeValue, least: Standard, asking: Standard, verdict: Verdict
    ) -> tuple[Move, str]:
        """`quoted` is the trade as its quotes judge it. It stands by those."""
        trade, asked, rival = self._trade, self._asked, self._rival
        position, surplus = rival.positions.get(trade.swap), trade.surplus(asked, least)
        if position and not trade.extras:
            gap = (asked - position.own) / trade.valuation.ownership.board.unit
            if gap <= _SMALL_GAP and trade.gains(asked)[0] > 0:
                return self._accept()
        if quoted.surplus(asked, asking) > 0:
            return self._accept()
        acceptable = verdict(trade, asked, surplus)
        if acceptable and (position or rival.counters):
            return self._accept()

        terms = Terms(trade, position.own) if position else terms_for(quoted, asking)
        if terms is None:
            return self._accept() if acceptable else self._reject(reasons.for_refusing(quoted))
        start = terms.price
        if terms.trade.swap == trade.swap and rival.counters < MOST_COUNTERS:
            terms = Terms(trade, self._give_way(start, position, least))
        counter = offer_of(terms.trade.swap, terms.price, self._offer)
        before = rival.positions.get(terms.trade.swap)
        if (
            rival.counters >= MOST_COUNTERS
            or (before and before.own >= terms.price)
            or swap_refusal(trade.valuation.view, trade.seat, counter)
        ):
            if acceptable:
                return self._accept()
            last_word = Terms(terms.trade, before.own) if before else terms
            return self._reject(f"No deal. {reasons.for_terms(quoted, last_word)}")
        rival.counters += 1
        rival.positions[terms.trade.swap] = Position(terms.price, asked)
        if acceptable and not trade.extras:
            rival.passed_over = trade.swap, asked
        return counter, reasons.for_terms(quoted, terms, conceding=terms.price > start)

    def _give_way(self, start: int, position: Position | None, least: Standard) -> int:
        """Its next price: nearer its limit, if the partner has moved or made a serious offer."""
        trade, asked = self._trade, self._asked
        if position:
            moved = position.theirs is None or asked < position.theirs
        else:
            moved = trade.gains(asked)[0] > 0
        limit = trade.most_to_pay(least) if moved and self._style.concession else None
        if limit is None or (limit := min(limit, asked - 1)) <= start:
            return start
        if position and asked - limit > _WIDE_GAP * trade.valuation.ownership.board.unit:
            return start
        return min(trade.payable(start + (limit - start) * self._style.concession), limit)

    def _accept(self) -> tuple[Move, str]:
        trade = self._trade
        if why := refusal(trade.valuation.view, trade.seat, Accept(trade.partner)):
            return self._reject(why)
        return Accept(trade.partner), reasons.for_accepting(trade, self._asked)

    def _reject(self, reason: str) -> tuple[Move, str]:
        return Reject(self._trade.partner), reason
