"""The random number generator for dice and shuffles, as specified in docs/dice.md."""

import secrets
from collections.abc import Iterator, Sequence
from hashlib import blake2b, sha256
from itertools import count
from typing import TypeVar

from msgspec import Struct

from passgo.engine.errors import PassgoError

T = TypeVar("T")
Face = int | str
F = TypeVar("F", bound=Face)

NUMBER_DIE = (1, 2, 3, 4, 5, 6)
SECRET_BYTES = 16
_BIASED_BYTES = bytes(range(252, 256))  # 252 is the largest multiple of six in a byte


class BadDice(PassgoError):
    """A scenario's dice ran out, or its next face is not on the die being thrown."""


def new_secret(seed: int | str | None = None) -> bytes:
    """An unpredictable secret, or the one that this seed always gives."""
    if seed is None:
        return secrets.token_bytes(SECRET_BYTES)
    return blake2b(f"seed:{seed}".encode(errors="replace"), digest_size=SECRET_BYTES).digest()


def commitment(secret: bytes) -> str:
    """The hash published before the first roll, to prove later that the secret was fixed."""
    return sha256(secret).hexdigest()


class Rng(Struct):
    secret: bytes
    loaded: list[Face] = []  # a scenario's faces, thrown before any others
    only_loaded: bool = False
    blocks: int = 0  # how many hashes the dice have used
    block: bytes = b""
    used: int = 0

    def throw(self, faces: Sequence[F]) -> F:
        """One throw of a six-sided die with these faces."""
        if self.loaded or self.only_loaded:
            return self._throw_loaded(faces)
        while self.used == len(self.block):
            self.block = self._hash("dice", self.blocks).translate(None, _BIASED_BYTES)
            self.blocks += 1
            self.used = 0
        self.used += 1
        return faces[self.block[self.used - 1] % 6]

    def shuffled(self, label: str, items: Sequence[T]) -> list[T]:
        """The items in an order that only the secret and the label decide."""
        order = list(items)
        numbers = self._numbers(f"shuffle:{label}")
        for last in range(len(order) - 1, 0, -1):
            fair = 65536 - 65536 % (last + 1)
            pick = next(number for number in numbers if number < fair) % (last + 1)
            order[last], order[pick] = order[pick], order[last]
        return order

    def _throw_loaded(self, faces: Sequence[F]) -> F:
        if not self.loaded:
            raise BadDice("The dice ran out.")
        face = self.loaded.pop(0)
        if face in faces:
            return faces[faces.index(face)]
        if not self.only_loaded:
            # People played on differently from the scenario, so its other faces no longer fit.
            self.loaded.clear()
            return self.throw(faces)
        sides = ", ".join(map(str, dict.fromkeys(faces)))
        raise BadDice(f"The next of the dice is {face!r}, but this die shows {sides}.")

    def _numbers(self, label: str) -> Iterator[int]:
        for counter in count():
            block = self._hash(label, counter)
            for start in range(0, len(block), 2):
                yield block[start] << 8 | block[start + 1]

    def _hash(self, label: str, counter: int) -> bytes:
        return blake2b(f"{label}:{counter}".encode(), key=self.secret).digest()
