import pytest

from passgo.engine.classic.moves import FreeLandings, Goods, Offer, Promise
from passgo.engine.classic.preview import preview_trade
from passgo.tui.rulesets.classic.dialogs.market import ClassicMarket
from passgo.tui.widgets.text import plain
from tests.engine.classic.scenario_game import ScenarioGame
from tests.tui.dialogs.helpers import MIDGAME

MARKET = ClassicMarket()


def effects(view, seat, offer):
    give, take = MARKET.baskets(offer)
    gives, gets = (take, give) if seat == offer.partner else (give, take)
    return [plain(line) for line in MARKET.effects(view, seat, gives, gets)]


@pytest.mark.parametrize(
    "goods",
    [
        Goods(),
        Goods(cash=70, deeds=(5, 21), cards=2),
        Goods(immunity=(FreeLandings(6, 2), FreeLandings(9, 1)), promise=Promise(300, 4)),
    ],
)
def test_every_kind_of_goods_survives_a_counter_offer(goods):
    offer = Offer(1, goods, Goods(deeds=(24,)))
    assert MARKET.offer(1, *MARKET.baskets(offer)) == offer


def test_each_side_is_told_its_sets_its_interest_and_the_cash_that_the_engine_leaves():
    view = ScenarioGame(**MIDGAME).state
    offer = Offer(1, Goods(cash=100, deeds=(31,)), Goods(deeds=(24, 25)))
    assert effects(view, 0, offer) == [
        "★ Completes red",
        "Then holds railroads 3/4",
        "! Mortgage interest due now: $10",
        "Cash $600 → $490",
    ]
    assert effects(view, 1, offer) == ["★ Completes green", "Cash $900 → $1,000"]
    assert [player.cash for player in preview_trade(view, 0, offer).players[:2]] == [490, 1000]


def test_giving_away_part_of_a_set_is_warned_of():
    view = ScenarioGame(Ann={"deeds": [37, 39]}).state
    assert effects(view, 0, Offer(1, Goods(deeds=(39,)))) == ["! Breaks up dark blue"]


def test_a_deed_that_completes_the_other_sides_set_is_starred_and_a_built_one_barred():
    goods = MARKET.goods(ScenarioGame(**MIDGAME).state, 1, 0)
    assert [good.key for good in goods if good.wanted] == [24]
    assert [good.key for good in goods if good.barred] == [16, 18, 19]
