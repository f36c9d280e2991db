"""version-1.txt is the promise to other clients. Lines may be added to it, but never changed."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import inspect as types

from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.net.protocol import messages as wire

PROMISED = Path(__file__).with_name("version-1.txt")
BOOKKEEPING = {"revision", "last_id", "turn_id"}


def shapes(shape: types.Type, path: str) -> Iterator[str]:
    """A line for each map within the shape: where it is found, and its keys."""
    match shape:
        case types.Metadata():
            yield from shapes(shape.type, path)
        case types.UnionType():
            for option in shape.types:
                yield from shapes(option, path)
        case types.CollectionType():
            yield from shapes(shape.item_type, path)
        case types.DictType():
            yield from shapes(shape.value_type, path)
        case types.StructType():
            path += f".{shape.tag}" if shape.tag else ""
            fields = [field for field in shape.fields if field.name not in BOOKKEEPING]
            yield " ".join([f"{path}:", *(field.encode_name for field in fields)])
            for field in fields:
                yield from shapes(field.type, f"{path}.{field.encode_name}")


def todays() -> Iterator[str]:
    roots = {"request": wire.AnyRequest, "message": wire.AnyMessage}
    roots |= {"counsel": wire.AdviceReply, "log_page": wire.LogPage, "standing": wire.RoundScores}
    for name in NAMES:
        ruleset = ruleset_named(name)
        roots[f"{name}.move"] = ruleset.move_type
        roots[f"{name}.event"] = ruleset.event_type
        roots[f"{name}.view"] = ruleset.state_type
    for path, root in roots.items():
        yield from shapes(types.type_info(root), path)


def keys_in(lines) -> set[str]:
    return {f"{path} {key}" for path, *keys in map(str.split, lines) for key in ("", *keys)}


def test_no_message_move_event_or_view_of_version_1_loses_a_name():
    promised = keys_in(PROMISED.read_text(encoding="utf-8").splitlines())
    assert len(promised) > 500
    assert promised - keys_in(todays()) == set()
