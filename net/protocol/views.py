"""Encoding views, moves and events. A view is split into fields, so that only changes are sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar, cast, get_args

from msgspec import DecodeError, Raw, Struct, ValidationError, msgpack, structs

from passgo.engine.events import Event
from passgo.engine.game import Ruleset
from passgo.engine.house_rules import rules_by_preset
from passgo.engine.moves import Move, Proposal
from passgo.engine.rulesets import ruleset_named
from passgo.engine.state import Edition, OpenOffer, State
from passgo.engine.text import printable
from passgo.net.protocol.messages import EditionSummary

T = TypeVar("T")
Fields = dict[str, Raw]
FIXED = ("edition", "rules")  # large, and the same for the whole game

UNDECODABLE = (DecodeError, UnicodeError, RecursionError)  # all that a bad frame can raise
encode = msgpack.Encoder().encode


@dataclass(frozen=True, slots=True)
class Played:
    """A move, or a batch of them: what happened, and the view that it left."""

    seat: int | None
    events: list[Event]
    view: State
    number: int = -1  # updates count from 0, which is the start


class _Typed(Struct):
    type: str


def raw(value: object) -> Raw:
    return Raw(encode(value))


def is_newer(data: Raw | bytes, known: Any) -> bool:
    """Whether this is of a type that a later version has added to the union `known`."""
    try:
        tag = msgpack.decode(data, type=_Typed).type
    except UNDECODABLE:
        return False
    return all(tag != kind.__struct_config__.tag for kind in get_args(known))


def edition_summary(name: str, edition: Edition) -> EditionSummary:
    """What set-up needs to know of an edition."""
    return EditionSummary(
        name=name,
        title=edition.title,
        ruleset=edition.ruleset,
        about=edition.about,
        presets=rules_by_preset(edition),
        tokens=edition.tokens,
        starting_money=edition.starting_money,
    )


def split(view: State) -> Fields:
    """The view's fields that can change."""
    return {name: raw(getattr(view, name)) for name in view.__struct_fields__ if name not in FIXED}


def changes(before: Fields, after: Fields) -> Fields:
    return {name: field for name, field in after.items() if before.get(name) != field}


class Codec:
    """Decodes what belongs to one ruleset."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self.offer_type: type[Proposal] = next(
            kind for kind in get_args(ruleset.move_type) if issubclass(kind, Proposal)
        )
        self._move: msgpack.Decoder[Move] = msgpack.Decoder(ruleset.move_type)
        self._events: msgpack.Decoder[list[Event]] = msgpack.Decoder(
            list[ruleset.event_type]  # type: ignore[name-defined]
        )
        self._fields: dict[str, Callable[[Raw], Any]] = {
            field.name: msgpack.Decoder(field.type).decode
            for field in structs.fields(ruleset.state_type)
        }
        self._fields |= {name: _shared(self._fields[name]) for name in FIXED}

    def move(self, data: Raw) -> Move:
        return self._move.decode(data)

    def proposal(self, offer: OpenOffer) -> Proposal:
        """The move that made an open offer."""
        kind = self.offer_type
        return kind(**{name: getattr(offer, name) for name in kind.__struct_fields__})

    def events(self, data: Raw | bytes) -> list[Event]:
        try:
            return self._events.decode(data)
        except ValidationError:
            each = msgpack.decode(data, type=list[Raw])
            known = [event for event in each if not is_newer(event, self.ruleset.event_type)]
            return self._events.decode(encode(known))

    def view(self, fields: Mapping[str, Raw]) -> State:
        values = self.fields(fields)
        try:
            return self.ruleset.state_type(**values)
        except TypeError as error:  # a field is missing
            raise ValidationError(str(error)) from None

    def patch(self, view: State, changed: Mapping[str, Raw]) -> State:
        """A new view, which shares with the old one the fields that did not change."""
        return structs.replace(view, **self.fields(changed))

    def fields(self, fields: Mapping[str, Raw]) -> dict[str, Any]:
        known = self._fields  # a newer server may send more
        return {name: known[name](data) for name, data in fields.items() if name in known}


def _shared(decode: Callable[[Any], T]) -> Callable[[Raw], T]:
    """Every table and screen gets one object, so a cache keyed by it need not compare boards."""
    cached = lru_cache(32)(decode)
    return lambda data: cached(bytes(data))


@cache
def codec_of(ruleset_name: str) -> Codec:
    return Codec(ruleset_named(ruleset_name))


def sanitized(value: T) -> T:
    """A message with no escape code in any of its text. The server may be a stranger's."""
    clean: Any = value
    if isinstance(value, str):
        clean = printable(value)
    elif isinstance(value, tuple):
        clean = tuple(map(sanitized, value))
    elif isinstance(value, Struct):
        clean = structs.replace(
            value, **{k: sanitized(v) for k, v in structs.asdict(value).items()}
        )
    return cast(T, clean)
