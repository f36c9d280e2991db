"""A person's chance to beat a deal between two bots."""

import asyncio

import pytest

from passgo.ai import coach
from passgo.ai.bot import Bot
from passgo.engine.classic.events import Offered
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.preview import preview_trade
from passgo.engine.moves import Accept, End, Reject, Roll
from passgo.net.protocol.messages import Undo
from passgo.net.server.table import bot_runner, outbidding
from passgo.net.server.table.clocks import now
from passgo.net.server.table.held_deal import SECONDS_TO_BID
from tests.net.harness import happened, play, read, said

NEW_YORK, PRICE = 19, 400


class Dealer(Bot):
    """Bo offers Cy a fixed price for New York Avenue, once, and Cy takes anything."""

    offered = False

    def decide(self, view):
        return Roll() if view.decision == "roll" else End()

    def volunteer(self, view):
        if self.seat == 1 and not self.offered:
            self.offered = True
            return Offer(2, Goods(cash=PRICE), Goods(deeds=(NEW_YORK,)))
        return None

    def answer(self, view, maker):
        return Accept(maker)


@pytest.fixture
def table(harness, monkeypatch):
    def make_bot(level, ruleset, seat, seed, **_):
        return Dealer(seat, seed)

    async def after_the_offer(cash=1500, bos=(16, 18), seller="normal"):
        setup = {"Ann": {"cash": cash}, "Bo": {"deeds": bos}, "Cy": {"deeds": [NEW_YORK]}}
        scenario = {"dice": [4, 6] * 3, "moves": ["Ann roll"], "setup": setup}
        ann = await harness.host(f"here normal {seller}", scenario=scenario)
        await play(ann, "Ann end")
        return ann

    monkeypatch.setattr(bot_runner, "make_bot", make_bot)
    return after_the_offer


async def test_the_seller_offers_the_deed_to_a_person_for_a_little_more(table):
    ann = await table()
    invitation = ann.view.offer_between(0, 2)
    assert invitation.give == Goods(deeds=(NEW_YORK,))
    assert PRICE < invitation.take.cash <= PRICE + 50
    assert "bo is about to finish orange" in said(ann).lower()
    assert (ann.table.countdown.kind, ann.table.countdown.seats) == ("deal", (0,))
    await play(ann, "Ann accept Cy")
    assert ann.table.countdown is None
    assert (ann.view.owners[NEW_YORK], ann.view.offers, ann.view.turn) == (0, [], 0)


async def test_each_person_is_invited_and_the_first_to_accept_gets_the_deed(harness, table):
    setup = {"Bo": {"deeds": [16, 18]}, "Cy": {"deeds": [NEW_YORK]}}
    scenario = {"dice": [4, 6] * 3, "moves": ["Ann roll"], "setup": setup}
    ann, di = await harness.table("here normal normal open", scenario=scenario)
    await play(ann, "Ann end")
    assert {offer.partner for offer in ann.view.offers if offer.maker == 2} == {0, 3}
    assert said(ann).count("about to finish") == 1
    await play(di, "Di accept Cy")
    assert (di.view.owners[NEW_YORK], di.view.offers) == (3, [])


async def test_the_deal_closes_at_once_when_the_person_declines(table):
    ann = await table()
    began = now()
    await play(ann, "Ann reject Cy")
    assert (ann.view.owners[NEW_YORK], ann.view.turn, now()) == (1, 0, began)


async def test_the_deal_closes_when_the_time_is_up(table):
    ann = await table()
    began = now()
    await ann.until(lambda: ann.view.owners[NEW_YORK] == 1)
    assert now() - began == pytest.approx(SECONDS_TO_BID["instant"], abs=0.1)
    assert ann.view.offer_between(0, 2) is None


async def test_the_deal_waits_for_a_person_who_is_reading_the_offer(table):
    ann = await table()
    ann.hold(True)
    await asyncio.sleep(300)
    assert ann.view.owners[NEW_YORK] == 2
    ann.hold(False)
    await ann.until(lambda: ann.view.owners[NEW_YORK] == 1)


