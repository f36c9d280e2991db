"""What a bot says about a trade."""

from passgo.ai.classic.trades import TradeValue


def sets_finished(deal: TradeValue) -> tuple[str, str]:
    """The sets that the deal finishes for its own seat and for the partner, in words."""
    ownership, moved = deal.valuation.ownership, deal.moved

    def finished(seat: int) -> str:
        new = ownership.sets_in(ownership.owned[seat] ^ moved) & moved
        return " and ".join(
            g.name.replace("_", " ") for g in ownership.board.groups if g.mask & new
        )

    return finished(deal.seat), finished(deal.partner)


def for_offer(deal: TradeValue) -> str:
    mine, theirs = sets_finished(deal)
    if mine and theirs:
        return f"You finish {theirs}, and I finish {mine}."
    if mine:
        return f"It finishes {mine} for me, and this is what that is worth."
    if theirs:
        return f"It finishes {theirs} for you."
    return "I am collecting those." if deal.swap.taken else "That is more use to you than to me."


def for_accepting(deal: TradeValue) -> str:
    mine, _ = sets_finished(deal)
    return f"Done: that finishes {mine} for me." if mine else "That is a fair price."


def for_counter(deal: TradeValue, price: int) -> str:
    _, theirs = sets_finished(deal)
    terms = _terms(deal, price)
    return f"That finishes {theirs} for you, so {terms}." if theirs else f"For that {terms}."


def for_refusing(deal: TradeValue, price: int | None = None) -> str:
    """With a `price`, that is what it would take; without, no price would do."""
    if price is not None:
        return f"No deal. {for_counter(deal, price)}"
    mine, theirs = sets_finished(deal)
    if theirs and deal.their_chance >= max(deal.valuation.chances):
        return f"You are ahead already, and that hands you {theirs}."
    if theirs:
        against = f"{mine} is to me" if mine else "you can pay me"
        return f"Finishing {theirs} is worth more to you than {against}."
    return "I would lose more than you can pay me."


def _terms(deal: TradeValue, price: int) -> str:
    money = deal.valuation.view.edition.money
    if not price:
        return "I would swap with no cash"
    return f"I can pay {money(price)}" if price > 0 else f"I want {money(-price)}"
