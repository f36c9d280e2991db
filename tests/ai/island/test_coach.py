"""Hints, ratings and chances."""

from random import Random

import pytest

from passgo.ai import coach
from passgo.engine.island.ruleset import RULESET
from tests.ai.island.games import moves, new_game, position, with_other_secrets
from tests.ai.island.test_bargaining import market, short_of_a_lighthouse
from tests.ai.island.test_play import shopping
from tests.engine.island.games import play


def test_someone_who_follows_every_hint_plays_a_whole_legal_game():
    game, scheduler = new_game(3, ["normal"] * 4)
    del scheduler.bots[0]
    for _ in range(1000):
        list(moves(game, scheduler))
        if game.state.over:
            break
        hint = coach.hint(game.view([0]), 0)
        assert any(map(str.isdigit, hint.reason)) or "about as well" in hint.reason
        assert len(hint.reason) < 240
        game.apply(0, hint.move)
    assert game.state.over


def test_advice_ignores_the_secrets_of_others_at_the_same_keyboard():
    game, scheduler = new_game(5, ["normal"] * 4)
    random = Random(0)
    for count, (request, _) in enumerate(moves(game, scheduler)):
        if count % 7 == 0:
            seat = request.seat
            other = with_other_secrets(game, set(range(4)) - {seat}, random)
            assert coach.hint(other.state, seat) == coach.hint(game.state, seat)
            other = with_other_secrets(game, range(4), random)
            assert coach.chances(other.state) == coach.chances(game.state)


def test_there_is_no_hint_for_a_seat_with_nothing_to_do():
    assert coach.hint(position().view([1]), 1) is None


def test_a_shop_hint_gives_the_basket_its_price_and_the_next_best():
    game = shopping([(8, 20), (20, 40), (15, 30)], {"bells": 23}, {"decorations": [30] * 7})
    assert coach.hint(game.view([0]), 0).reason == (
        "Buy slot 1 and slot 3: 50 Miles for 23 Bells."
        " Expect 50 Miles in the end, against 40 with slot 2."
    )


@pytest.mark.parametrize(
    ("words", "for_ann", "for_bo"),
    [
        ("offer Bo give $1 for 29 31", "good", "poor"),
        ("offer Bo give $25 for 29", "poor", "good"),
        ("offer Bo give $4 for 29", "fair", "fair"),
    ],
)
def test_an_offer_is_rated_from_each_side(words, for_ann, for_bo):
    game = market()
    offer = RULESET.parse(game.state, 0, words)
    verdicts = [coach.rate_offer(game.view([seat]), seat, 0, offer).verdict for seat in (0, 1)]
    assert verdicts == [for_ann, for_bo]


def test_the_coach_accepts_a_good_offer_and_counters_only_if_a_price_could_suit_both():
    def advice(words, **bo):
        game = market(bo=bo)
        play(game, 0, words)
        return coach.hint(game.view([1]), 1).move.word

    assert advice("offer Bo give $25 for 29") == "accept"
    assert advice("offer Bo give $1 for 29", skill="merchant") == "reject"
    game = short_of_a_lighthouse(decorations=[40] * 3)
    play(game, 0, "offer Cy give 25 27 for $9")
    assert coach.hint(game.view([2]), 2).move.take.piles == (25, 27)


def test_a_draft_that_cannot_be_made_gets_the_rule_as_its_answer():
    game = market()
    draft = RULESET.parse(game.state, 0, "offer Bo give $1 for 29 29")
    reason = RULESET.refusal(game.state, 0, draft)
    assert coach.rate_offer(game.view([0]), 0, 0, draft).reason == reason
    assert coach.asking_price(game.view([0]), 0, draft) == coach.Quote(None, reason)


def test_chances_start_even_and_follow_a_lead():
    assert coach.chances(position(4).state) == pytest.approx([0.25] * 4)
    game = position(4, setup={"Bo": {"decorations": [40] * 4}})
    play(game, 3, "resign")
    ann, bo, cy, di = coach.chances(game.state)
    assert (bo > 0.9, ann == pytest.approx(cy), di) == (True, True, 0)