async def test_a_bid_that_only_matches_the_deal_is_countered_at_the_quoted_price(table):
    ann = await table()
    asked = ann.view.offer_between(0, 2).take
    draft = Offer(2, take=Goods(deeds=(NEW_YORK,)))
    quote = await ann.asking_price(0, draft)
    await play(ann, f"Ann offer Cy give ${PRICE} for {NEW_YORK}")
    assert ann.view.offer_between(0, 2).take == asked
    assert ann.remark(2) == quote.text == "It takes this much to beat Bo's offer."
    await play(ann, f"Ann offer Cy give ${asked.cash} for {NEW_YORK}")
    assert ann.view.owners[NEW_YORK] == 0


async def test_the_coach_compares_the_invitation_with_the_deal_that_would_close(table):
    ann = await table()
    invitation, view = ann.view.offer_between(0, 2), ann.view
    deal = Offer(2, Goods(cash=PRICE), Goods(deeds=(NEW_YORK,)))
    bid = Offer(2, invitation.take, invitation.give)
    bought, passed = (
        coach.chances(preview_trade(view, *each))[0] for each in ((0, bid), (1, deal))
    )
    hint = await ann.hint(0)
    assert f"{bought:.0%} with this trade, and {passed:.0%} if Bo's closes" in hint.text
    assert (await ann.rate_offer(0, 2)).text == (await ann.rate_offer(0, bid)).text == hint.text
    assert (hint.move == Accept(2)) == (bought > passed + 0.01)


async def test_haggling_cannot_hold_the_deal_for_ever(table):
    ann = await table()
    for _ in range(20):
        await asyncio.sleep(4)
        if ann.view.owners[NEW_YORK] == 2:
            await play(ann, f"Ann offer Cy give $1 for {NEW_YORK}")
    assert ann.view.owners[NEW_YORK] == 1


@pytest.mark.parametrize("change", [{"cash": PRICE}, {"bos": [16]}, {"seller": "baseline"}])
async def test_nobody_waits_if_the_deal_cannot_be_beaten_or_finishes_no_set(table, change):
    ann = await table(**change)
    assert (ann.view.owners[NEW_YORK], len(happened(ann, Offered))) == (1, 1)


async def test_taking_back_an_answer_holds_the_deal_again(harness, table):
    setup = {"Bo": {"deeds": [16, 18]}, "Cy": {"deeds": [NEW_YORK]}}
    scenario = {"dice": [4, 6] * 3, "moves": ["Ann roll"], "setup": setup}
    ann = await harness.host("here normal normal", scenario=scenario, pace="slow")
    await ann.play(0, End())
    await ann.until(lambda: ann.table.countdown)
    await ann.play(0, Reject(2))
    await ann.until(lambda: ann.view.owners[NEW_YORK] == 1)
    await ann.request(Undo())
    await asyncio.sleep(SECONDS_TO_BID["slow"] - 1)
    assert ann.view.owners[NEW_YORK] == 2
    await ann.play(0, Accept(2))
    assert ann.view.owners[NEW_YORK] == 0


async def test_invitations_that_were_on_their_way_do_not_end_a_request_to_undo(
    harness, table, monkeypatch
):
    thinking, asked = asyncio.Event(), asyncio.Event()

    async def slowly(work):
        thinking.set()
        await asked.wait()
        return work()

    monkeypatch.setattr(outbidding, "in_thread", slowly)
    setup = {"Ann": {"deeds": [1]}, "Bo": {"deeds": [16, 18]}, "Cy": {"deeds": [NEW_YORK]}}
    scenario = {"dice": [4, 6] * 3, "moves": ["Ann roll"], "setup": setup}
    ann, di = await harness.table("here normal normal open", scenario=scenario)
    await ann.play(0, End())
    await thinking.wait()
    await ann.play(*read(ann, "Ann mortgage 1"))
    await di.play(*read(di, "Di offer Ann give $1 for 1"))
    await ann.request(Undo())
    asked.set()
    await ann.settled()
    assert ann.table.undo.waiting == (3,)
