"""Warnings that all rulesets share: what is legal in an edition, but surely a slip."""

from collections import Counter
from collections.abc import Iterable, Iterator

from passgo.engine.sentences import in_words
from passgo.engine.short_names import FORMS, shipped_short_names
from passgo.engine.state import Edition
from passgo.engine.text import folded

_MOST_LISTED = 3


def square_key(edition: Edition, at: int) -> str:
    return f"squares[{at}] ({edition.squares[at].name})"


def repeated_names(edition: Edition, places: Iterable[int]) -> Iterator[str]:
    for name, count in Counter(edition.squares[at].name for at in places).items():
        if count > 1:
            yield f"squares: {count} are called {name}, so players cannot tell them apart."


def stale_labels(edition: Edition) -> Iterator[str]:
    """Short forms that belong to a shipped square, on a square with an unrelated name."""
    shipped = shipped_short_names(edition.ruleset)
    taken = {form for forms in shipped.values() for form in forms}
    stale = []
    for at, square in enumerate(edition.squares):
        forms = (getattr(square, form) for form in FORMS)
        left = [f for f in forms if f in taken and f not in shipped.get(square.name, ())]
        if unrelated := [form for form in left if not _abbreviates(form, square.name)]:
            stale.append(f'{square_key(edition, at)} as "{unrelated[0]}"')
    if stale:
        more = len(stale) - _MOST_LISTED
        shown = in_words([*stale[:_MOST_LISTED], *[f"{more} more"] * (more > 0)])
        yield (
            f"short, label and code: The board shows {shown}, left from other names."
            " Delete those keys, and add abbreviate = true at the top."
        )


def _abbreviates(form: str, name: str) -> bool:
    """Whether the form's letters come in the name, in order."""
    letters = iter(folded(name))
    return all(letter in letters for letter in folded(form) if letter.isalpha())
