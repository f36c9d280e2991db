import asyncio

import pytest

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.events import GameEnded, TimeCalled
from passgo.net.client.events import Played, Reconnecting
from passgo.net.protocol import messages as wire
from passgo.net.server.table.clocks import now
from tests.net.decisions import DECISIONS
from tests.net.harness import happened, plainest_move, play, position, said, settle, waiting

BO_TO_ROLL = DECISIONS["classic roll"]


async def drop(harness, guest, host):
    harness.cut(guest)
    await host.until(lambda: host.table.seats[guest.seats[0]].presence == "away")


@pytest.mark.parametrize("decision", DECISIONS)
async def test_a_player_who_drops_at_any_decision_comes_back_to_it(harness, decision):
    ann, bo = await harness.table("here open", scenario=DECISIONS[decision])
    assert waiting(bo)["Bo"] == decision.split()[1]
    await drop(harness, bo, ann)
    back = await harness.guest(bo.table.code)
    assert (back.seats, back.view) == ((1,), bo.view)
    await back.play(1, plainest_move(back, 1))


@pytest.mark.parametrize("decision", DECISIONS)
async def test_play_goes_on_without_a_player_who_drops_and_their_seat_is_kept(harness, decision):
    ann, bo = await harness.table("here open", scenario=DECISIONS[decision])
    await drop(harness, bo, ann)
    news, dropped_at = ann.events(), now()
    async for item in news:
        if isinstance(item, Played):
            break
    assert item.seat == 1
    assert now() - dropped_at == pytest.approx(harness.limits.grace_seconds, abs=1)
    await ann.settled()
    assert ann.view.owing == (0,)
    assert ann.table.seats[1].presence == "minded"
    back = await harness.guest(ann.table.invite, key="Bo's key")
    await settle(ann, back)
    assert (back.seats, ann.table.seats[1].presence) == ((1,), "here")
    assert said(ann).splitlines()[-1] == "Bo came back."


async def test_nobody_comes_back_to_a_game_that_they_have_just_opened(harness):
    assert said(await harness.host("here here normal")) == ""


async def test_an_offer_waits_out_the_grace_and_the_stand_in_never_trades(harness):
    ann, bo = await harness.table("here open", scenario={"setup": {"Bo": {"deeds": [1]}}})
    await drop(harness, bo, ann)
    await play(ann, "Ann offer Bo give $1500 for 1")
    assert ann.view.offers
    await ann.until(lambda: not ann.view.offers)
    assert ann.view.owners[1] == 1


async def test_a_key_takes_its_seat_back_while_the_old_connection_hangs(harness):
    ann, bo = await harness.table("here open", scenario=BO_TO_ROLL)
    again = await harness.guest(ann.table.invite.upper(), key="Bo's key", name="Robert")
    await play(again, "Bo roll")
    with pytest.raises(Refused, match="somewhere else"):
        await bo.until(lambda: False)


async def test_the_invite_alone_or_with_another_key_gets_nobodys_seat(harness):
    ann, bo = await harness.table("here open", scenario=BO_TO_ROLL)
    await drop(harness, bo, ann)
    for key in ("", "another key"):
        stranger = await harness.guest(ann.table.invite, key=key, name="Bo")
        assert (stranger.seats, stranger.table.code, stranger.table.invite) == ((), "", "")


@pytest.mark.parametrize("word", ["", "-", "wrong-words-for-sure", "\ud800"])
async def test_a_wrong_invite_is_refused(harness, word):
    await harness.host("here open")
    harness.server.lobby_invite = ""
    with pytest.raises(Refused, match="invite is not right"):
        harness.server.admit(word, "127.0.0.1", "a key")


@pytest.mark.parametrize("key", ["", "the family's key"])
async def test_two_guests_from_one_address_are_never_confused(harness, key):
    ann = await harness.host("here open open")
    guests = {}
    for name in ("Bo", "Cy"):
        guests[name] = await harness.guest(ann.table.invite, key=key, name=name)
        await guests[name].request(wire.Sit(name))
    for name, seat in (("Cy", 2), ("Bo", 1)):
        word = ann.table.invite if key else guests[name].table.code
        assert (await harness.guest(word, key=key, name=name)).seats == (seat,)


async def test_a_client_that_can_redial_comes_back_by_itself_even_after_a_restart(harness):
    ann = await harness.host("here open", scenario=BO_TO_ROLL)
    bo = await harness.guest(ann.table.invite, redial=True)
    await bo.request(wire.Sit("Bo"))
    news = bo.events()
    await harness.restart()
    await harness.server.resume()
    await bo.until(lambda: not bo.connected)
    await bo.until(lambda: bo.connected)
    await play(bo, "Bo roll")
    assert any(isinstance(item, Reconnecting) for item in news.drain())


async def test_someone_who_lost_their_code_is_let_in_by_a_seated_player(harness):
    ann, bo, cy = await harness.table("here open open", scenario=BO_TO_ROLL)
    await drop(harness, bo, ann)
    lost, other = [await harness.guest(ann.table.invite) for _ in range(2)]
    await lost.request(wire.Claim(1))
    await settle(cy, other)
    (knock,) = cy.table.knocks
    assert other.table.knocks == ()
    for outsider in (lost, other):
        with pytest.raises(Refused, match="Only a seated player"):
            await outsider.request(wire.LetIn(knock.id))
    await cy.request(wire.LetIn(knock.id))
    await play(lost, "Bo roll")
    with pytest.raises(Refused, match="not right"):
        await harness.guest(bo.table.code)
    assert (await harness.guest(lost.table.code)).seats == (1,)


