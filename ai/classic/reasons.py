"""What a bot says about a trade."""

from passgo.ai.classic.deals import Deal


def sets_finished(deal: Deal) -> tuple[str, str]:
    """The sets that the deal finishes for its own seat and for the partner, in words."""
    survey, moved = deal.judge.survey, deal.moved

    def finished(seat: int) -> str:
        groups = survey.sets_in(survey.owned[seat] ^ moved)
        return " and ".join(g.name.replace("_", " ") for g in groups if g.mask & moved)

    return finished(deal.seat), finished(deal.partner)


def for_offer(deal: Deal) -> str:
    mine, theirs = sets_finished(deal)
    if mine and theirs:
        return f"You finish {theirs}, and I finish {mine}."
    if mine:
        return f"It finishes {mine} for me, and I am paying for that."
    return f"It finishes {theirs} for you." if theirs else "It is more use to me than to you."


def for_accepting(deal: Deal) -> str:
    mine, _ = sets_finished(deal)
    return f"Done: that finishes {mine} for me." if mine else "That is a fair price."


def for_counter(deal: Deal, price: int) -> str:
    _, theirs = sets_finished(deal)
    money = deal.judge.view.edition.money
    terms = f"I can pay {money(price)}" if price > 0 else f"I want {money(-price)}"
    terms = terms if price else "I would swap with no cash"
    return f"That finishes {theirs} for you, so {terms}." if theirs else f"For that {terms}."


def for_refusing(deal: Deal) -> str:
    mine, theirs = sets_finished(deal)
    if theirs and deal.their_chance >= max(deal.judge.chances):
        return f"You are ahead already, and that hands you {theirs}."
    if theirs:
        return f"{theirs.capitalize()} is worth more to you than " + (
            f"{mine} is to me." if mine else "you can pay me."
        )
    if deal.swap.taken and not deal.swap.taken & ~deal.judge.survey.mortgaged:
        return "Mortgaged deeds are little use to me."
    return "I would lose more than I gain."
