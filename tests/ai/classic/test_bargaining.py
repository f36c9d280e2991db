import pytest

from passgo.ai import coach
from passgo.ai.arena.match import arrange, play_until
from passgo.ai.classic.negotiator import MOST_COUNTERS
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
    assert moves_of(staged, bot_for(staged, "Bo", level)) == ["accept Ann"]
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
        staged = four(Ann=ann, Bo={"deeds": [19]})
        return coach.asking_price(
            staged.state, 0, RULESET.parse(staged.state, 0, "offer Bo give for 19")
        )

    assert quote({"deeds": [16, 18], "cash": 500}).offer is not None
    ahead = quote({**built([21, 23, 24], 3), "deeds": [16, 18, 21, 23, 24], "cash": 500})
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
        assert staged["Ann"]["cash"] < 1500


@pytest.mark.parametrize("level", LEVELS)
def test_it_neither_repeats_a_refused_offer_nor_pesters(level):
    staged = crossed().play("Ann roll")
    bot, state, offers = bot_for(staged, "Ann", level), staged.state, {}
    for state.round in range(1, 41):
        state.turn_id = state.new_id()
        while move := bot.volunteer(state):
            assert state.round not in offers and move not in offers.values()
            offers[state.round] = move
            staged.game.apply(0, move)
            staged.play("Bo reject Ann")
    assert 2 <= len(offers) <= 5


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
    assert tried >= {"lowball", "finisher_at_list_price", "mortgaged_junk", "dear_sale", "bid_up"}


def test_the_swindler_tries_to_buy_back_what_it_sold_dear():
    staged = four(TO_JUST_VISITING, Ann={"deeds": [12]}).play("Ann roll")
    swindler = Swindler(0, 0)
    sale = swindler.volunteer(staged.state)
    staged.game.apply(0, sale)
    staged.game.apply(sale.partner, Accept(0))
    swindler.volunteer(staged.state)
    assert swindler.tried["buy_back"] == 1


def test_the_last_two_swap_sets_only_to_end_a_stalemate():
    def offer_in(round):
        deeds = {"Ann": {"deeds": [16, 18, 24]}, "Bo": {"deeds": [19, 21, 23]}}
        staged = ScenarioGame(TO_JUST_VISITING * 2, players="Ann Bo", **deeds)
        staged.play("Ann roll").state.round = round
        said = moves_of(staged, bot_for(staged, "Ann", "normal"))
        return said[0].split()[0], moves_of(staged, bot_for(staged, "Bo", "normal"))[0]

    assert offer_in(10) == ("end", "roll")
    assert offer_in(100) == ("offer", "accept Ann")
