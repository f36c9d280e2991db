import asyncio
import threading

import pytest

from passgo.ai import coach, registry
from passgo.ai.bot import Bot
from passgo.engine.classic.events import Bought, WentBankrupt
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.errors import Refused
from passgo.engine.events import TurnBegan
from passgo.engine.island.events import Resigned
from passgo.engine.moves import End, Pay, Reject, Withdraw
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import games_folder
from passgo.net.server.table import bot_runner, finishing
from passgo.net.server.table.clocks import now
from tests.net.decisions import DECISIONS
from tests.net.harness import ServerHarness, happened, plainest_move, play, said, settle, waiting

# Ann visits the jail; then each bot lands on a deed.
A_ROUND = {"dice": [4, 6, 1, 2, 2, 3, 2, 4], "moves": ["Ann roll"]}


async def end_turn(ann):
    await ann.play(0, plainest_move(ann, 0))


@pytest.mark.parametrize(("pace", "least", "most"), [("normal", 3, 6), ("fast", 1, 2.5)])
async def test_three_bots_ordinary_turns_can_be_followed_and_take_under_six_seconds(
    harness, pace, least, most
):
    ann = await harness.host("here normal normal normal", scenario=A_ROUND, pace=pace)
    began = now()
    await end_turn(ann)
    await ann.settled()
    assert len(happened(ann, Bought)) == 3
    assert waiting(ann) == {"Ann": "roll"}
    assert least < now() - began < most


async def test_at_instant_pace_bots_never_wait(harness):
    ann = await harness.host("here normal normal normal", scenario=A_ROUND)
    began = now()
    await play(ann, "Ann end")
    assert (waiting(ann), now()) == ({"Ann": "roll"}, began)


async def test_the_bots_keep_to_the_slowest_player_and_not_to_a_spectator(harness):
    scenario = {"dice": [4, 6] * 6}
    ann, cy = await harness.table("here normal open", scenario=scenario)
    watcher = await harness.guest(ann.table.invite)
    for slow, waits in ((watcher, False), (cy, True)):
        await slow.request(wire.SetPace("normal"))
        began = now()
        await play(ann, "Ann roll", "Ann end")
        assert (now() - began > 0.5) == waits
        await play(cy, "Cy roll", "Cy end")


async def test_a_lone_person_can_hold_the_bots_for_as_long_as_they_like(harness):
    scenario = {**A_ROUND, "setup": {"Ann": {"deeds": [37, 39]}}}
    ann = await harness.host("here normal normal normal", scenario=scenario, pace="normal")
    await end_turn(ann)
    await ann.until(lambda: ann.view.turn == 2)
    ann.hold(True)
    await asyncio.sleep(3600)
    await play(ann, "Ann build 39")
    assert (waiting(ann), ann.table.holding) == ({"Cy": "roll"}, (0,))
    ann.hold(False)
    await ann.until(lambda: ann.view.turn == 0)


async def test_a_held_bot_still_answers_an_offer_at_once(harness):
    scenario = {**A_ROUND, "setup": {"Bo": {"deeds": [39]}}}
    ann = await harness.host("here normal", scenario=scenario, pace="normal")
    ann.hold(True)
    began = now()
    await play(ann, "Ann end", "Ann offer Bo give $1400 for 39")
    assert (ann.view.owners[39], waiting(ann), now()) == (0, {"Bo": "roll"}, began)


async def test_one_player_cannot_keep_the_others_waiting_for_ever(harness):
    ann, cy = await harness.table("here normal open", scenario=A_ROUND)
    cy.hold(True)
    await settle(cy)
    began = now()
    await play(ann, "Ann end")
    await ann.until(lambda: ann.view.turn == 2)
    assert now() - began == pytest.approx(harness.limits.hold_seconds, abs=1)


@pytest.mark.parametrize("reads", [False, True])
async def test_a_person_has_some_seconds_to_open_a_bots_offer_and_then_time_to_read_it(
    harness, monkeypatch, reads
):
    with_bot(monkeypatch, lambda view: End() if view.offers else Offer(0, take=Goods(deeds=(1,))))
    scenario = {**DECISIONS["classic end"], "setup": {"Ann": {"deeds": [1]}}}
    ann = await harness.host("here easy", scenario=scenario, pace="normal")
    await ann.until(lambda: ann.view.offers)
    await asyncio.sleep(3)
    assert waiting(ann) == {"Bo": "end"}
    ann.hold(reads)
    await asyncio.sleep(60)
    assert waiting(ann) == ({"Bo": "end"} if reads else {"Ann": "roll"})


