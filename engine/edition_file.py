"""Reading one edition file: its keys, and what follows from them."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from passgo.engine.errors import BadInput, reported_in
from passgo.engine.files import read_table
from passgo.engine.house_rules import checked_defaults
from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.engine.short_names import FORMS, abbreviations
from passgo.engine.state import Edition
from passgo.engine.text import folded, quoted, suggestion
from passgo.engine.validation import convert, spelt_as


def parse_edition(path: Path) -> Edition:
    """A well-formed edition, which may still be unplayable."""
    table = read_table(path)
    written = _value(table, "ruleset", NAMES[0])
    with reported_in(path):
        if not (name := spelt_as(written, NAMES)):
            fix = suggestion(str(written), NAMES)
            raise BadInput(f"ruleset: {quoted(written)} is not known. {fix}")
        edition = convert(table, ruleset_named(name).edition_type)
        edition = replace(edition, rules=checked_defaults(edition))
    if edition.abbreviate:
        edition = _with_short_names(edition, _value(table, "squares"))
    return _with_ids_resolved(edition)


def _value(table: dict[str, Any], key: str, default: object = None) -> Any:
    return table.get(key if key in table else spelt_as(key, table) or "", default)


def _with_short_names(edition: Edition, written: list[dict[str, Any]]) -> Edition:
    forms = abbreviations(edition.ruleset, [square.name for square in edition.squares])
    squares = []
    for square, keys in zip(edition.squares, written, strict=True):
        pairs = zip(FORMS, forms[square.name], strict=True)
        squares.append(replace(square, **{f: text for f, text in pairs if not _value(keys, f)}))
    return replace(edition, squares=tuple(squares))


def _with_ids_resolved(edition: Edition) -> Edition:
    """Cards go to a square's name or number in place of its `id`, as every client knows those."""
    places: dict[str, int | str] = {
        folded(square.id): square.name if edition.named(square.name) == [at] else at
        for at, square in enumerate(edition.squares)
        if square.id
    }

    def resolved(card: Any) -> Any:
        to = getattr(card, "to", None)
        return replace(card, to=places.get(folded(to), to)) if isinstance(to, str) else card

    decks = {deck: tuple(map(resolved, getattr(edition, deck))) for deck in edition.deck_keys}
    return replace(edition, **decks)
