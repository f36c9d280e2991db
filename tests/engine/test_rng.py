"""The dice are checked against a second reading of docs/dice.md, written from its words alone."""

from collections import Counter
from hashlib import blake2b
from itertools import count, islice

import pytest

from passgo.engine.rng import NUMBER_DIE, BadDice, Rng, new_secret

SECRET = bytes(range(16))


def stream(label):
    for counter in count():
        yield from blake2b(f"{label}:{counter}".encode(), key=SECRET).digest()


def test_dice_follow_the_published_method():
    rng = Rng(SECRET)
    due = (byte % 6 + 1 for byte in stream("dice") if byte < 252)
    assert [rng.throw(NUMBER_DIE) for _ in range(1000)] == list(islice(due, 1000))


def test_shuffles_follow_the_published_method():
    order, data = list(range(100)), stream("shuffle:chance")
    for last in range(99, 0, -1):
        while (number := next(data) * 256 + next(data)) >= 65536 // (last + 1) * (last + 1):
            pass
        other = number % (last + 1)
        order[last], order[other] = order[other], order[last]
    assert Rng(SECRET).shuffled("chance", range(100)) == order


def test_every_pair_of_faces_is_as_likely_as_another():
    rng = Rng(new_secret(1))
    pairs = Counter((rng.throw(NUMBER_DIE), rng.throw(NUMBER_DIE)) for _ in range(36_000))
    chi_square = sum((seen - 1000) ** 2 / 1000 for seen in pairs.values())
    assert (len(pairs), chi_square < 66.6) == (36, True)  # the 99.9th percentile for 35 degrees


def test_a_seed_gives_one_secret_and_no_seed_a_new_one_each_time():
    assert new_secret(7) == new_secret("7") == blake2b(b"seed:7", digest_size=16).digest()
    assert new_secret() != new_secret()


def test_loaded_dice_come_first_and_only_a_scenario_runs_out_of_them():
    playing_on = Rng(SECRET, loaded=[6])
    assert [playing_on.throw(NUMBER_DIE) for _ in "ab"] == [6, Rng(SECRET).throw(NUMBER_DIE)]
    with pytest.raises(BadDice, match="ran out"):
        Rng(SECRET, only_loaded=True).throw(NUMBER_DIE)