async def test_even_at_instant_pace_an_offer_that_would_be_withdrawn_can_be_opened(
    harness, monkeypatch
):
    offer = Offer(0, take=Goods(deeds=(1,)))
    with_bot(monkeypatch, lambda view: Withdraw(0) if view.offers else offer)
    scenario = {"dice": [4, 6], "moves": ["Ann roll", "Ann end"], "setup": {"Ann": {"deeds": [1]}}}
    ann = await harness.host("here easy", scenario=scenario)
    first = ann.view.offers
    await asyncio.sleep(2)
    assert first == ann.view.offers != []


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_no_bots_decision_is_ever_put_to_a_person(harness, edition):
    rules = {"rounds": 20, **({"starting_cash": 700, "deal": 4} if edition == "us" else {})}
    ann = await harness.host("normal here easy hard", edition=edition, rules=rules)
    for _ in range(2000):
        await ann.settled()
        if ann.view.over:
            break
        makers = [offer.maker for offer in ann.view.offers if offer.partner == 1]
        held_deals = int(bool(ann.table.countdown and ann.table.countdown.kind == "deal"))
        assert len(ann.view.offers) == len(makers) + held_deals
        if makers:
            await ann.play(1, Reject(makers[0]))
        else:
            assert ann.view.owing == ann.seats == (1,)
            await ann.play(1, plainest_move(ann, 1))
    assert ann.view.over
    assert "bot" not in said(ann)


async def test_auto_plays_a_seat_until_its_person_takes_it_back(harness):
    ann = await harness.host("here normal", pace="normal")
    await ann.request(wire.Auto(0, True))
    await ann.until(lambda: ann.view.round == 3)
    assert ann.table.seats[0].auto
    await ann.request(wire.Auto(0, False))
    await asyncio.sleep(600)
    assert ann.view.round <= 4
    assert 0 in ann.view.owing


@pytest.mark.parametrize(("rules", "last"), [({}, 3), ({"rounds": 5}, 5)])
async def test_bots_alone_are_stopped_unless_a_rule_will_stop_them(
    harness, monkeypatch, rules, last
):
    monkeypatch.setattr(finishing, "LAST_ROUND_OF_BOTS", 3)
    host = await harness.host("easy easy", rules=rules)
    await host.until(lambda: host.view.over)
    assert host.view.round == last


async def test_a_game_with_a_person_in_it_has_no_last_round(harness, monkeypatch):
    monkeypatch.setattr(finishing, "LAST_ROUND_OF_BOTS", 1)
    ann = await harness.host("here easy", scenario={})
    assert not ann.view.time_up
    await ann.request(wire.Auto(0, True))
    await ann.until(lambda: ann.view.over)
    assert "Only bots" in said(ann)


async def test_switching_auto_cannot_flood_the_table_with_notices(harness):
    ann = await harness.host("here here", scenario={})
    with pytest.raises(Refused, match="Slow down"):
        for flip in range(20):
            await ann.request(wire.Auto(1, flip % 2 == 0))


async def test_a_seed_repeats_a_whole_game_of_bots(harness):
    logs = []
    for _ in range(2):
        host = await harness.host("normal easy hard", seed=5, rules={"rounds": 12})
        await host.settled()
        logs.append(await host.whole_log())
    assert logs[0] == logs[1]


def with_bot(monkeypatch, decide, *, stand_in_too=False):
    class Faulty(Bot):
        def decide(self, view):
            return decide(view)

    def make_bot(level, ruleset, seat, seed, **_):
        return (
            Faulty(seat, seed) if level == "easy" else registry.make_bot(level, ruleset, seat, seed)
        )

    monkeypatch.setattr(bot_runner, "make_bot", make_bot)
    if stand_in_too:
        monkeypatch.setattr(
            bot_runner, "make_stand_in", lambda ruleset, seat, seed: Faulty(seat, seed)
        )


@pytest.mark.parametrize("stand_in_too", [False, True])
@pytest.mark.parametrize(
    ("decide", "report"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: Pay(), "tried an illegal `pay`"),
        (lambda view: None, "raised AttributeError"),
    ],
)
async def test_a_bot_that_fails_is_reported_and_replaced_for_that_move(
    harness, monkeypatch, decide, report, stand_in_too
):
    with_bot(monkeypatch, decide, stand_in_too=stand_in_too)
    ann = await harness.host("here easy", scenario={"dice": [4, 6] * 2})
    watcher = await harness.guest(ann.table.invite)
    await play(ann, "Ann roll", "Ann end")
    await settle(watcher)
    assert waiting(ann) == {"Ann": "roll"}
    assert said(ann).count(report) == 2
    assert "went wrong" in said(watcher)
    assert report not in said(watcher)


