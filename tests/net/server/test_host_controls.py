import asyncio

import pytest

from passgo.engine.errors import BadInput, Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from tests.net.decisions import DECISIONS
from tests.net.harness import play, settle, setup_of, waiting

BO_TO_ROLL = DECISIONS["classic roll"]


async def test_only_the_host_has_the_controls(harness):
    _, bo = await harness.table("here open")
    controls = [wire.Start(), wire.Pause(True), wire.Remove(0), wire.Fill(0), wire.NewInvite()]
    for control in [*controls, wire.Configure(hints=False)]:
        with pytest.raises(Refused, match="Only the host"):
            await bo.request(control)


async def test_the_host_can_start_without_the_open_seats(harness):
    host = await harness.host("open here open open")
    with pytest.raises(Refused, match="two players"):
        await host.request(wire.Start())
    with pytest.raises(Refused, match="not begun"):
        await play(host, "Bo roll")
    guest = await harness.guest(host.table.invite)
    await guest.request(wire.Sit("Di", seat=3))
    await host.request(wire.Start())
    await settle(guest)
    assert [player.name for player in guest.view.players] == ["Bo", "Di"]
    assert (host.seats, guest.seats, guest.table.stage) == ((0,), (1,), "playing")


async def test_starting_a_scenario_early_gives_its_open_seats_to_bots(harness):
    ann = await harness.host("here open", scenario=BO_TO_ROLL)
    await ann.request(wire.Start())
    await ann.settled()
    assert (ann.table.seats[1].kind, ann.view.owing) == ("bot", (0,))


async def test_a_scenario_takes_no_more_seats_than_it_has_players(harness):
    with pytest.raises(BadInput, match="has 2 players, but 3 seats"):
        await harness.host("here here here", scenario={"players": ["Ann", "Bo"]})


async def test_a_pause_stops_people_and_bots(harness):
    ann, cy = await harness.table("here normal open", scenario={"dice": [4, 6] * 2}, pace="normal")
    await play(ann, "Ann roll")
    await ann.play(0, ann.ruleset.parse(ann.view, 0, "end"))
    await ann.request(wire.Pause(True))
    await asyncio.sleep(60)
    assert waiting(cy) == {"Bo": "roll"}
    with pytest.raises(Refused, match="paused"):
        await play(cy, "Cy resign")
    await ann.request(wire.Pause(False))
    await cy.until(lambda: waiting(cy) == {"Cy": "roll"})


async def test_a_removed_player_loses_the_seat_and_a_newcomer_can_take_it(harness):
    ann, bo = await harness.table("here open", scenario=BO_TO_ROLL)
    code = bo.table.code
    await ann.request(wire.Remove(1))
    with pytest.raises(Refused, match="removed you"):
        await bo.until(lambda: False)
    assert (bo.seats, bo.table.code) == ((), "")
    with pytest.raises(Refused, match="not right"):
        await harness.guest(code)
    await ann.settled()
    assert ann.view.owing == (0,)
    newcomer = await harness.guest(ann.table.invite, key="Zed's key")
    assert newcomer.seats == ()
    await newcomer.request(wire.Sit("Zed"))
    await settle(ann)
    assert newcomer.seats == (1,)
    assert ann.view.players[1].name == newcomer.view.players[1].name == "Zed"


async def test_the_host_can_put_a_bot_in_a_seat_but_cannot_name_code_over_the_wire(harness):
    ann, bo = await harness.table("here open", scenario=BO_TO_ROLL)
    with pytest.raises(Refused, match="own command line"):
        await ann.request(wire.Fill(1, "mine.py:Mine"))
    await ann.request(wire.Fill(1, "hard"))
    await settle(ann, bo)
    assert (ann.table.seats[1].level, ann.view.owing) == ("hard", (0,))
    assert (bo.seats, bo.connected) == ((), True)


async def test_a_new_invite_shuts_out_the_old_one_but_not_the_seated(harness):
    ann, bo = await harness.table("here open")
    old = ann.table.invite
    await ann.request(wire.NewInvite())
    with pytest.raises(Refused, match="changed"):
        await harness.guest(old, key="a stranger's key")
    assert (await harness.guest(ann.table.invite)).seats == ()
    assert (await harness.guest(old, key="Bo's key")).seats == (1,)
    assert (await harness.guest(bo.table.code)).seats == (1,)


