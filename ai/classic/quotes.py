"""The terms that a bot names for what another player wants: cash, and deeds where they help."""

from typing import NamedTuple

from passgo.ai.classic import swaps
from passgo.ai.classic.trades import Standard, TradeValue

_MOST_EXTRAS = 3  # groups asked for, when cash is not enough
_WORTH_A_CLAUSE = 0.01  # the rise in the asker's chance that justifies changing their draft


class Terms(NamedTuple):
    trade: TradeValue
    price: int

    @property
    def partners_gain(self) -> float:
        return self.trade.gains(self.price)[1]


def terms_for(trade: TradeValue, standard: Standard) -> Terms | None:
    """Of the terms that meet the bot's standard, the best for the one who asks."""
    ownership = trade.valuation.ownership
    plain = _priced(trade, standard)
    if not trade.swap.given:
        return plain
    finishing = [
        trade.with_swap(swap)
        for swap in swaps.asking_more(ownership, trade.swap)
        if swap.sets_finished(ownership, trade.seat)[0] & ~trade.sets_finished[0]
    ]
    best = _best([_priced(each, standard) for each in finishing])
    if best and not (plain and best.partners_gain < plain.partners_gain + _WORTH_A_CLAUSE):
        return best
    return plain or _with_deeds(trade, standard)


def _with_deeds(trade: TradeValue, standard: Standard) -> Terms | None:
    """Adds the deeds that help most, until the partner's cash covers the rest."""
    for _ in range(_MOST_EXTRAS):
        wider = [*map(trade.with_swap, swaps.asking_more(trade.valuation.ownership, trade.swap))]
        if not wider:
            break
        wider.sort(key=lambda each: -each.surplus(each.lowest, standard))
        if best := _best([_priced(each, standard) for each in wider[:2]]):
            return best
        trade = wider[0]
    return None


def _priced(trade: TradeValue, standard: Standard) -> Terms | None:
    price = trade.most_to_pay(standard)
    return None if price is None else Terms(trade, price)


def _best(found: list[Terms | None]) -> Terms | None:
    return max(filter(None, found), key=lambda terms: terms.partners_gain, default=None)