async def test_someones_own_bot_plays_at_a_table_and_guests_never_see_its_path(harness, tmp_path):
    code = tmp_path / "private.py"
    code.write_text(
        "from passgo.ai.bot import Bot\n"
        "class Mine(Bot):\n"
        "    def decide(self, view):\n"
        "        raise ValueError(__file__)\n"
    )
    ann = await harness.host(f"here {code}:Mine", scenario={"dice": [4, 6] * 2})
    frames = []
    watcher = await harness.guest(ann.table.invite, tap=frames)
    await play(ann, "Ann roll", "Ann end")
    await settle(watcher)
    assert waiting(ann) == {"Ann": "roll"}
    assert "ValueError" in said(ann)
    assert watcher.table.seats[1].level == "Mine"
    assert b"private" not in b"".join(frames)


@pytest.mark.parametrize("own_save", [True, False])
async def test_a_save_can_run_only_code_that_its_owner_named(harness, tmp_path, own_save):
    (code := tmp_path / "bot.py").write_text(
        "from passgo.ai.bot import Bot\n"
        "from passgo.engine.moves import Resign\n"
        "class Quitter(Bot):\n"
        "    def decide(self, view):\n"
        "        return Resign()\n"
    )
    await harness.host(f"here {code}:Quitter", scenario={"dice": [4, 6] * 2})
    await harness.restart()
    if not own_save:
        (games_folder() / "own-bots.txt").unlink()
    ann = await harness.owner(await harness.server.resume())
    await play(ann, "Ann roll", "Ann end")
    assert ann.view.over == own_save
    assert ("own command line" in said(ann)) != own_save


async def test_a_thinking_bot_stalls_neither_its_table_nor_another(tmp_path, monkeypatch):
    thinking, freed = threading.Event(), threading.Event()

    def ponder(view):
        thinking.set()
        while not freed.is_set():
            sum(range(1000))

    with_bot(monkeypatch, ponder)
    async with ServerHarness(tmp_path) as harness:
        try:
            ann = await harness.host(
                "here easy", scenario={**A_ROUND, "setup": {"Ann": {"deeds": [1]}}}
            )
            other = await harness.host("here normal", scenario=A_ROUND)
            await end_turn(ann)
            await asyncio.to_thread(thinking.wait, 60)
            await ann.play(0, ann.ruleset.parse(ann.view, 0, "mortgage 1"))
            await play(other, "Ann end")
            assert (waiting(ann), waiting(other)) == ({"Bo": "roll"}, {"Ann": "roll"})
        finally:
            freed.set()


async def test_a_bot_that_hangs_is_reported_and_replaced_for_that_move(tmp_path, monkeypatch):
    freed = threading.Event()
    with_bot(monkeypatch, lambda view: freed.wait(120))
    async with ServerHarness(tmp_path, bot_seconds=0.1) as harness:
        try:
            ann = await harness.host("here easy", scenario={"dice": [4, 6] * 2})
            await play(ann, "Ann roll", "Ann end")
        finally:
            freed.set()
    assert [turn.seat for turn in happened(ann, TurnBegan)][-2:] == [1, 0]
    assert "took too long" in said(ann)


async def test_the_coach_thinks_about_one_question_at_a_time_however_many_ask(harness, monkeypatch):
    thinking, crowded = threading.Lock(), threading.Event()

    def hint(view, seat):
        if not thinking.acquire(blocking=False):
            return crowded.set()
        crowded.wait(0.02)  # room for another to come in, were that allowed
        return thinking.release()

    monkeypatch.setattr(coach, "hint", hint)
    askers = [await harness.host("here here") for _ in range(4)]
    await asyncio.gather(*(asker.hint(0) for asker in askers))
    assert not crowded.is_set()


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_a_game_goes_on_even_if_every_stand_in_fails_too(harness, monkeypatch, edition):
    class Broken(Bot):
        def decide(self, view):
            raise RuntimeError

    monkeypatch.setattr(bot_runner.BotRunner, "_make", lambda self, seat, level: Broken(seat, 0))
    poor = {"starting_cash": 20, "deal": 8} if edition == "us" else {}
    host = await harness.host("easy easy", edition=edition, rules={"rounds": 12, **poor})
    await host.until(lambda: host.view.over)
    assert host.view.round > 2
    assert not any(event.resigned for event in happened(host, WentBankrupt))
    assert not happened(host, Resigned)