async def test_while_the_host_is_away_a_player_has_the_controls_but_not_the_hosts_seat(harness):
    ann, bo = await harness.table("here open")
    await ann.request(wire.Pause(True))
    await ann.close()
    await bo.until(lambda: bo.table.host)
    await bo.request(wire.Pause(False))
    with pytest.raises(Refused, match="kept for the host"):
        await bo.request(wire.Remove(0))
    ann = await harness.owner(ann.table.id)
    await settle(bo)
    assert (ann.table.host, ann.seats, bo.table.host) == (True, (0,), False)


async def test_spectators_are_listed_can_chat_and_can_be_removed(harness):
    ann, _ = await harness.table("here open")
    watcher = await harness.guest(ann.table.invite, name="Ann")
    with pytest.raises(Refused, match="already called"):
        await watcher.request(wire.Watch("bo"))
    await watcher.request(wire.Watch("Gran"))
    await watcher.say("Buy it!")
    await settle(ann)
    assert ann.table.spectators == ("Gran",)
    assert ann.lines[-1] == wire.Line("chat", "Buy it!", "Gran", None)
    await ann.request(wire.Remove(spectator="gran"))
    assert ann.table.spectators == ()


async def test_chat_is_plain_text_of_limited_length_and_rate(harness):
    ann, bo = await harness.table("here open")
    await bo.say("\x1b[2J[red]hi\nthere\u202e")
    assert bo.lines[-1] == wire.Line("chat", "[2J[red]hi there", "Bo", 1)
    for text, seat, reason in (
        ("x" * 301, 1, "300"),
        (" \x00", 1, "nothing"),
        ("x", 0, "not yours"),
    ):
        with pytest.raises(Refused, match=reason):
            await bo.say(text, seat)
    for _ in range(4):
        await bo.say("x" * 300)
    with pytest.raises(Refused, match="5 lines a second"):
        await bo.say("one too many")
    await asyncio.sleep(1)
    await bo.say("again")
    latecomer = await harness.guest(ann.table.invite)
    assert list(latecomer.lines) == [line for line in bo.lines if line.kind == "chat"]


async def test_a_rematch_begins_when_all_have_asked_with_new_dice_and_the_same_invite(harness):
    ann, bo = await harness.table("here open", rules={"starting_cash": 900})
    with pytest.raises(Refused, match="not over"):
        await bo.request(wire.Rematch())
    await play(ann, "Ann resign")
    first = ann.table
    await ann.request(wire.Rematch())
    assert (ann.table.stage, ann.table.seats[0].rematch) == ("over", True)
    await bo.request(wire.Rematch())
    await settle(ann, bo)
    second = ann.table
    assert (second.stage, second.invite, second.seeded) == ("playing", first.invite, False)
    assert (second.id, second.commitment) != (first.id, first.commitment)
    assert [player.cash for player in bo.view.players] == [900, 900]
    assert (await harness.owner(first.id)).table.id == second.id
    assert {(game.stage, game.in_use) for game in list_games()} == {
        ("over", False),
        ("playing", True),
    }


async def test_a_hold_left_on_at_the_end_does_not_freeze_the_bots_of_a_rematch(harness):
    ann = await harness.host("normal here", rules={"first_player": "seat"})
    await play(ann, "Bo resign")
    ann.hold(True)  # as a screen does under its last dialog, and cannot undo once it is replaced
    await ann.request(wire.Rematch())
    await ann.settled()
    assert (ann.table.holding, ann.view.owing) == ((), (1,))


async def test_someone_who_leaves_does_not_hold_up_a_rematch(harness):
    ann, bo = await harness.table("here open")
    await play(ann, "Ann resign")
    await ann.request(wire.Rematch())
    await bo.close()
    await ann.until(lambda: ann.table.stage == "waiting")
    assert [seat.kind for seat in ann.table.seats] == ["person", "open"]


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (setup_of("here"), "2 to 8 players"),
        (setup_of("here here here here here", edition="island"), "2 to 4 players"),
        (setup_of("here wizard"), "no bot .wizard"),
        (setup_of("here here", edition="mars"), "no edition"),
        (setup_of("here here", rules={"auction": False}), "Did you mean"),
        (setup_of("here here", turn_seconds=-1), "turn timer"),
        (wire.Setup(seats=(wire.SeatSetup("here", "Al"), wire.SeatSetup("bot", "AL"))), "Two"),
        (wire.Setup(seats=(wire.SeatSetup("here", token="hat"),) * 2), "is taken"),
    ],
)
async def test_a_bad_set_up_gets_a_sentence_and_leaves_no_save(harness, setup, reason):
    with pytest.raises(BadInput, match=reason):
        await harness.server.open(setup)
    assert list_games() == []
