"""Stored keys, tags and values come from Python names, so a rename could break old saves.

stored-format-1.txt lists those of the first release. Lines may be added, but never changed.
"""

from pathlib import Path

from msgspec import inspect as types

from passgo.engine.rulesets import NAMES, ruleset_named

PINNED = Path(__file__).with_name("stored-format-1.txt")


def names_in(shape, path):
    """Yield (path, name) for each key, tag and literal value that the type can encode."""
    match shape:
        case types.Metadata():
            yield from names_in(shape.type, path)
        case types.LiteralType():
            yield from ((path, f"={value}") for value in shape.values)
        case types.UnionType():
            for option in shape.types:
                yield from names_in(option, path)
        case types.CollectionType():
            yield from names_in(shape.item_type, path)
        case types.DictType():
            yield from names_in(shape.key_type, path)
            yield from names_in(shape.value_type, path)
        case types.NamedTupleType():  # encoded as a list, so the order matters
            yield from ((path, f"{n}:{field.name}") for n, field in enumerate(shape.fields))
        case types.StructType():
            if shape.tag:
                yield path, f"{shape.tag_field}={shape.tag}"
                path += f".{shape.tag}"
            for field in shape.fields:
                yield path, field.encode_name
                yield from names_in(field.type, f"{path}.{field.encode_name}")


def current_names():
    for name in NAMES:
        for part in ("game", "move", "event"):
            root = getattr(ruleset_named(name), f"{part}_type")
            yield from names_in(types.type_info(root), f"{name}.{part}")


def test_no_stored_game_move_or_event_loses_a_key_tag_or_value():
    lines = map(str.split, PINNED.read_text(encoding="utf-8").splitlines())
    pinned = {(path, name) for path, *names in lines for name in names}
    assert ("classic.game", "luck") in pinned
    assert pinned - set(current_names()) == set()
