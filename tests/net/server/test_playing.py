import asyncio

import pytest

from passgo.engine.classic.events import Bought
from passgo.engine.classic.moves import Bid, Goods, Offer
from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Roll
from passgo.net.client.events import Played
from passgo.net.protocol import messages as wire
from passgo.net.saves.replay import open_replay
from passgo.net.server.table import live_game
from tests.net.harness import play, position, read, settle, waiting

BROWNS = {"setup": {"Ann": {"deeds": [1, 3]}, "Bo": {"deeds": [6]}}}
CHIPS = {
    "edition": "island",
    "piles": {"1": [2, 3, 2, 3]},
    "setup": {"Ann": {"bells": 25, "chips": ["1:2", "1:3"]}, "Bo": {"chips": ["1:3", "1:2"]}},
}


async def test_everyone_sees_a_move_and_only_after_it_is_saved(harness):
    ann, bo = await harness.table("here open", scenario={"dice": [1, 2]})
    saved_when_seen = []
    bo.listen(
        lambda news: (
            isinstance(news, Played)
            and saved_when_seen.append(open_replay(bo.table.id).frames[-1].view == news.view)
        )
    )
    await play(ann, "Ann roll", "Ann buy")
    await settle(bo)
    assert saved_when_seen == [True, True]
    assert bo.view == ann.view
    assert position(bo)["players"]["Ann"]["deeds"] == [3]


async def test_a_move_for_anothers_seat_is_refused(harness):
    ann, bo = await harness.table("here open normal", scenario={})
    watcher = await harness.guest(ann.table.invite)
    for client, seat in ((bo, 0), (watcher, 0), (ann, 2)):
        with pytest.raises(Refused, match="not yours"):
            await client.play(seat, Roll())
    with pytest.raises(Refused, match="no such seat"):
        await ann.play(9, Roll())
    await settle(ann)
    assert waiting(ann) == {"Ann": "roll"}


async def test_an_illegal_move_gets_the_rules_own_reason(harness):
    _, bo = await harness.table("here open", scenario={})
    with pytest.raises(Refused, match="waits for Ann to roll"):
        await play(bo, "Bo roll")


async def test_a_bid_meant_for_an_earlier_auction_is_refused(harness):
    estate = {"setup": {"Cy": {"deeds": [1, 3]}}, "moves": ["Cy resign"]}
    ann, bo = await harness.table("here open here", scenario=estate)
    first_auction = bo.view
    await play(ann, "Ann bid 10")
    await play(bo, "Bo pass")
    assert bo.view.auction.square == 3
    with pytest.raises(Refused, match="that auction is over"):
        await bo.play(1, Bid(50), seen=first_auction)


async def test_accepting_an_offer_that_was_replaced_is_refused(harness):
    ann, bo = await harness.table("here open", scenario=BROWNS)
    await play(ann, "Ann offer Bo give $900 for 6")
    await settle(bo)
    generous = bo.view
    await play(ann, "Ann offer Bo give $1 for 6")
    with pytest.raises(Refused, match="offer has changed"):
        await bo.play(1, Accept(0), seen=generous)


async def test_a_move_is_not_refused_because_something_unrelated_came_first(harness):
    ann, bo = await harness.table("here open", scenario={**BROWNS, "dice": [1, 2]})
    before = ann.view
    await play(bo, "Bo mortgage 6")
    await ann.play(0, Roll(), seen=before)
    assert ann.view.players[0].at == 3


async def test_a_key_pressed_twice_does_not_roll_again_after_doubles(harness):
    ann, _ = await harness.table("here open", scenario={"dice": [5, 5, 1, 2]})
    seen = ann.view
    rolls = [ann.play(0, Roll(), seen=seen) for _ in range(2)]
    first, second = await asyncio.gather(*rolls, return_exceptions=True)
    assert first is None
    assert "Too late" in str(second)
    assert ann.view.players[0].at == 10


async def test_a_batch_is_made_whole_or_not_at_all(harness):
    ann, bo = await harness.table("here open", scenario=BROWNS)
    before, news = position(ann), bo.events()
    with pytest.raises(Refused):
        await play(ann, "Ann build 1, build 3, build 1, build 1")
    await settle(ann)
    assert position(ann) == before
    await play(ann, "Ann build 1, build 3, build 1")
    await settle(bo)
    assert position(bo)["players"]["Ann"]["buildings"] == {"1": 2, "3": 1}
    assert len([item for item in news.drain() if isinstance(item, Played)]) == 1


async def test_a_batch_cannot_be_used_to_look_at_the_dice(harness):
    ann, _ = await harness.table("here open", scenario={"dice": [1, 2]})
    with pytest.raises(Refused, match="only be the last"):
        await ann.play(*read(ann, "Ann roll, buy"))


