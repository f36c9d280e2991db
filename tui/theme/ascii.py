"""A line filter that replaces Unicode glyphs with ASCII in every widget's output."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# Each glyph becomes one character, so layouts hold. Letters of any script are left alone.
_LOOK_ALIKES = {
    "+": "".join(map(chr, range(0x2500, 0x2580))) + "✚±",  # box drawing, unless named below
    "#": "".join(map(chr, range(0x2580, 0x25A0))) + "■▣▪▦",  # blocks, unless named below
    "*": "".join(map(chr, range(0x2801, 0x2900))) + "★✦◆•✿❀✱",
    "%": "♥",
    "&": "♠",
    "@": "♣",
    "/": "♪",
    "-": "─━═╌┄╴╶╸╺–—−▔",
    "|": "│┃║╎┆▏▕▎▊‖╹╻╵╷",
    "_": "▁▂▃",
    " ": "▀▄\u2800",
    ".": "·…░",
    ":": "▒",
    "^": "▲△↑▴⌂",
    "v": "▼▽↓▾✓✔",
    "<": "◀←◂‹«≤↵",
    ">": "▶→▸›»≥✈➤",
    "o": "●○◇◎□☆◉▢",
    "x": "×✗✘",
    "~": "≈",
    "=": "↔⇄≡♦",
    "'": "‘’",
    '"': "“”",
    "L": "£",
    "E": "€",
    "Y": "¥",
}
_ASCII = {ord(glyph): plain for plain, glyphs in _LOOK_ALIKES.items() for glyph in glyphs}


def to_ascii(text: str) -> str:
    return text.translate(_ASCII)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style) for text, style, _ in segments]


ASCII_ONLY = AsciiOnly()
