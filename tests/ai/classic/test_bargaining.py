from math import inf

import pytest
from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.arena.match import arrange, play_until
from passgo.ai.classic.advice import Adviser
from passgo.ai.classic.haggling import MOST_COUNTERS
from passgo.ai.classic.style import style_of
from passgo.ai.classic.trades import price_of
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.moves import Accept, Reject
from tests.ai.classic.seating import LEVELS, TO_JUST_VISITING, bot_for, built, moves_of
from tests.ai.classic.swindler import SwindledSeries, Swindler
from tests.engine.classic.scenario_game import ScenarioGame


def four(dice=(), **setup):
    return ScenarioGame(dice, players="Ann Bo Cy Di", **setup)


def crossed(cash=1500):
    """Ann and Bo can each finish the other's set."""
    ann, bo = {"cash": cash, "deeds": [16, 18, 24]}, {"cash": cash, "deeds": [19, 21, 23]}
    return four(TO_JUST_VISITING, Ann=ann, Bo=bo)


def haggle(staged, *bots):
    """The bots' answers to each other, until no offer is open."""
    by_seat, said = {bot.seat: bot for bot in bots}, []
    while staged.state.offers:
        offer = staged.state.offers[0]
        said.append(by_seat[offer.partner].answer(staged.state, offer.maker))
        staged.game.apply(offer.partner, said[-1])
    return said


def refused_offers(staged, level, rounds):
    """Ann's offers by round, when Bo rejects them all. She may make only one in a round."""
    bot, state, offers = bot_for(staged, "Ann", level), staged.state, {}
    for state.round in range(1, rounds + 1):
        state.turn_id = state.new_id()
        while move := bot.volunteer(state):
            assert state.round not in offers
            offers[state.round] = move
            staged.game.apply(0, move)
            staged.play("Bo reject Ann")
    return offers


def answer(staged, offer, level="normal", bot=None):
    """Bo's answer to Ann's offer, and his reason."""
    bot = bot or bot_for(staged, "Bo", level)
    move = bot.answer(staged.play(f"Ann offer Bo {offer}").state, 0)
    staged.game.apply(1, move)
    return move, bot.remark


@pytest.mark.parametrize("level", LEVELS)
def test_ventnor_is_not_given_up_for_water_works_and_110(level):
    staged = four(Ann={"deeds": [26, 29, 28]}, Bo={"deeds": [27]})
    move, reason = answer(staged, "give 28 $110 for 27", level)
    assert not isinstance(move, Accept)
    assert "yellow" in reason


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_finds_a_swap_that_finishes_a_set_for_both_and_says_so(level):
    staged = crossed(cash=700).play("Ann roll")
    bot = bot_for(staged, "Ann", level)
    staged.game.apply(0, bot.volunteer(staged.state))
    assert "orange" in bot.remark and "red" in bot.remark
    haggle(staged, bot, bot_for(staged, "Bo", level))
    assert sorted(staged[name]["deeds"] for name in ("Ann", "Bo")) == [[16, 18, 19], [21, 23, 24]]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_poor_offer_is_countered_with_a_price(level):
    move, reason = answer(crossed(), "give 24 for 19 $900", level)
    assert (move.give.deeds, move.take.deeds) == ((19,), (24,))
    assert move.give.cash < 900
    assert reason.startswith("That finishes orange for you")


def test_it_counters_only_so_often_and_then_repeats_its_price():
    staged = crossed()
    bot = bot_for(staged, "Bo", "normal")
    answers = [answer(staged, f"give 24 for 19 ${900 - n}", bot=bot) for n in range(5)]
    assert 1 <= sum(isinstance(move, Offer) for move, _ in answers) <= MOST_COUNTERS
    assert answers[-1][0] == Reject(0)
    assert answers[-1][1].startswith("No deal. That finishes orange for you, so I ")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "draft", ["give 24 for 19", "give for 19", "give 24 for", "give 16 for 21"]
)
def test_the_price_that_it_names_is_accepted(level, draft):
    staged = crossed()
    quote = coach.asking_price(
        staged.state, 0, RULESET.parse(staged.state, 0, f"offer Bo {draft}"), level
    )
    staged.game.apply(0, quote.offer)
    assert bot_for(staged, "Bo", level).answer(staged.state, 0) == Accept(0)


