"""Short names for squares whose file leaves them out and asks for `abbreviate`."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache

from passgo.config import SHIPPED
from passgo.engine.squares import NAME_FORMS
from passgo.engine.text import clipped, folded, width

FORMS = ("short", "label", "code")
_COMMON = 3  # a word in this many names, such as "Street" or "Rue", tells none of them apart


@cache
def shipped_short_names(ruleset: str) -> dict[str, list[str]]:
    """The `short`, `label` and `code` of the squares on the boards that ship, by whole name."""
    tables = tomllib.loads((SHIPPED / "short_names.toml").read_text(encoding="utf-8"))
    names: dict[str, list[str]] = tables.get(ruleset, {})
    return names


def abbreviations(ruleset: str, names: Sequence[str]) -> dict[str, Sequence[str]]:
    """The three short forms of each name on one board."""
    known = shipped_short_names(ruleset)
    uses = Counter(word for name in set(names) for word in set(_words(folded(name))))
    return {name: known.get(name) or _abbreviated(name, uses) for name in names}


def _abbreviated(name: str, uses: Counter[str]) -> list[str]:
    words = _words(name) or [name]
    words = [word for word in words if not word.islower()] or words  # "de", "la", "of"
    own = [word for word in words if uses[folded(word)] < _COMMON] or words
    rarest = min(own, key=lambda word: (uses[folded(word)], -width(word)))
    forms = []
    for form in FORMS:
        cells = NAME_FORMS[form]
        whole = (each for each in (name, " ".join(own), rarest) if width(each) <= cells)
        cut = clipped(rarest, cells - 1) + "." if form == "short" else clipped(rarest, cells)
        forms.append(next(whole, cut))
    return forms


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s-]+", name)
