"""Writing and reading amounts in a board's own style: 1,500, 1.500 or 1,5 Mio."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from passgo.engine.text import folded, quoted, width

MOST_MONEY = 10**12
_USUAL_SHORT = {10**3: "{}k", 10**6: "{}M", 10**9: "{}B"}
_EXAMPLE = re.compile(r"\d+(?:(\D)(?:(\d{2,4})\1)*(\d{2,4}))?([.,])\d", re.ASCII)
_Size = Annotated[int, Meta(ge=10, le=MOST_MONEY)]


class NumberStyle(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    example: Annotated[str, Meta(max_length=20)] = "1,234,567.8"  # shows the separators
    short: dict[_Size, Annotated[str, Meta(max_length=10)]] = {}  # 1000000: "{} Mio"

    def problems(self) -> Iterator[str]:
        found = _EXAMPLE.fullmatch(self.example)
        if not found or found[1] == found[4]:
            yield (
                f"numbers.example: {quoted(self.example)} does not show the separators."
                ' Write a number with one decimal, like "1.234.567,8".'
            )
        for size, pattern in self.short.items():
            if str(size).rstrip("0") != "1":
                yield f"numbers.short.{size}: Use a power of ten, like 1000 or 1000000."
            if not re.fullmatch(r"\{\}[^\d{}]+", pattern):
                yield f'numbers.short.{size}: Write {{}} and then the word, like "{{}} Mio".'

    def write(self, amount: int) -> str:
        """The exact amount, in one of the board's own short forms if that loses nothing."""
        sign, amount = "-" * (amount < 0), abs(amount)
        size = _largest(self.short, amount) if self.short else 1
        if size > 1 and amount * 100 % size == 0:
            return sign + self._shortened(amount, size, self.short[size], 2)
        return sign + self._grouped(amount)

    def forms(self, amount: int) -> tuple[str, ...]:
        """The amount in ever fewer cells: exact at first, and then rounded towards zero."""
        sign, size = "-" * (amount < 0), abs(amount)
        forms = [self.write(size)]
        if size < 10_000:
            forms.append(str(size))
        else:
            for digits in (4, 3, 2):
                for patterns in (self.short, _USUAL_SHORT):
                    if (unit := _largest(patterns, size)) > 1:
                        places = max(digits - len(str(size // unit)), 0)
                        forms.append(self._shortened(size, unit, patterns[unit], places))
        kept = forms[:1]
        for form in forms:
            if width(form) < width(kept[-1]):
                kept.append(form)
        return tuple(sign + form for form in kept)

    def fit(self, amount: int, cells: int) -> str:
        """The fullest form that fits, or else the shortest."""
        forms = self.forms(amount)
        return next((form for form in forms if width(form) <= cells), forms[-1])

    def read(self, text: str) -> int | None:
        """The whole amount that someone typed, in this style or as 1500, 1,500 or 1.5k."""
        text = "".join(folded(text).split())
        for size, pattern in (*self.short.items(), *_USUAL_SHORT.items()):
            figure = text.removesuffix("".join(folded(pattern[2:]).split()))
            if figure != text and (amount := self._read_multiple(figure, size)) is not None:
                return amount
        return self._read_whole(text)

    def _read_multiple(self, figure: str, size: int) -> int | None:
        # Either mark starts the decimals, unless three digits follow and it is not the board's.
        decimal = rf"(?:{re.escape(self._marks[3])}|[.,](?!\d{{3}}$))(\d{{1,12}})$"
        whole, decimals, *_ = [*re.split(decimal, figure, flags=re.ASCII), ""]
        units = self._read_whole(whole)
        part, left = divmod(int(decimals or 0) * size, 10 ** len(decimals))
        return None if units is None or left else units * size + part

    def _read_whole(self, text: str) -> int | None:
        digits = re.sub(r"\D", "", text, flags=re.ASCII)
        if not 0 < len(digits) <= 15:
            return None
        amount = int(digits)
        spellings = (digits, f"{amount:,}", "".join(folded(self._grouped(amount)).split()))
        return amount if text in spellings else None

    @cached_property
    def _marks(self) -> tuple[str, int, int, str]:
        """The mark between groups, the digits in each group and in the last, the decimal mark."""
        found = _EXAMPLE.fullmatch(self.example)
        if not found:  # a stranger's server may send anything
            return ",", 3, 3, "."
        last = found[3] or "000"
        return found[1] or "", len(found[2] or last), len(last), found[4]

    def _grouped(self, amount: int) -> str:
        mark, each, last, _ = self._marks
        digits = str(amount)
        groups = [digits[-last:]]
        for end in range(len(digits) - last, 0, -each):
            groups.append(digits[max(end - each, 0) : end])
        return mark.join(reversed(groups))

    def _shortened(self, amount: int, size: int, pattern: str, places: int) -> str:
        whole, part = divmod(amount * 10**places // size, 10**places)
        decimals = f"{part:0{places}}".rstrip("0")
        figure = self._grouped(whole) + (self._marks[3] + decimals if decimals else "")
        return pattern.replace("{}", figure)


def _largest(patterns: dict[int, str], amount: int) -> int:
    return max((size for size in patterns if size <= amount), default=1)
