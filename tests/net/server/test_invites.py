from math import log2

from passgo.net.server import invites


def test_an_invite_has_at_least_30_random_bits_and_a_code_more():
    bits = log2(len(set(invites.WORDS)))
    assert (
        30
        <= bits * len(invites.new_invite().split("-"))
        < bits * len(invites.new_code().split("-"))
    )


def test_an_invite_is_known_in_any_letter_case_and_with_any_separators():
    assert invites.same_word("Acorn_BELL.cat dog", "acorn-bell-cat-dog")
    assert not invites.same_word("acorn-bell-cat", "acorn-bell-cat-dog")
    assert not invites.same_word("-", "")
