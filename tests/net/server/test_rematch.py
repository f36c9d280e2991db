"""Rematches: votes, the running score, changes of players and rules, and extra money."""

import pytest
from msgspec.structs import replace

from passgo.engine.errors import PassgoError, Refused
from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.saves.catalog import list_games
from passgo.net.saves.verify import verify
from tests.net.harness import play, said, settle
from tests.net.server.test_gathering import resumed

ANN, BO = SeatSetup("here", "Ann"), SeatSetup("open", "Bo")


async def finished(harness, kinds="here open"):
    """Ann has won."""
    ann, *guests = await harness.table(kinds, scenario={})
    for guest in guests:
        await play(guest, f"{guest.table.seats[guest.seats[0]].name} resign")
    await settle(ann, *guests)
    return ann, *guests


async def test_a_vote_outlasts_a_dropped_link_and_keeps_its_seat(harness):
    ann, bo = await finished(harness)
    await bo.request(wire.Rematch())
    harness.cut(bo)
    await ann.until(lambda: ann.table.seats[1].presence == "away")
    assert ann.table.seats[1].rematch
    await ann.request(wire.Rematch())
    bo = await harness.guest(ann.table.invite, key="Bo's key")
    assert (bo.table.stage, bo.seats) == ("playing", (1,))


async def test_a_vote_outlasts_a_restart_but_leaves_nobody_behind(harness):
    ann, _ = await finished(harness)
    await ann.request(wire.Rematch())
    ann, invite = await resumed(harness, ann)
    await ann.settled()
    assert (ann.table.stage, ann.table.seats[0].rematch) == ("over", True)
    bo = await harness.guest(invite, key="Bo's key")
    await bo.request(wire.Rematch())
    assert (bo.table.stage, bo.seats) == ("playing", (1,))


async def test_opening_a_game_that_has_had_its_rematch_starts_no_other(harness):
    ann = await harness.host("here here", scenario={})
    await play(ann, "Bo resign")
    first = ann.table.id
    await ann.request(wire.Rematch())
    await harness.restart()
    ann = await harness.owner(await harness.server.resume(first))
    assert (ann.table.stage, len(list_games())) == ("over", 2)


async def test_the_running_score_follows_names_through_changes_and_a_restart(harness):
    ann, bo = await finished(harness)
    assert (bo.table.games_played, [seat.wins for seat in bo.table.seats]) == (1, [1, 0])
    await ann.request(wire.ChangeRematch(Setup(seats=(BO, ANN))))
    await bo.request(wire.Rematch())
    await play(bo, "Bo resign")
    ann, _ = await resumed(harness, ann)
    score = {seat.name: seat.wins for seat in ann.table.seats}
    assert (ann.table.games_played, score) == (2, {"Bo": 0, "Ann": 2})


async def test_a_change_needs_a_new_vote_from_those_who_stay_and_none_from_the_rest(harness):
    ann, bo, cy = await finished(harness, "here open open")
    await bo.request(wire.Rematch())
    seats = (ANN, BO, SeatSetup("bot", level="hard"))
    await ann.request(wire.ChangeRematch(Setup(seats=seats, preset="short", hints=False)))
    await settle(ann, bo, cy)
    assert [seat.rematch for seat in bo.table.seats] == [True, False, False]
    assert bo.table.rematch_plan.startswith("Ann, Bo and Bolt (hard bot); ")
    await bo.request(wire.Rematch())
    await settle(ann, bo, cy)
    assert (bo.table.stage, bo.view.rules.deal, bo.table.hints) == ("playing", 3, False)
    assert (bo.seats, cy.seats, cy.connected, bo.table.rematch_plan) == ((1,), (), True, "")


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup(seats=(ANN,)), "players"),
        (Setup(seats=(ANN, SeatSetup("open", "Zed"))), "No guest is called"),
        (Setup(seats=(ANN, SeatSetup("bot", level="mine.py:Mine"))), "own command line"),
        (Setup(seats=(ANN, BO), rules={"nonsense": 1}), "no rule"),
        (Setup(seats=(ANN, BO, *[SeatSetup("bot")] * 6), rules={"deal": 4}), "deeds each"),
        (Setup(seats=(replace(ANN, extra_money=-1), BO)), "from 0 to 100,000"),
    ],
)
async def test_a_change_that_cannot_be_played_is_refused(harness, setup, reason):
    ann, _ = await finished(harness)
    with pytest.raises(PassgoError, match=reason):
        await ann.request(wire.ChangeRematch(setup))
    assert (ann.table.rematch_plan, ann.table.seats[0].rematch) == ("", False)


async def test_only_the_host_changes_a_rematch(harness):
    _, bo = await finished(harness)
    with pytest.raises(Refused, match="Only the host"):
        await bo.request(wire.ChangeRematch(Setup(seats=(ANN, BO))))


async def test_rules_that_an_older_client_cannot_follow_never_reach_it(harness, monkeypatch):
    change = wire.ChangeRematch(Setup(seats=(ANN, BO), rules={"income_tax_percent": 10}))
    ann, _ = await finished(harness)
    monkeypatch.setattr(wire, "REVISION", 0)
    old = await harness.guest(ann.table.invite, name="Old")
    with pytest.raises(PassgoError, match="newer passgo than Old has"):
        await ann.request(change)
    harness.cut(old)
    await ann.until(lambda: not ann.table.spectators)
    await ann.request(change)
    with pytest.raises(Refused, match="newer passgo"):
        await harness.guest(ann.table.invite)


@pytest.mark.parametrize(
    ("edition", "purse", "usual"), [("us", "cash", 1500), ("island", "bells", None)]
)
async def test_extra_money_verifies_and_carries_over_to_a_rematch(harness, edition, purse, usual):
    seats = (ANN, SeatSetup("open", extra_money=7))
    ann = await harness.owner(await harness.server.open(Setup(seats=seats, edition=edition)))
    usual = usual or ann.view.edition.bells
    bo = await harness.guest(ann.table.invite)
    await bo.request(wire.Sit("Bo"))
    for _ in range(2):
        assert [getattr(player, purse) for player in bo.view.players] == [usual, usual + 7]
        assert "Bo starts with 7 extra." in said(bo)
        await play(bo, "Bo resign")
        assert verify(bo.table.id).faults == []
        await ann.request(wire.Rematch())
        await bo.request(wire.Rematch())


async def test_someone_let_back_into_a_seat_has_it_in_the_changed_rematch(harness):
    ann, _ = await finished(harness)
    await ann.request(wire.ChangeRematch(Setup(seats=(ANN, BO), preset="short")))
    bo = await harness.guest(ann.table.invite)
    await bo.request(wire.Claim(1))
    await ann.request(wire.LetIn(bo.table.knocks[0].id))
    await bo.request(wire.Rematch())
    assert (bo.table.stage, bo.seats, bo.view.rules.deal) == ("playing", (1,), 3)