def test_it_does_not_feed_the_leader():
    def quote(ann):
        staged = four(Ann=ann, Bo={"deeds": [19], "cash": 300})
        return coach.asking_price(
            staged.state, 0, RULESET.parse(staged.state, 0, "offer Bo give for 19")
        )

    price = quote({"deeds": [16, 18], "cash": 1000}).offer.give.cash
    ahead = quote({**built([21, 23, 24], 3), "deeds": [16, 18, 21, 23, 24], "cash": price})
    assert ahead.offer is None
    assert "ahead" in ahead.reason


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "offer",
    [
        "give $100 for 19",
        "give 12 for $150",
        "give 12 for 21 23",
        "give repay 1000000 after 99 for 19",
        "give free 99 on 12 for 19",
        "give $50 12 for repay 900 after 1",
        "give 12 $300 for free 9 on 21 free 9 on 23 free 9 on 19",
    ],
)
def test_it_cannot_be_fleeced(level, offer):
    staged = four(
        rules={"immunity": True, "player_loans": True},
        Ann={"deeds": [12, 16, 18], "mortgaged": [12]},
        Bo={"deeds": [19, 21, 23]},
    )
    assert not isinstance(answer(staged, offer, level)[0], Accept)


def test_a_sound_promise_counts_towards_a_price():
    def accepts(offer):
        staged = four(rules={"player_loans": True}, Bo={"deeds": [12]})
        return isinstance(answer(staged, offer)[0], Accept)

    assert not accepts("give $50 for 12")
    assert accepts("give $50 repay 400 after 2 for 12")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("round", [1, 500])
def test_buying_a_deed_and_selling_it_back_never_pays(level, round):
    for deed in (5, 12, 19, 21):
        staged = four(Ann={"deeds": [16]}, Bo={"deeds": [5, 12, 19, 21, 23]})
        staged.state.round = round
        for draft in (f"give for {deed}", f"give {deed} for"):
            asked = RULESET.parse(staged.state, 0, f"offer Bo {draft}")
            staged.game.apply(0, coach.asking_price(staged.state, 0, asked, level).offer)
            staged.play("Bo accept Ann")
        assert staged["Ann"]["cash"] < 1500 or 16 in staged["Bo"]["deeds"]  # a quote may ask for it


@pytest.mark.parametrize("level", LEVELS)
def test_it_neither_repeats_a_refused_offer_nor_pesters(level):
    offers = refused_offers(crossed().play("Ann roll"), level, rounds=40)
    assert len(set(offers.values())) == len(offers)
    assert 2 <= len(offers) <= (8 if level == "hard" else 5)


def test_an_offer_left_unanswered_is_withdrawn_next_turn():
    staged = crossed()
    staged.game.rng.loaded += [4, 6] * 4
    bot = bot_for(staged, "Ann", "normal")
    assert [move.split()[0] for move in moves_of(staged, bot)] == ["roll", "offer", "end"]
    staged.play(*(f"{name} {word}" for name in ("Bo", "Cy", "Di") for word in ("roll", "end")))
    assert moves_of(staged, bot)[:2] == ["roll", "withdraw Bo"]


def test_the_swindler_tries_every_trick():
    series = arrange("us", ["normal"] * 4, "1")
    tried = set()
    for number in range(12):
        game, scheduler = SwindledSeries(series.edition, series.rules, series.entrants, "1").set_up(
            number
        )
        play_until(game, scheduler, 40)
        tried |= set(scheduler.bots[series.seat_of(0, number)].tried)
    assert tried >= {"lowball", "finisher_at_list_price", "mortgaged_junk", "dear_sale"}


def test_the_swindler_bids_others_up_past_its_own_limit():
    staged = four([4, 5], Ann={"at": 10, "deeds": [16, 18]})
    swindler = Swindler(1, 0)
    swindler.decide(staged.play("Ann roll", "Ann decline", "Ann bid 400").state)
    assert swindler.tried["bid_up"] == 1


def test_the_swindler_tries_to_buy_back_what_it_sold_dear():
    staged = four(TO_JUST_VISITING, Ann={"deeds": [12]}).play("Ann roll")
    swindler = Swindler(0, 0)
    sale = swindler.volunteer(staged.state)
    staged.game.apply(0, sale)
    staged.game.apply(sale.partner, Accept(0))
    swindler.volunteer(staged.state)
    assert swindler.tried["buy_back"] == 1