async def test_only_the_host_can_give_away_a_seat_whose_player_is_still_connected(harness):
    ann, bo, cy = await harness.table("here open open", scenario=BO_TO_ROLL)
    twin = await harness.guest(ann.table.invite)
    await twin.request(wire.Claim(1))
    (knock,) = twin.table.knocks
    with pytest.raises(Refused, match="Bo is still connected"):
        await cy.request(wire.LetIn(knock.id))
    await play(bo, "Bo roll")
    await ann.request(wire.LetIn(knock.id))
    await settle(twin)
    assert (twin.seats, twin.table.knocks) == ((1,), ())


async def test_a_claim_that_is_turned_down_gets_no_seat(harness):
    ann, _ = await harness.table("here open normal")
    stranger = await harness.guest(ann.table.invite)
    for seat, reason in ((0, "host's own keyboard"), (2, "not a person's")):
        with pytest.raises(Refused, match=reason):
            await stranger.request(wire.Claim(seat))
    await stranger.request(wire.Claim(1))
    await settle(ann)
    await ann.request(wire.LetIn(ann.table.knocks[0].id, allow=False))
    await settle(stranger)
    assert (stranger.seats, stranger.table.knocks) == ((), ())


async def test_with_no_player_connected_the_game_pauses_and_so_does_the_grace(harness):
    ann, bo = await harness.table("here open normal", scenario=BO_TO_ROLL)
    watcher, before = await harness.guest(ann.table.invite), position(ann)
    await bo.close()
    await ann.close()
    await asyncio.sleep(3600)
    assert "waits for a player" in watcher.table.paused
    ann = await harness.owner(ann.table.id)
    assert (position(ann), ann.table.paused, ann.table.seats[1].presence) == (before, "", "away")


async def test_a_guest_can_bring_a_second_player_and_both_come_back_together(harness):
    ann = await harness.host("here open open", scenario=BO_TO_ROLL)
    pair = await harness.guest(ann.table.invite)
    await pair.request(wire.Sit("Bo"))
    assert pair.table.stage == "waiting"
    assert waiting(pair) == {}
    await pair.request(wire.Sit("Cy"))
    assert pair.table.stage == "playing"
    assert (await harness.guest(pair.table.code)).seats == (1, 2)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (wire.Sit("ANN"), "already a player"),
        (wire.Sit("x" * 17), "16 cells"),
        (wire.Sit("\x1b[31mBo"), "cannot be shown"),
        (wire.Sit("  "), "can be seen"),
        (wire.Sit("Bo", token="\x07"), "cannot be a token"),
        (wire.Sit("Bo", seat=0), "not open"),
        (wire.Sit("Bo", seat=99), "not open"),
        (wire.StandUp(0), "not yours"),
    ],
)
async def test_a_bad_name_or_seat_is_refused(harness, request_, reason):
    ann = await harness.host("here open")
    guest = await harness.guest(ann.table.invite)
    with pytest.raises(PassgoError, match=reason):
        await guest.request(request_)
    assert guest.seats == ()


async def test_before_the_start_a_seat_is_freed_by_standing_or_by_staying_away(harness):
    ann = await harness.host("here open open open")
    bo, cy = [await harness.guest(ann.table.invite) for _ in range(2)]
    await bo.request(wire.Sit("Bo"))
    await cy.request(wire.Sit("Cy"))
    await settle(ann)
    assert [player.name for player in ann.view.players] == ["Ann", "Bo", "Cy", "Seat 4"]
    await bo.request(wire.StandUp(1))
    await cy.close()
    await asyncio.sleep(harness.limits.grace_seconds + 1)
    assert [seat.kind for seat in ann.table.seats] == ["person", "open", "open", "open"]


async def test_whoever_overruns_the_turn_timer_is_played_by_a_bot_for_that_turn_only(harness):
    ann, bo = await harness.table("here open", scenario={"dice": [4, 6] * 3}, turn_seconds=20)
    await asyncio.sleep(15)
    await play(ann, "Ann roll")
    assert ann.table.timer == 20
    await asyncio.sleep(19)
    assert waiting(ann) == {"Ann": "end"}
    await asyncio.sleep(2)
    assert waiting(ann) == {"Bo": "roll"}
    assert "Ann ran out of time" in said(bo)
    await play(bo, "Bo roll", "Bo end")
    assert waiting(bo) == {"Ann": "roll"}


async def test_the_minutes_rule_counts_only_time_in_play(harness):
    ann = await harness.host("here here", scenario={"rules": {"minutes": 10}, "dice": [4, 6]})
    await asyncio.sleep(120)
    await ann.request(wire.Pause(True))
    await asyncio.sleep(3600)
    await ann.request(wire.Pause(False))
    await asyncio.sleep(180)
    await harness.restart()
    await asyncio.sleep(3600)
    ann = await harness.owner(await harness.server.resume())
    assert ann.table.clock == pytest.approx(300, abs=1)
    await asyncio.sleep(295)
    assert not happened(ann, TimeCalled)
    await asyncio.sleep(10)
    await play(ann, "Ann roll", "Ann end")
    assert [end.why for end in happened(ann, GameEnded)] == ["minutes"]
