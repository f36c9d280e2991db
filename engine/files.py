"""Reading a TOML or JSON file in any Unicode encoding, with helpful syntax errors."""

import codecs
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from passgo.engine.errors import BadInput, reported_in
from passgo.engine.text import quoted

MOST_BYTES = 1024 * 1024
_MOST_KEY_PARTS = 16
# Text in quotes, closed or not, is one token, as is a comment: the dots in them are not a key's.
_TOML_TOKEN = re.compile(
    r"""(?P<name> [\w -]++ | \t++
      | "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5} | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
      | " (?: [^"\\\n]++ | \\. )*+ "? | ' [^'\n]*+ '?
    ) | \#[^\n]*+ | .""",
    re.VERBOSE | re.DOTALL,
)
_BYTE_ORDER_MARKS = (  # UTF-32 first, since its mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Common syntax mistakes: a pattern for the line, and the fix.
_CURLY_QUOTES = (r"[“”‘’]", 'Use straight quotes ("), not curly ones.')
_MARKED_NUMBER = (
    r"[=\[,]\s*[^\w\s\"'\[{+#-]\s?\d"  # $400
    r"|[=\[,]\s*\d[\d_]*\s*[^\w\s\"',.=\]}#]"  # 400 €
    r"|=\s*\d[\d_]*( *[^\W\d_]+\s*([,}#]|$)|[ ,']\d{3}|\.\d+[. ]+\w)"  # 4 Mio, 4,000, 4.000.000
)
_TOML_MISTAKES = (
    _CURLY_QUOTES,
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in small letters."),
    (_MARKED_NUMBER, "Write a number as digits alone, like 1500: no sign, unit or separator."),
    (r'"[^"]*\\[^"\\]', "In a path, use / in place of \\."),
    (r"^\s*[\w-]+\s*:", "Put = between a key and its value."),
    (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
    (r"^\s*\{", "Check the commas on this line and at the end of the one before."),
)
_JSON_MISTAKES = (
    _CURLY_QUOTES,
    (r"^\s*(//|/\*|#)", "JSON has no comments. Remove it, or write the file as TOML."),
    (r"[]},]\s*$", "Check the commas: one between items, and none after the last."),
)


def read_table(path: Path, *, may_be_empty: bool = False) -> dict[str, Any]:
    """The file's keys and values, or `BadInput` naming the file and the problem."""
    with reported_in(path):
        text = read_text(path)
        if may_be_empty and not text.strip():
            return {}
        return _parse(text, is_json=path.suffix.lower() == ".json")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise BadInput("There is no such file.") from None
    except OSError as error:
        raise BadInput(f"It cannot be read ({error.strerror}).") from None
    except ValueError:
        raise BadInput("That is not a file's name.") from None
    if len(data) > MOST_BYTES:
        raise BadInput("It is larger than the limit of 1 MiB.")
    # Old DOS editors end a file with Ctrl-Z.
    return re.sub(r"\r\n?", "\n", _decode(data)).lstrip("\ufeff").rstrip("\x1a")


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Windows' older code pages cannot be told apart, and a wrong guess garbles names.
        line = data[: error.start].count(b"\n") + 1
        raise BadInput(f"Line {line} is not {encoding.upper()}. Save the file as UTF-8.") from None


def _parse(text: str, is_json: bool) -> dict[str, Any]:
    # Text pasted from a web page or a chat brings no-break spaces, and its code block's fences.
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text.replace("\xa0", " "))
    if not text.strip():
        raise BadInput("It is empty.")
    try:
        if is_json or text.lstrip().startswith("{"):
            table = json.loads(text, object_pairs_hook=_without_repeats)
        else:
            _check_key_depth(text)
            table = tomllib.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(_syntax_problem("JSON", error.msg, text, error.lineno)) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        raise BadInput(_syntax_problem("TOML", cause, text, number)) from None
    except (RecursionError, ValueError):
        raise BadInput("It nests too deeply, or holds a number that is too long.") from None
    if not isinstance(table, dict):
        raise BadInput("It must hold keys and their values, between { and }.")
    return table


def _check_key_depth(text: str) -> None:
    """tomllib's time and memory grow with the square of the number of parts in a dotted key."""
    parts = 0
    for token in _TOML_TOKEN.finditer(text):
        if token.lastgroup != "name":
            parts = parts + 1 if token[0] == "." else 0
        if parts >= _MOST_KEY_PARTS:
            line = text.count("\n", 0, token.start()) + 1
            raise BadInput(f"Line {line} has a key of more than {_MOST_KEY_PARTS} dotted parts.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"The key {quoted(key)} is given twice. Remove one.")
        table[key] = value
    return table


def _syntax_problem(language: str, cause: str, text: str, number: int) -> str:
    line = text.split("\n")[number - 1][:500]
    mistakes = _TOML_MISTAKES if language == "TOML" else _JSON_MISTAKES
    fix = next((f" {fix}" for pattern, fix in mistakes if re.search(pattern, line)), "")
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        fix = " The key is given twice; remove one."
    return f"Line {number}, {quoted(line.strip())}, is not valid {language} ({cause}).{fix}"