def test_the_last_two_swap_sets_only_to_end_a_stalemate():
    def swapped_in(round):
        deeds = {"Ann": {"deeds": [16, 18, 24]}, "Bo": {"deeds": [19, 21, 23]}}
        staged = ScenarioGame(TO_JUST_VISITING * 2, players="Ann Bo", **deeds)
        staged.play("Ann roll").state.round = round
        ann = bot_for(staged, "Ann", "normal")
        moves_of(staged, ann)
        haggle(staged, ann, bot_for(staged, "Bo", "normal"))
        return staged["Ann"]["deeds"] != deeds["Ann"]["deeds"]

    assert not swapped_in(10)
    assert swapped_in(100)


def idle_cash(cash):
    """Ann has no set and no way to one, and Cy wants her dark blue."""
    return four(
        Ann={"cash": cash, "deeds": [3, 6, 8, 14, 23, 24, 37]},
        Bo={"cash": 1648, "deeds": [11, 15, 21, 28]},
        Cy={"cash": 1430, "deeds": [1, 5, 13, 19, 25, 27, 32, 35, 39]},
        Di={"cash": 1217, "deeds": [9, 12, 16, 18, 26, 29, 31, 34]},
    )


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_does_not_sell_a_set_for_cash_that_it_cannot_use(level):
    staged = idle_cash(2125).play("Cy offer Ann give $1277 for 37")
    assert bot_for(staged, "Ann", level).answer(staged.state, 2) != Accept(2)


def test_the_coach_does_not_call_that_sale_good():
    state = idle_cash(2125).state
    offer = RULESET.parse(state, 2, "offer Ann give $1277 for 37")
    assert coach.rate_offer(state, 0, 2, offer).verdict == "poor"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_richer_it_is_the_less_cash_tempts_it(level):
    def quote(cash):
        state = idle_cash(cash).state
        state.players[2].cash = 3000
        draft = RULESET.parse(state, 2, "offer Ann give for 37")
        return coach.asking_price(state, 2, draft, level).offer

    poor, rich = quote(500), quote(20_000)
    assert poor is not None and rich != poor
    assert rich is None or (len(rich.give.deeds), rich.give.cash) > (
        len(poor.give.deeds),
        poor.give.cash,
    )


@pytest.mark.parametrize("level", LEVELS)
def test_with_two_players_it_asks_for_the_third_orange(level):
    staged = ScenarioGame(
        TO_JUST_VISITING, players="Ann Bo", Ann={"deeds": [16, 18]}, Bo={"deeds": [19]}
    )
    offers = refused_offers(staged.play("Ann roll"), level, rounds=1).values()
    assert any(offer.take.deeds == (19,) and offer.give.cash >= 300 for offer in offers)


@pytest.mark.parametrize("level", LEVELS)
def test_it_names_deeds_when_cash_would_not_do(level):
    staged = four(Ann={"cash": 50, "deeds": [16, 18, 21, 23]}, Bo={"deeds": [19, 24]})
    draft = RULESET.parse(staged.state, 0, "offer Bo give for 19")
    quote = coach.asking_price(staged.state, 0, draft, level)
    assert quote.offer.give.deeds == (21, 23)
    assert "Kentucky Avenue" in quote.reason and quote.reason.endswith("Then I finish red.")
    staged.game.apply(0, quote.offer)
    assert bot_for(staged, "Bo", level).answer(staged.state, 0) == Accept(0)


@pytest.mark.parametrize("level", LEVELS)
def test_its_counters_never_exceed_its_quote_and_each_has_a_reason(level):
    staged = four(Ann={"deeds": [5]}, Bo={"deeds": [15]})
    draft = RULESET.parse(staged.state, 0, "offer Bo give for 15")
    prices = [coach.asking_price(staged.state, 0, draft, level).offer.give.cash]
    bot = bot_for(staged, "Bo", level)
    for share in (0.5, 0.7):
        move, reason = answer(staged, f"give ${int(prices[0] * share)} for 15", bot=bot)
        if isinstance(move, Offer):
            prices.append(move.take.cash)
            assert "the railroads" in reason and f"${move.take.cash:,}" in reason
    assert len(prices) > 1 and prices == sorted(prices, reverse=True)


