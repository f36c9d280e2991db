"""Bargaining: fair deals are made, swindles are not, and nothing secret is let slip."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from passgo.ai import coach
from passgo.ai.island.trades import ChipTrade
from passgo.engine.island.moves import Offer
from passgo.engine.island.ruleset import RULESET
from passgo.engine.moves import Accept, Reject, Withdraw
from tests.ai.island.games import bot, moves, new_game, position, with_other_secrets
from tests.ai.island.swindler import Swindler
from tests.engine.island.games import play

TRADERS = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def market(ann=None, bo=None, **keys):
    setup = {
        "Ann": {"skill": "haggler", "bells": 30, "chips": ["1:1"], **(ann or {})},
        "Bo": {"skill": "forager", "bells": 30, "chips": ["29:5", "31:6"], **(bo or {})},
    }
    return position(4, setup=setup, **keys)


def reply(game, player, words):
    play(game, 0, words)
    return player.answer(game.view([1]), 0)


def drafts(seed, levels):
    """Positions from a real game, each with a legal draft from one seat to another."""
    game, scheduler = new_game(seed, levels)
    random = Random(seed)
    for _ in moves(game, scheduler):
        state = game.state
        if state.offers or state.decision == "debt" or random.random() > 0.1:
            continue
        asker, partner = random.sample(range(len(levels)), 2)
        gives, gets = (
            tuple(chip.pile for chip in state.players[seat].chips if random.random() < 0.5)
            for seat in (asker, partner)
        )
        if gives or gets:
            yield game.copy(), asker, ChipTrade(asker, partner, gives, gets).offer()


@TRADERS
def test_a_lowball_is_countered_with_a_price_that_then_holds(level):
    game, player = market(), bot(level, 1)
    counter = reply(game, player, "offer Bo give $2 for 29 31")
    assert counter.give.piles == (29, 31)
    assert 7 <= counter.take.bells <= 16
    assert player.remark.endswith(f"Bells. I want {counter.take.bells} Bells.")
    assert reply(game, player, "offer Bo give $2 for 29 31") == Reject(0)
    assert player.remark.startswith("That is no better than before.")
    assert reply(game, player, f"offer Bo give ${counter.take.bells} for 29 31") == Accept(0)


def prices_named(**weights):
    """What a bot asks for five chips, as the bids rise by one."""
    game, player = (
        market(bo={"chips": ["25:4", "27:4", "27:4", "29:4", "31:4"]}),
        bot("hard", 1, **weights),
    )
    answers = [
        reply(game, player, f"offer Bo give ${bid} for 25 27 27 29 31") for bid in range(1, 6)
    ]
    return [answer.take.bells for answer in answers if isinstance(answer, Offer)]


def test_each_better_bid_brings_a_lower_counter_until_the_bot_has_had_enough():
    first, second, third = prices_named()
    assert first > second > third


def test_a_stubborn_bot_names_one_price_and_an_eager_one_comes_straight_down():
    usual = prices_named()
    assert prices_named(concession=0) == usual[:1]
    assert prices_named(concession=1)[1] <= usual[2]


@TRADERS
def test_a_player_who_is_short_of_bells_is_asked_for_chips(level):
    game, player = market(ann={"bells": 1, "chips": ["9:3", "17:3", "19:3"]}), bot(level, 1)
    quote = coach.asking_price(
        game.state, 0, RULESET.parse(game.state, 0, "offer Bo give $1 for 29"), level
    )
    assert quote.offer.give.piles
    assert "You have only 1 Bell, so add " in quote.reason
    assert reply(game, player, "offer Bo give $1 for 29").take == quote.offer.give


def test_a_bot_that_is_short_of_bells_pays_in_chips():
    game = market(ann={"chips": ["25:4", "27:4", "29:4"]}, bo={"bells": 0, "chips": ["1:2", "9:3"]})
    draft = RULESET.parse(game.state, 0, "offer Bo give 25 27 29 for $0")
    quote = coach.asking_price(game.state, 0, draft)
    assert quote.offer.take.piles
    assert "I have no Bells, so I add " in quote.reason


def test_a_bot_calls_a_player_the_likeliest_winner_only_if_the_table_is_shown_so():
    called = 0
    for game, asker, draft in chain(*(drafts(seed, ["normal"] * 4) for seed in range(3))):
        if "likeliest winner" in coach.asking_price(game.state, asker, draft).reason:
            chances = coach.chances(game.state)
            assert chances[asker] == max(chances)
            called += 1
    assert called


@TRADERS
def test_a_chip_cannot_be_sold_to_a_bot_and_bought_back_at_a_profit(level):
    game = market(ann={"chips": ["27:4"]})
    for words in ("offer Bo give 27 for $1", "offer Bo give $1 for 27"):
        draft = RULESET.parse(game.state, 0, words)
        game.apply(0, coach.asking_price(game.view([0]), 0, draft, level).offer)
        game.apply(1, Accept(0))
    assert game.state.players[0].bells < 30


@TRADERS
def test_a_finished_bot_does_not_pay_for_a_rivals_last_decoration(level):
    bo = {"decorations": [30] * 7, "at": 15, "chips": []}
    game = market(ann={"at": 15, "bells": 5, "chips": ["27:4"]}, bo=bo, dice=[1, "bug"] * 2)
    for seat in (0, 1):
        play(game, seat, "roll")
        play(game, seat, "end")
    assert game.state.players[1].finished
    assert reply(game, bot(level, 1), "offer Bo give 27 for $4") == Reject(0)


@TRADERS
def test_a_rich_bot_pays_a_little_extra_for_a_tasks_chip_but_not_a_fortune(level):
    bo = {"cards": [{"kind": "task", "chips": {"fruit": 1}, "miles": 15}]}
    assert reply(market(bo=bo), bot(level, 1), "offer Bo give 1 for $4") == Accept(0)
    assert reply(market(bo=bo), bot(level, 1), "offer Bo give 1 for $15") != Accept(0)


@pytest.mark.parametrize("level", ["baseline", "stand_in"])
def test_the_baseline_and_the_stand_in_refuse_even_a_gift(level):
    assert reply(market(), bot(level, 1), "offer Bo give 1 $30 for 29") == Reject(0)


def test_an_offer_that_can_no_longer_be_met_is_rejected():
    game = market(bo={"chips": ["29:5"]})
    play(game, 0, "offer Bo give $30 for 29")
    play(game, 0, "offer Cy give 1 $5 for $0")
    play(game, 2, "accept Ann")
    assert bot("normal", 1).answer(game.view([1]), 0) == Reject(0)


def short_of_a_lighthouse(**bo):
    ann = {"at": 31, "bells": 17, "skill": "forager", "chips": ["25:6", "27:6"]}
    shop = [(20, 40), (30, 20), (30, 20)]
    keys = {"dice": [1, "bug"], "moves": ["Ann roll"], "shop": shop}
    return market(ann | {"decorations": [20] * 2}, {"skill": "merchant", "chips": []} | bo, **keys)


def test_a_bot_short_in_the_shop_raises_the_bells_at_a_price_that_a_bot_takes():
    game, player = short_of_a_lighthouse(), bot("normal")
    offer = player.volunteer(game.view([0]))
    game.apply(0, offer)
    game.apply(offer.partner, bot("normal", offer.partner).answer(game.view([offer.partner]), 0))
    assert RULESET.phrase(game.state, player.decide(game.view([0]))) == "buy 1"


def test_an_unanswered_offer_is_withdrawn_before_its_maker_moves_on():
    game, player = short_of_a_lighthouse(), bot("normal")
    offer = player.volunteer(game.view([0]))
    game.apply(0, offer)
    assert player.decide(game.view([0])) == Withdraw(offer.partner)


def test_someone_who_refuses_everything_is_not_pestered():
    total = 0
    for seed in range(8):
        game, scheduler = new_game(seed, ["stand_in", "hard", "normal", "easy"])
        asked = Counter(
            (request.seat, move)
            for request, move in moves(game, scheduler)
            if isinstance(move, Offer) and move.partner == 0
        )
        assert max(asked.values(), default=1) == 1
        assert max(Counter(seat for seat, _ in asked).values(), default=0) <= 3
        total += len(asked)
    assert total


@TRADERS
def test_a_quote_is_always_honoured_and_tells_nothing_of_the_bots_secrets(level):
    quoted = 0
    for seed in range(3):
        for game, asker, draft in drafts(seed, ["normal"] * 4):
            quote = coach.asking_price(game.state, asker, draft, level)
            other = with_other_secrets(game, range(4), Random(seed))
            assert coach.asking_price(other.state, asker, draft, level) == quote
            if quote.offer:
                game.apply(asker, quote.offer)
                partner = draft.partner
                assert bot(level, partner).answer(game.view([partner]), asker) == Accept(asker)
                quoted += 1
    assert quoted > 20


def test_a_counter_or_a_refusal_tells_nothing_of_the_bots_secrets():
    compared = 0
    for game, asker, draft in drafts(4, ["normal"] * 4):
        game.apply(asker, draft)
        answers = []
        for each in (game, with_other_secrets(game, [draft.partner], Random(0))):
            player = bot("hard", draft.partner)
            answers.append((player.answer(each.view([draft.partner]), asker), player.remark))
        if not any(isinstance(move, Accept) for move, _ in answers):
            assert answers[0] == answers[1]
            compared += 1
    assert compared > 5


def test_the_swindlers_crooked_offers_are_nearly_all_turned_down():
    tried, taken = Counter(), Counter()
    for seed in range(6):
        game, scheduler = new_game(seed, ["normal"] * 4)
        scheduler.bots[0] = swindler = Swindler(0, seed)
        before, trick = Counter(), None
        for request, move in moves(game, scheduler):
            if request.maker == 0 and trick:
                taken[trick] += isinstance(move, Accept)
            trick, before = next(iter(swindler.tried - before), None), swindler.tried.copy()
        tried += swindler.tried
    crooked = ("lemon", "lemon_swap", "dear_sale", "cash_grab", "buy_back")
    assert all(tried[trick] for trick in crooked)
    assert sum(taken[trick] for trick in crooked) < 0.15 * sum(tried[trick] for trick in crooked)
