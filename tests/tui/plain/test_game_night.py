"""Undo, finishing, notes and pauses in plain mode."""

import pytest

from tests.tui.plain.user import HERE, OPEN

ON_BALTIC = {"dice": [1, 2], "moves": ["Ann roll"], "setup": {"Bo": {"deeds": [1]}}}


@pytest.fixture
async def pair(host, guest_of):
    ann = await host(HERE, OPEN, **ON_BALTIC)
    bo = await guest_of(ann)
    await bo.types("Bo")
    return ann, bo


async def test_undo_asks_the_question_again(pair):
    ann, _ = pair
    told = await ann.types("buy", "undo")
    assert "Ann took back" in told
    assert "Baltic" in told.splitlines()[-1]


@pytest.mark.parametrize(("answer", "owner"), [("undo yes", None), ("undo no", 0)])
async def test_a_bare_yes_does_not_answer_a_request_to_undo(pair, answer, owner):
    ann, bo = pair
    await ann.types("buy")
    await bo.types("mortgage 1")
    assert "Waiting for Bo to allow Ann's undo." in await ann.types("undo")
    assert "Type undo yes or undo no." in await bo.types("yes")
    assert "not being asked" in await ann.types("undo yes")
    await bo.types(answer)
    assert (bo.client.table.undo, bo.client.view.owners[3]) == (None, owner)


async def test_at_a_shared_keyboard_the_other_player_is_asked_by_name(host):
    both = await host(HERE, HERE, **ON_BALTIC)
    assert "Bo, do you agree?" in await both.types("buy", "Bo mortgage 1", "Ann undo")
    assert "for $60. Bo mortgaged Mediterranean" in await both.types("")
    await both.types("undo yes")
    assert both.client.view.owners[3] is None


async def test_finish_sets_a_clock_calls_the_last_round_and_calls_it_off(pair):
    ann, bo = pair
    assert "in 20 minutes" in await ann.types("finish 20")
    assert "This round is the last" in await ann.types("finish")
    assert "with no clock" in await ann.types("finish off")
    assert "finish off to play on" in await ann.types("finish 0")
    assert "a number of minutes, or off" in await ann.types("finish soon")
    assert "Only the host" in await bo.types("finish")


async def test_a_note_goes_with_the_next_offer_only(pair):
    ann, _ = pair
    told = await ann.types("note Pretty please", "buy", "offer Bo give $70 for 1")
    assert "With the offer, Ann says: Pretty please" in told
    assert "Pretty" not in await ann.types("offer Bo give $80 for 1")


async def test_a_line_after_a_slash_is_chat(pair):
    ann, _ = pair
    assert await ann.types("/buy; end") == "Ann says: buy; end"


async def test_a_guest_pauses_and_goes_on(pair):
    _, bo = pair
    assert "Bo has asked for a pause." in await bo.types("pause")
    assert "The game goes on." in await bo.types("unpause")