@pytest.mark.parametrize("move", [Bid(10**30), Bid(-5), Offer(7), Offer(1, Goods(deeds=(99,)))])
async def test_absurd_numbers_are_refused_like_any_other_move(harness, move):
    auction = {"dice": [1, 2], "moves": ["Ann roll", "Ann decline"]}
    ann, _ = await harness.table("here open", scenario=auction)
    with pytest.raises(Refused) as refusal:
        await ann.play(0, move)
    assert "went wrong" not in str(refusal.value)


async def test_an_update_carries_only_the_fields_that_changed(harness):
    ann, _ = await harness.table("here open", scenario={"dice": [4, 6]})
    frames = []
    watcher = await harness.guest(ann.table.invite, tap=frames)
    frames.clear()
    await play(ann, "Ann roll")
    await settle(watcher)
    assert b"players" in frames[0]
    assert b"owners" not in frames[0]
    assert b"edition" not in frames[0]


async def test_a_latecomer_can_fetch_the_whole_log(harness, monkeypatch):
    monkeypatch.setattr(live_game, "LOG_PAGE", 7)
    host = await harness.host("normal normal", rules={"rounds": 6})
    await host.settled()
    late = await harness.guest(host.table.invite)
    assert 0 < len(late.log) < len(host.log)
    assert await late.whole_log() == await host.whole_log()


async def test_standings_have_each_round_and_end_with_the_result(harness):
    host = await harness.host("normal normal", rules={"rounds": 5})
    await host.settled()
    standings = await host.standings()
    assert [each.round for each in standings][:5] == [1, 2, 3, 4, 5]
    assert standings[-1].scores == tuple(host.ruleset.scores(host.view))
    assert standings[-1].chances[host.view.winners[0]] == 1


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_a_hint_is_a_legal_move_unless_the_table_has_hints_off(harness, edition):
    ann = await harness.host("here normal", scenario={"edition": edition})
    hint = await ann.hint(0)
    assert hint.text
    assert ann.ruleset.refusal(ann.view, 0, hint.move) is None
    await ann.request(wire.Configure(hints=False))
    with pytest.raises(Refused, match="Hints are off"):
        await ann.hint(0)


async def test_the_coach_rates_a_draft_and_an_open_offer_for_each_side(harness):
    ann, bo = await harness.table("here open", scenario=BROWNS)
    _, draft = read(ann, "Ann offer Bo give $1400 for 6")
    assert (await ann.rate_offer(0, draft)).verdict == "poor"
    await ann.play(0, draft)
    assert (await bo.rate_offer(1, 0)).verdict == "good"


async def test_a_bot_takes_the_price_that_it_asks(harness):
    ann = await harness.host("here normal", scenario=BROWNS)
    quote = await ann.asking_price(0, read(ann, "Ann offer Bo give for 6")[1])
    await ann.play(0, quote.move)
    await ann.settled()
    assert ann.view.owners[6] == 0


@pytest.mark.parametrize(
    ("scenario", "wanted", "bids"),
    [
        ({"setup": {"Ann": {"deeds": [5]}, "Bo": {"deeds": [15]}}}, "15", (0.5, 0.7)),
        (CHIPS, "1 1", (0.15, 0.45)),
    ],
)
async def test_asked_again_a_bot_stands_by_the_price_it_came_down_to(
    harness, scenario, wanted, bids
):
    def paid(offer):
        return getattr(offer.give, "cash", None) or offer.give.bells

    ann = await harness.host("here hard normal", scenario=scenario)
    draft = read(ann, f"Ann offer Bo give for {wanted}")[1]
    first = paid((await ann.asking_price(0, draft)).move)
    for share in bids:
        await play(ann, f"Ann offer Bo give ${int(first * share)} for {wanted}")
    (counter,) = ann.view.offers
    again = await ann.asking_price(0, draft)
    assert paid(again.move) == (getattr(counter.take, "cash", None) or counter.take.bells) < first
    await ann.play(0, again.move)
    await ann.settled()
    assert any(type(event).__name__ == "Traded" for event in ann.log)


async def test_a_bot_gives_its_reason_for_turning_down_an_offer(harness):
    ann = await harness.host("here normal", scenario=BROWNS)
    await play(ann, "Ann offer Bo give $1 for 6")
    assert ann.view.owners[6] == 1
    assert ann.remark(1)


async def test_a_scenarios_own_moves_are_in_the_log_and_the_replay(harness):
    ann = await harness.host(
        "here here", scenario={"dice": [1, 2], "moves": ["Ann roll", "Ann buy"]}
    )
    assert ann.log[-1] == Bought(0, 3, 60)
    assert open_replay(ann.table.id).frames[0].events == ann.log
