"""Amounts of money that have only so much room."""

from passgo.engine.classic.edition import Edition
from passgo.tui.widgets.text import fitting


def fit_money(edition: Edition, amount: int, room: int) -> str:
    """The fullest form that fits, or else the shortest."""
    forms = edition.money_forms(amount)
    return fitting(room, *forms) or forms[-1]


def multiplier_forms(edition: Edition, times: int) -> tuple[str, ...]:
    """A utility's rent, which multiplies the dice, in ever fewer cells."""
    forms = edition.numbers.forms(times)
    return (f"{forms[0]}× dice", *(f"{form}×" for form in forms))
