"""What a bot says about a trade. Each reason is checked against the position before it is given."""

from passgo.ai.classic.board_stats import squares_in
from passgo.ai.classic.quotes import Terms
from passgo.ai.classic.trades import TradeValue
from passgo.engine.sentences import in_words

_PLENTY_OF_CASH = 1000


def sets_finished(trade: TradeValue) -> tuple[str, str]:
    """The sets that the trade finishes for its own seat and for the partner, in words."""
    mine, theirs = trade.sets_finished
    return _groups(trade, mine), _groups(trade, theirs)


def for_offer(trade: TradeValue, price: int, before: int | None) -> str:
    """`before` is the price at which the same trade was refused."""
    mine, theirs = sets_finished(trade)
    if mine and theirs:
        why = f"You finish {theirs}, and I finish {mine}."
    elif mine or theirs:
        why = f"It finishes {mine} for me." if mine else f"It finishes {theirs} for you."
    elif trade.swap.taken:
        held = _in_groups_of(trade, trade.seat, trade.swap.taken)
        why = (
            f"I am collecting {held}."
            if held
            else f"I want a share of {_groups(trade, trade.swap.taken)}."
        )
    else:
        why = f"It adds to your share of {_groups(trade, trade.swap.given)}."
    if before is None or before >= price:
        return why
    return f"{why} This is {_money(trade, price - before)} better for you than before."


def for_accepting(trade: TradeValue, price: int) -> str:
    if mine := sets_finished(trade)[0]:
        return f"Done: that finishes {mine} for me."
    if price < 0 and trade.valuation.ownership.build_plan_for(trade.seat).room:
        return "Done: I can build with that cash."
    return "Done: that is worth it to me."


def for_terms(asked: TradeValue, terms: Terms, *, conceding: bool = False) -> str:
    """Why the bot wants what it does for the trade that it was asked about, and what that is."""
    trade, price = terms
    extra = trade.swap.taken & ~asked.swap.taken
    if extra:
        squares = trade.valuation.view.edition.squares
        names = [squares[square].name for square in squares_in(extra)]
        also = "also " if asked.swap.taken else ""
        wants = f"I {also}want {in_words(names + [_money(trade, -price)] * (price < 0))}"
        wants += f", and will add {_money(trade, price)}" if price > 0 else ""
    elif price < 0:
        wants = f"I {'will come down to' if conceding else 'want'} {_money(trade, -price)}"
    elif price:
        wants = f"I {'will go up to' if conceding else 'can pay'} {_money(trade, price)}"
    else:
        wants = "I would do it with no cash"
    if extra and (mine := _groups(trade, trade.sets_finished[0] & ~asked.sets_finished[0])):
        return f"{_concern(asked)}. {wants}. Then I finish {mine}."
    mortgaged = trade.swap.taken & trade.valuation.ownership.mortgaged
    if price < 0 and mortgaged and not (trade.swap.given or trade.extras):
        return f"I must pay the bank its interest on that, so {wants}."
    pays_despite_a_loss = price > 0 and trade.swap.given and not asked.sets_finished[0]
    return f"{_concern(asked)}, {'but' if pays_despite_a_loss else 'so'} {wants}."


def for_refusing(trade: TradeValue) -> str:
    """When no terms would do."""
    if not trade.swap.given:
        return "That would cost me more than it brings."
    if trade.their_chance >= max(trade.valuation.chances) > 1.2 * trade.my_chance:
        return f"You are ahead already. {_concern(trade)}, and I see nothing to make up for it."
    if trade.sets_finished[1] and _has_idle_cash(trade):
        return f"{_concern(trade)}, and I have no set to spend your cash on."
    return f"{_concern(trade)}, and I see nothing of yours to make up for it."


def _concern(trade: TradeValue) -> str:
    """What most sets the bot's price."""
    ownership, (_, given, taken) = trade.valuation.ownership, trade.swap
    mine, theirs = sets_finished(trade)
    kept = ownership.owned[trade.seat]
    if broken := _groups(trade, ownership.sets_in(kept) & given):
        return f"That breaks up my {broken} set"
    if theirs:
        return f"That finishes {theirs} for you"
    if mine:
        return f"That finishes {mine} for me, but I need money to build"
    if collected := _in_groups_of(trade, trade.partner, given):
        return f"That adds to your share of {collected}"
    if given:
        return (
            f"That costs me my place in {_groups(trade, given)}"
            if not _in_groups_of(trade, trade.seat, given)
            else f"I am collecting {_in_groups_of(trade, trade.seat, given)}"
        )
    return "That finishes no set for me" if taken else "That moves no deed"


def _has_idle_cash(trade: TradeValue) -> bool:
    ownership = trade.valuation.ownership
    rich = trade.valuation.view.players[trade.seat].cash >= _PLENTY_OF_CASH * ownership.board.unit
    return rich and not ownership.sets_in(ownership.owned[trade.seat] ^ trade.moved)


def _in_groups_of(trade: TradeValue, seat: int, deeds: int) -> str:
    """The groups of these deeds in which this seat has others."""
    ownership = trade.valuation.ownership
    others = ownership.owned[seat] & ~trade.moved
    return _groups(trade, deeds & sum(mask for mask in ownership.board.masks if mask & others))


def _groups(trade: TradeValue, deeds: int) -> str:
    if not deeds:
        return ""
    board = trade.valuation.ownership.board
    groups = [group for group in board.groups if group.mask & deeds]
    return in_words(["the " * (not g.streets) + board.edition.name_of(g.name) for g in groups])


def _money(trade: TradeValue, amount: int) -> str:
    return trade.valuation.view.edition.money(amount)
