"""Validating user-written data against a type: lenient on spelling, precise in its errors."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from passgo.engine.errors import BadInput
from passgo.engine.text import folded, printable, quoted, suggestion

T = TypeVar("T")

_MOST_PROBLEMS = 20
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}
_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_shape_of = cache(types.type_info)


def convert(data: object, target: type[T], key: str = "") -> T:
    """The data as a `target`, or `BadInput` with the key, problem and fix of all that is wrong."""
    converter = _Converter()
    converted = converter.convert(data, _shape_of(target), key)  # type: ignore[arg-type]
    if problems := converter.problems:
        more = (
            [f"...and {len(problems) - _MOST_PROBLEMS} more."] if problems[_MOST_PROBLEMS:] else []
        )
        raise BadInput(*problems[:_MOST_PROBLEMS], *more)
    try:
        return msgspec.convert(converted, target, str_keys=True)
    except msgspec.ValidationError as error:
        raise BadInput(f"{key or 'The file'}: {error}.") from None


def spelt_as(word: object, known: Iterable[T]) -> T | None:
    """The known word that this is, whatever its case, spaces, hyphens and underscores."""
    wanted = _normalized(str(word))
    return next((each for each in known if _normalized(str(each)) == wanted), None)


@lru_cache(256)
def _normalized(word: str) -> str:
    return re.sub(r"(?<=\S)[\s_-]+(?=\S)", "", folded(word).strip()).replace("colour", "color")


class _Converter:
    def __init__(self) -> None:
        self.problems: list[str] = []

    def report(self, key: str, text: str) -> None:
        self.problems.append(f"{key}: {text}" if key else text)

    def expected(self, key: str, value: object, wanted: str) -> None:
        found = {list: "A list", dict: "A table", type(None): "Null"}.get(type(value))
        self.report(key, f"{found or quoted(value)} cannot go here. Write {wanted}.")

    def convert(self, value: Any, shape: types.Type, key: str) -> Any:
        match shape:
            case types.Metadata(extra={"picture": True}) if isinstance(value, str):
                return self.picture(value, key)
            case types.Metadata():
                return self.convert(value, shape.type, key)
            case types.BoolType():
                return self.boolean(value, key)
            case types.IntType() | types.FloatType():
                return self.number(value, shape, key)
            case types.StrType():
                return self.text(value, shape, key)
            case types.LiteralType():
                return self.choice(value, shape.values, key)
            case types.NoneType() if value is not None:
                return self.expected(key, value, "nothing")
            case types.UnionType():
                return self.union(value, shape, key)
            case types.DictType():
                return self.mapping(value, shape, key)
            case types.StructType():
                return self.struct(value, shape, key)
        return self.items(value, shape, key) if isinstance(shape, _LISTS) else value

    def boolean(self, value: object, key: str) -> bool | None:
        boolean = _BOOLEANS.get(str(value).strip().lower())
        if boolean is None:
            self.expected(key, value, "true or false")
        return boolean

    def number(self, value: Any, shape: types.IntType | types.FloatType, key: str) -> Any:
        whole = isinstance(shape, types.IntType)
        # Text such as "1.500" or "1,500" means different numbers in different countries.
        pattern = r"[+-]?\d{1,18}" if whole else r"[+-]?\d{1,18}(\.\d+)?"
        if isinstance(value, str) and re.fullmatch(pattern, value.strip(), re.ASCII):
            value = int(value) if whole else float(value)
        if type(value) is not int and (whole or type(value) is not float):
            return self.expected(key, value, f"a {'whole ' * whole}number, in digits alone")
        if shape.ge is not None and value < shape.ge:
            self.report(key, f"{value} is too small. The least is {shape.ge}.")
        if shape.le is not None and value > shape.le:
            self.report(key, f"{value} is too large. The most is {shape.le}.")
        return value

    def text(self, value: object, shape: types.StrType, key: str) -> Any:
        if not isinstance(value, str):
            return self.expected(key, value, "text, in quotes")
        text = unicodedata.normalize("NFC", re.sub(r"[\t\n]+", " ", value).strip())
        if printable(text) != text:
            self.report(key, f"{quoted(text)} holds a character that cannot be shown. Remove it.")
        elif shape.min_length and not text:
            self.report(key, "It is empty. Write something here.")
        elif shape.max_length and len(text) > shape.max_length:
            self.report(key, f"{quoted(text)} is too long. The most is {shape.max_length} letters.")
        return text

    def picture(self, text: str, key: str) -> str:
        """Unlike other text, it keeps its spaces and its line breaks."""
        lines = [line.rstrip() for line in text.rstrip().split("\n")]
        if any(printable(line) != line for line in lines):
            self.report(key, "It holds a tab, or a character that cannot be shown. Remove it.")
        return "\n".join(lines)

    def choice(self, value: object, choices: Iterable[Any], key: str) -> Any:
        chosen = spelt_as(value, choices)
        if chosen is None:
            fix = suggestion(str(value), map(str, choices))
            self.report(key, f"{quoted(value)} is not known. {fix}")
        return chosen

    def union(self, value: Any, shape: types.UnionType, key: str) -> Any:
        if value is None and shape.includes_none:
            return None
        tagged = {s.tag: s for s in shape.types if isinstance(s, types.StructType) and s.tag_field}
        if tagged and isinstance(value, dict):
            field = str(next(iter(tagged.values())).tag_field)
            written = spelt_as(field, value)
            if written is None:
                return self.report(key, f'It needs "{field}". {suggestion("", map(str, tagged))}')
            tag = self.choice(value[written], tagged, _child_key(key, field))
            return None if tag is None else self.struct(value, tagged[tag], key)
        attempts = []
        for option in shape.types:
            attempt = _Converter()
            converted = attempt.convert(value, option, key)
            if not attempt.problems:
                return converted
            attempts.append(attempt)
        self.problems += attempts[0].problems
        return None

    def items(self, value: object, shape: types.CollectionType, key: str) -> Any:
        if not isinstance(value, list | tuple):
            return self.expected(key, value, "a list, between [ and ]")
        if shape.min_length is not None and len(value) < shape.min_length:
            self.report(key, f"It lists {len(value)}. The least is {shape.min_length}.")
        if shape.max_length is not None and len(value) > shape.max_length:
            return self.report(key, f"It lists {len(value)}. The most is {shape.max_length}.")
        return [
            self.convert(item, shape.item_type, f"{key}[{index}]{_entry_name(item)}")
            for index, item in enumerate(value)
        ]

    def mapping(self, value: object, shape: types.DictType, key: str) -> Any:
        if not isinstance(value, dict):
            return self.expected(key, value, "a table of keys and values")
        converted = {}
        for written, item in value.items():
            place = _child_key(key, quoted(written)[1:-1])
            name = self.convert(written, shape.key_type, place)
            if name is not None and name in converted:
                self.report(place, "It is given twice. Remove one.")
            converted[name] = self.convert(item, shape.value_type, place)
        return converted

    def struct(self, value: object, shape: types.StructType, key: str) -> Any:
        if not isinstance(value, dict):
            return self.expected(key, value, "a table of keys and values")
        fields = {field.encode_name: field for field in shape.fields}
        converted: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
        misspelt = ""
        for written, item in value.items():
            name = written if written in fields else spelt_as(written, fields)
            if name in converted:
                self.report(_child_key(key, str(name)), "It is given twice. Remove one.")
            elif name:
                converted[name] = self.convert(item, fields[name].type, _child_key(key, name))
            elif not (shape.tag_field and spelt_as(written, [shape.tag_field])):
                fix = suggestion(str(written), fields)
                self.report(key, f"{quoted(written)} is not a known key. {fix}")
                misspelt += fix if fix.endswith("?") else ""
        for name, field in fields.items():
            if field.required and name not in converted and f'"{name}"' not in misspelt:
                self.report(_child_key(key, name), "It is missing. Add it.")
        return converted


def _child_key(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


def _entry_name(item: object) -> str:
    """An entry's own name, which is easier to find in a file than its number."""
    name = (item.get("name") or item.get("id")) if isinstance(item, dict) else None
    return f" ({quoted(name)[1:-1]})" if isinstance(name, str) else ""
