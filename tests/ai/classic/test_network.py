from random import Random

import pytest

from passgo.ai.classic.network import ONE, Network


def test_packed_integers_give_what_plain_floats_do():
    random = Random(1)

    def rows(count, size):
        return [[random.uniform(-2, 2) for _ in range(size)] for _ in range(count)]

    def layer(inputs, weights):
        columns = zip(*weights, strict=True)
        return [abs(sum(map(float.__mul__, [*inputs, 1.0], column))) for column in columns]

    first, second, (last,) = rows(7, 5), rows(6, 3), rows(1, 3)
    inputs = [random.random() for _ in range(6)]
    network, whole = Network(first, second, last), [int(each * ONE) for each in inputs]
    expected = sum(map(float.__mul__, layer(layer(inputs, first), second), last))
    sums = network.weigh(0, whole[:2]) + network.weigh(2, whole[2:])
    assert network.output(sums) == pytest.approx(expected, abs=0.01)
