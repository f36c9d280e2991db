"""Long tokens, and the auth policy that never locks them out."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passgo.engine.errors import Refused
from passgo.net.protocol.messages import NewInvite, SeatSetup, Setup
from passgo.net.server.access import Identity, Limits
from passgo.net.server.auth_policy import AuthPolicy
from passgo.net.server.invites import new_code, new_invite
from passgo.net.server.server import Server
from passgo.net.server.tokens import TokenSigner

SIGNER = TokenSigner(b"secret")
RELAY = "relay example"


@pytest.mark.parametrize("word", [new_invite, new_code])
def test_a_token_is_short_and_gives_its_word_back_in_any_letter_case(word):
    word = word()
    token = SIGNER.issue(word)
    assert re.fullmatch("[a-z2-7]{20,21}", token)
    assert SIGNER.verify(token) == SIGNER.verify(token.upper()) == word
    assert SIGNER.issue(token) == token


@pytest.mark.parametrize("word", ["x", "club", "Our Club 2", "été", "cat-dog", "cat-" * 6 + "dog"])
def test_an_invite_that_someone_wrote_has_a_token_too(word):
    assert SIGNER.verify(SIGNER.issue(word)) == word


def test_tokens_that_friends_hold_keep_their_meaning():
    assert SIGNER.verify("yiekgjgelt64vn47rrfa") == "otter-maple-kite-drum"


def test_a_token_is_good_only_whole_and_only_at_its_own_host():
    token = SIGNER.issue("otter-maple-kite-drum")
    changed = [token[:i] + "ab"[token[i] == "a"] + token[i + 1 :] for i in range(len(token) - 1)]
    cut = [token[:length] for length in range(len(token))]
    assert not any(map(SIGNER.verify, changed + cut))
    assert TokenSigner(b"another").verify(token) is None


@given(st.text())
def test_no_other_text_is_a_token(text):
    assert SIGNER.verify(text) is None


@pytest.fixture
async def table():
    async with Server(Limits(wrong_invites_a_minute=2)) as server:
        yield server, await server.open(Setup(seats=(SeatSetup("here", "Ann"), SeatSetup("open"))))


async def test_strangers_guesses_lock_out_a_short_invite_but_never_a_token(table):
    server, game = table
    policy, invite = AuthPolicy(server), server.invite(game)
    for guess in ("wrong", SIGNER.issue(invite)):
        with pytest.raises(Refused, match="not right"):
            policy.admit(guess, RELAY)
    with pytest.raises(Refused, match="limit is 2 wrong invites"):
        policy.admit(invite, RELAY)
    admitted = policy.admit(policy.token(invite), RELAY)
    assert (admitted.table, admitted.word) == (game, invite)


async def test_a_token_ends_with_its_invite_and_is_then_no_wrong_guess(table):
    server, game = table
    policy = AuthPolicy(server)
    old = policy.token(server.invite(game))
    async with await server.connect(Identity(table=game, owner=True)) as ann:
        await ann.request(NewInvite())
    for _ in range(3):
        with pytest.raises(Refused, match="has been changed"):
            policy.admit(old, RELAY)
    assert policy.admit(server.invite(game), RELAY).table == game


async def test_without_a_key_only_an_invite_enters_a_lobby_of_authorized_keys(table):
    server, game = table
    policy = AuthPolicy(server, is_authorized=lambda key, address: True)
    for word in ("", "play", policy.token("play")):
        with pytest.raises(Refused):
            policy.admit(word, RELAY)
    assert not policy.admit(policy.token(server.invite(game)), RELAY).lobby
