import pytest

from passgo.engine.classic.events import BidMade, Passed
from passgo.engine.errors import Refused
from tests.net.harness import happened, play, position, settle, waiting

BALTIC = {"dice": [1, 2], "moves": ["Ann roll", "Ann decline"]}
ESTATE = {"setup": {"Cy": {"deeds": [1, 3, 5]}}, "moves": ["Cy resign"]}


def bids(client):
    return [(bid.seat, bid.amount) for bid in happened(client, BidMade)]


async def test_the_table_passes_for_someone_who_could_not_raise_the_next_bid(harness):
    ann, _ = await harness.table("here open", scenario={**BALTIC, "setup": {"Bo": {"cash": 20}}})
    await play(ann, "Ann bid 20")
    assert ann.view.owners[3] == 0


async def test_someone_who_could_mortgage_to_bid_is_left_in(harness):
    setup = {"Bo": {"cash": 20, "deeds": [39]}}
    ann, _ = await harness.table("here open", scenario={**BALTIC, "setup": setup})
    await play(ann, "Ann bid 219")
    assert waiting(ann) == {"Bo": "bid"}


async def test_someone_who_could_borrow_to_bid_is_left_in(harness):
    scenario = {**BALTIC, "setup": {"Bo": {"cash": 20}}, "rules": {"bank_loans": True}}
    ann, _ = await harness.table("here open", scenario=scenario)
    await play(ann, "Ann bid 25")
    assert waiting(ann) == {"Bo": "bid"}


async def test_a_limit_outbids_by_one_and_passes_beyond_itself(harness):
    ann, bo = await harness.table("here open", scenario=BALTIC)
    await bo.bid_up_to(1, 100)
    await play(ann, "Ann bid 50", "Ann bid 99", "Ann bid 101")
    assert bids(ann) == [(1, 1), (0, 50), (1, 51), (0, 99), (1, 100), (0, 101)]
    assert ann.view.owners[3] == 0


@pytest.mark.parametrize(
    ("first", "second", "winner", "price"),
    [(300, 700, 1, 301), (700, 300, 0, 301), (500, 500, 0, 500), (500, 501, 1, 501)],
)
async def test_rival_limits_are_settled_in_one_jump(harness, first, second, winner, price):
    ann, bo = await harness.table("here open", scenario=BALTIC)
    await ann.bid_up_to(0, first)
    await ann.settled()
    await bo.bid_up_to(1, second)
    await settle(ann, bo)
    assert ann.view.owners[3] == winner
    assert ann.view.players[winner].cash == 1500 - price
    assert len(bids(ann)) <= 3


async def test_a_limit_is_private_and_can_be_taken_back(harness):
    ann, bo = await harness.table("here open", scenario=BALTIC)
    await bo.bid_up_to(1, 777)
    await settle(ann, bo)
    assert (bo.table.bid_limits, ann.table.bid_limits) == (((1, 777),), ())
    await bo.bid_up_to(1, 0)
    await play(ann, "Ann bid 5")
    assert waiting(ann) == {"Bo": "bid"}


async def test_a_limit_beyond_ones_cash_is_refused(harness):
    ann, _ = await harness.table("here open", scenario=BALTIC)
    with pytest.raises(Refused, match=r"\$1,500"):
        await ann.bid_up_to(0, 1501)


async def test_a_limit_sees_off_bots_with_no_more_asking(harness):
    ann = await harness.host("here normal hard", scenario=BALTIC)
    await ann.bid_up_to(0, 1400)
    await ann.settled()
    assert ann.view.owners[3] == 0
    assert len(bids(ann)) < 40


async def test_a_limit_ends_with_its_auction(harness):
    ann, bo = await harness.table("here open here", scenario=ESTATE)
    await bo.bid_up_to(1, 100)
    await play(ann, "Ann pass")
    assert (ann.view.owners[1], ann.view.auction.square, ann.view.auction.high_bid) == (1, 3, 0)


async def test_a_limit_bids_for_a_scarce_house_on_the_street_named(harness):
    full = {str(square): 4 for square in (11, 13, 14, 16, 18, 19)}
    setup = {
        "Ann": {"deeds": [1, 3, 11, 13, 14, 16, 18, 19], "buildings": full},
        "Bo": {"deeds": [6, 8, 9, 37, 39], "buildings": {"37": 4, "39": 3}},
    }
    ann, bo = await harness.table("here open", scenario={"setup": setup, "moves": ["Ann build 1"]})
    with pytest.raises(Refused, match="Name the street"):
        await bo.bid_up_to(1, 300)
    await ann.bid_up_to(0, 120)
    await bo.bid_up_to(1, 300, square=8)
    await settle(ann, bo)
    assert position(ann)["players"]["Bo"]["buildings"]["8"] == 1
    assert ann.view.players[1].cash == 1500 - 121


async def test_one_pass_does_for_a_whole_estate_and_no_more(harness):
    ann, bo = await harness.table("here open here", scenario={**ESTATE, "dice": [2, 4]})
    await bo.pass_estate(1)
    await play(ann, "Ann bid 1", "Ann bid 1", "Ann bid 1", "Ann roll", "Ann decline")
    assert [passed.seat for passed in happened(ann, Passed)] == [1, 1, 1]
    assert waiting(ann) == {"Ann": "bid", "Bo": "bid"}


async def test_a_limit_with_no_auction_is_refused(harness):
    for edition in ("us", "island"):
        ann = await harness.host("here normal", scenario={"edition": edition})
        with pytest.raises(Refused, match="no auction"):
            await ann.bid_up_to(0, 10)
