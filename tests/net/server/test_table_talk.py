"""Notes with offers, a pause that anyone asks for, and the last game's chat."""

import pytest

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from tests.net.harness import play, read, said, settle

DEEDS = {"setup": {"Ann": {"deeds": [1]}}}


async def test_a_note_reaches_the_partner_with_its_offer_and_no_later_one(harness):
    ann, bo = await harness.table("here open", scenario=DEEDS)
    await ann.play(*read(ann, "Ann offer Bo give 1 for $90"), note=" Last\nchance\x1b ")
    await settle(bo)
    assert bo.note(bo.view.offers[0].id).startswith("Last chance")
    assert "\x1b" not in said(bo)
    await play(ann, "Ann offer Bo give 1 for $80")
    assert ann.note(ann.view.offers[0].id) == ""


@pytest.mark.parametrize(
    ("line", "note", "reason"),
    [
        ("Ann offer Bo give 1 for $90", "x" * 301, "at most 300"),
        ("Ann offer Bo give 3 for $90", "Yours?", "Baltic"),
        ("Ann mortgage 1", "Sorry", "only with an offer"),
    ],
)
async def test_a_move_and_its_note_are_refused_together(harness, line, note, reason):
    ann, _ = await harness.table("here open", scenario=DEEDS)
    log, lines = ann.log.copy(), said(ann)
    with pytest.raises(Refused, match=reason):
        await ann.play(*read(ann, line), note=note)
    assert (ann.log, said(ann)) == (log, lines)


async def test_any_player_may_pause_and_any_player_may_end_that_pause(harness):
    ann, bo, cy = await harness.table("here open open", scenario={})
    await bo.pause(True)
    with pytest.raises(Refused, match="Bo has asked for a pause"):
        await play(ann, "Ann roll")
    await cy.pause(False)
    await play(ann, "Ann roll")


async def test_only_the_host_ends_the_hosts_pause(harness):
    ann, bo = await harness.table("here open")
    await bo.pause(True)
    await ann.pause(True)
    with pytest.raises(Refused, match="Only the host"):
        await bo.pause(False)


async def test_a_spectator_can_only_ask_for_a_pause(harness):
    ann, bo = await harness.table("here open")
    gran = await harness.guest(ann.table.invite)
    await gran.request(wire.Watch("Gran"))
    await gran.pause(True)
    await settle(ann)
    assert "Gran, who is watching, would like a pause." in said(ann)
    assert not ann.table.paused
    await bo.pause(True)
    with pytest.raises(Refused):
        await gran.pause(False)


async def test_after_a_rematch_the_chat_so_far_is_marked_as_the_last_games(harness):
    ann = await harness.host("here here", scenario={})
    await ann.say("Good game")
    await play(ann, "Bo resign")
    await ann.request(wire.Rematch())
    await ann.say("Again!")
    assert [(line.text, line.earlier) for line in ann.lines] == [
        ("Good game", True),
        ("Again!", False),
    ]
