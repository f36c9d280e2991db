"""Whom a hint should not approach, going by the refusals that the view records."""

from passgo.engine.state import State

LONGEST_SILENCE = 16  # rounds


def unwilling_partners(view: State, seat: int) -> set[int]:
    """Those who refused this seat lately, and those whom it has refused in this round.

    Each refusal doubles the wait. The second kind matters since a counter may be the refusal.
    """
    unwilling = set()
    for each in view.rejections:
        rounds = view.round - each.round
        if each.maker == seat and rounds < min(2**each.times, LONGEST_SILENCE):
            unwilling.add(each.partner)
        elif each.partner == seat and not rounds:
            unwilling.add(each.maker)
    return unwilling
