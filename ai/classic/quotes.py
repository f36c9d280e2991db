"""The terms that a bot names for what another player wants: cash, and deeds where they help."""

from heapq import nlargest
from typing import NamedTuple

from passgo.ai.classic import swaps
from passgo.ai.classic.trades import Standard, TradeValue

_MOST_EXTRAS = 3  # groups asked for, when cash is not enough
_MOST_WEIGHED = 3  # groups, for each of those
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
    mine = ownership.owned[trade.seat] ^ trade.moved
    finishing = [
        trade.with_swap(swap)
        for swap in swaps.asking_more(ownership, trade.swap)
        if ownership.sets_in(mine | swap.taken) & swap.taken & ~trade.swap.taken
    ]
    best = _best([_priced(each, standard) for each in finishing])
    if best and not (plain and best.partners_gain < plain.partners_gain + _WORTH_A_CLAUSE):
        return best
    return plain or _best([_with_deeds(each, standard) for each in (*finishing[:1], trade)])


def _with_deeds(trade: TradeValue, standard: Standard) -> Terms | None:
    """Adds the deeds that help most, until the partner's cash covers the rest."""
    ownership = trade.valuation.ownership
    collected = sum(mask for mask in ownership.board.masks if mask & ownership.owned[trade.seat])

    def appeal(deeds: int) -> int:
        return ownership.printed(deeds) + 2 * ownership.printed(deeds & collected)

    for _ in range(_MOST_EXTRAS):
        more = swaps.asking_more(ownership, trade.swap)
        likely = nlargest(_MOST_WEIGHED, more, key=lambda swap: appeal(swap.taken))
        wider = [*map(trade.with_swap, likely)]
        if not wider:
            break
        trade = max(wider, key=lambda each: each.surplus(each.lowest, standard))
        if terms := _priced(trade, standard):
            return terms
    return None


def _priced(trade: TradeValue, standard: Standard) -> Terms | None:
    price = trade.most_to_pay(standard)
    return None if price is None else Terms(trade, price)


def _best(found: list[Terms | None]) -> Terms | None:
    return max(filter(None, found), key=lambda terms: terms.partners_gain, default=None)