def test_the_margin_that_it_asks_is_smaller_on_a_small_trade():
    state = four(Bo={"deeds": [1]}).state
    draft = RULESET.parse(state, 0, "offer Bo give for 1")

    def price(**weights):
        style = replace(style_of("hard"), **weights)
        return Adviser(state, 1, style).quote(0, draft).offer.give.cash

    assert price(margin=0) < price() < price(large_trade=0) - 100


def test_to_break_up_its_own_set_is_never_a_small_trade():
    state = four(Ann={"cash": 5000}, Bo={"deeds": [1, 3]}).state
    draft, style = RULESET.parse(state, 0, "offer Bo give for 1"), style_of("hard")
    usual = Adviser(state, 1, style).quote(0, draft)
    assert usual.offer and usual == Adviser(state, 1, replace(style, large_trade=0)).quote(0, draft)


def test_with_a_set_left_to_build_on_normal_swaps_sets_but_buys_none():
    def offers(ann, bo, cash):
        hands = {"Ann": [16, 18, *ann], "Bo": [19, *bo]}
        staged = four(**{name: {"cash": cash, "deeds": deeds} for name, deeds in hands.items()})
        return isinstance(bot_for(staged, "Ann", "normal").volunteer(staged.state), Offer)

    assert offers([1, 3, 24], [21, 23], cash=450)
    assert offers([], [], cash=1500) and not offers([31, 32, 34], [], cash=1500)


def test_it_says_that_interest_is_why_it_wants_cash_with_a_deed():
    staged = four(Ann={"deeds": [5], "mortgaged": [5]}, Bo={"cash": 0})
    draft = RULESET.parse(staged.state, 0, "offer Bo give 5 $20 for")
    quote = coach.asking_price(staged.state, 0, draft)
    assert quote.reason == "I must pay the bank its interest on that, so I want $10."


def test_hard_gives_way_on_a_small_trade_too():
    staged = four(Ann={"deeds": [5]}, Bo={"deeds": [15]})
    draft = RULESET.parse(staged.state, 0, "offer Bo give for 15")
    quoted = coach.asking_price(staged.state, 0, draft, "hard").offer.give.cash
    bot = bot_for(staged, "Bo", "hard")
    answer(staged, f"give ${quoted // 2} for 15", bot=bot)
    move, reason = answer(staged, f"give ${quoted * 3 // 4} for 15", bot=bot)
    assert move.take.cash < quoted and "come down" in reason


def test_no_bot_goes_back_on_a_price_within_a_turn():
    series, repeats = arrange("us", ["hard", "normal", "normal", "easy"], "haggling"), 0
    for number in range(6):
        game, scheduler = series.set_up(number)
        state, named = game.state, {}
        while state.round < 40 and (request := scheduler.due(state)):
            move = scheduler.ask(request, state)
            if isinstance(move, Offer) and request.maker is not None:
                key = state.round, state.turn, request.seat, move.give.deeds, move.take.deeds
                repeats += key in named
                assert price_of(move) > named.get(key, -inf)
                named[key] = price_of(move)
            game.apply(request.seat, move)
    assert repeats


def test_hard_learns_who_trades_from_the_dealings_of_others():
    def chance_after(answer):
        staged = four(
            Ann={"deeds": [16, 18, 24]},
            Bo={"deeds": [19, 21, 23]},
            Cy={"deeds": [12, 9, 14, 29, 34, 39]},
            Di={"deeds": [5, 15, 25, 35, 28]},
        )
        bot, start = bot_for(staged, "Ann", "hard"), staged.state.copy()
        negotiator = bot.negotiator(start)
        for _ in range(10):
            words = "give 12 for" if 12 in staged["Cy"]["deeds"] else "give for 12"
            offer = RULESET.parse(staged.state, 2, f"offer Bo {words}")
            bot.observe(staged.game.apply(2, offer) + staged.game.apply(1, answer))
        return negotiator.valuation(bot.ownership(start), start).chances

    assert chance_after(Accept(2))[0] > chance_after(Reject(2))[0]
