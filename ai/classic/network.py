"""A small neural network with two hidden layers, evaluated in integers.

The weights from one input to a whole layer are packed into one large integer, 64 bits to a unit,
so one multiplication serves every unit. That is four times as fast as lists of floats.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from operator import mul
from struct import Struct

from passgo.config import SHIPPED

PATH = SHIPPED / "bots" / "networks" / "classic.toml"
ONE = 1 << 16  # an input of 1
_WEIGHT_ONE = 1 << 12
_BITS = 64


class _Layer:
    def __init__(self, rows: Sequence[Sequence[float]], input_one: int) -> None:
        size = len(rows[0])
        *self.weights, biases = (
            sum(round(weight * _WEIGHT_ONE) << _BITS * unit for unit, weight in enumerate(row))
            for row in rows
        )
        # Each unit is offset by half its range, so that a negative one cannot borrow from the next.
        self._offsets = sum(1 << _BITS * (unit + 1) - 1 for unit in range(size))
        self.biases = biases * input_one + self._offsets
        self._units = Struct(f"<{size}q")

    def activations(self, sums: int) -> "map[int]":
        units = self._units
        return map(abs, units.unpack((sums ^ self._offsets).to_bytes(units.size, "little")))


class Network:
    """The activation is the absolute value. Inputs are from 0 to `ONE`."""

    def __init__(
        self, first: list[list[float]], second: list[list[float]], last: list[float]
    ) -> None:
        self._first, self._second = _Layer(first, ONE), _Layer(second, ONE * _WEIGHT_ONE)
        self._last = [weight / (ONE * _WEIGHT_ONE**2) for weight in last]

    def weigh(self, start: int, inputs: Sequence[int]) -> int:
        """What the inputs numbered from `start` add to the first layer. Such sums can be added."""
        return sum(map(mul, inputs, self._first.weights[start:]))

    def output(self, sums: int) -> float:
        first, second = self._first, self._second
        hidden = first.activations(sums + first.biases)
        deep = second.activations(sum(map(mul, hidden, second.weights), second.biases))
        output: float = sum(map(mul, deep, self._last))
        return output


@cache
def shipped_network() -> Network:
    return Network(**tomllib.loads(PATH.read_text("utf-8")))
