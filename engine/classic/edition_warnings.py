"""What is legal in a classic edition, but surely a slip."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from passgo.engine.classic.edition import DECKS, Edition
from passgo.engine.classic.rules import HouseRules
from passgo.engine.edition_warnings import repeated_names, square_key, stale_labels

_FAR = 4  # times its neighbours' price
_RENT_STEPS = ("bare", "one house", "two houses", "three houses", "four houses", "a hotel")


def edition_warnings(edition: Edition) -> Iterator[str]:
    yield from _sums_out_of_scale(edition)
    yield from _falling_rents(edition)
    yield from _stray_prices(edition)
    for color, squares in edition.sets.items():
        if len(squares) == 1 and edition.squares[squares[0]].color:
            yield (
                f"{square_key(edition, squares[0])}.color: It is the only {color} street, so"
                " whoever buys it can build at once. Give it a neighbor's color."
            )
    yield from repeated_names(edition, edition.deeds)
    yield from stale_labels(edition)
    if re.search(r"\d", edition.currency):
        yield (
            f'currency: It holds digits, so 1500 is shown as "{edition.money(1500)}". Write the'
            ' sign alone, or {} where the amount goes: "{} €". Separators go in [numbers].'
        )


def _sums_out_of_scale(edition: Edition) -> Iterator[str]:
    """Each sum against the price of a typical deed, within bounds that real boards keep well."""
    price, money = edition.typical_price, edition.money
    cash = edition.rules.get("starting_cash", HouseRules().starting_cash)
    if not 1.5 * price <= cash <= 100 * price:
        yield (
            f"rules.starting_cash: Players start with {money(cash)}, and a typical deed costs"
            f" {money(price)}. Try starting_cash = {price * 15 // 2} under [rules]."
        )
    sums = [("salary", edition.salary, 20), ("bail", edition.bail, 100)]
    sums += [(f"house_cost.{key}", cost, 50) for key, cost in edition.house_cost.items()]
    sums += [
        (f"{square_key(edition, at)}.amount", edition.squares[at].amount, 50)
        for at in edition.squares_of("tax")
    ]
    for key, amount, times in sums:
        if amount and not price / times <= amount <= price * 20:
            yield f"{key}: It is {money(amount)}, and a typical deed costs {money(price)}."
    for deck in DECKS:
        cards = getattr(edition, deck)
        most = [(card.id, max(card.amount, card.house, card.hotel)) for card in cards]
        if odd := [(id_, n) for id_, n in most if n and not price / 250 <= n <= price * 20]:
            others = f" So are {len(odd) - 1} more cards'." * (len(odd) > 1)
            yield (
                f"{deck} ({odd[0][0]}): Its {money(odd[0][1])} is out of scale, as a typical deed"
                f" costs {money(price)}.{others}"
            )


def _falling_rents(edition: Edition) -> Iterator[str]:
    for at in edition.deeds:
        square = edition.squares[at]
        write = edition.numbers.write if square.kind == "utility" else edition.money
        for step, (before, after) in enumerate(pairwise(square.rent), 1):
            if after < before:
                when = _RENT_STEPS[step] if square.color else f"{step + 1} owned"
                yield (
                    f"{square_key(edition, at)}.rent: It falls from {write(before)} to"
                    f" {write(after)} with {when}. Check for a digit too many or too few."
                )
                break


def _stray_prices(edition: Edition) -> Iterator[str]:
    """A deed's neighbours are the deeds of its kind nearest to it: two on each side."""
    for at in edition.deeds:
        square = edition.squares[at]
        alike = edition.squares_of(square.kind)
        index = alike.index(at)
        others = [*alike[max(index - 2, 0) : index], *alike[index + 1 : index + 3]]
        prices = [edition.squares[other].price for other in others]
        far = [p for p in prices if not p / _FAR < square.price < p * _FAR]
        if prices and far == prices:
            yield (
                f"{square_key(edition, at)}.price: It is {edition.money(square.price)}, and its"
                f" neighbors cost about {edition.money(median_low(prices))}."
            )
