"""Whole games: every move is legal and every game ends, whatever the board and rules."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.arena.match import arrange
from passgo.ai.island.board_stats import lap_stats
from passgo.engine.island.edition import Bonus, Decoration, Side, Skills, Task
from passgo.engine.island.ruleset import RULESET
from passgo.engine.moves import Resign
from tests.ai.island.games import moves, new_game
from tests.engine.island.games import EDITION

LEVELS = ["easy", "normal", "hard", "baseline", "stand_in"]
SQUARES = EDITION.squares
PLAIN = tuple(card for card in EDITION.chance if not hasattr(card, "to"))
EDITIONS = {
    "short": replace(EDITION, squares=SQUARES[:16], chance=PLAIN),
    "long": replace(EDITION, squares=SQUARES + SQUARES[9:23] * 2, chance=PLAIN),
    "no cards or flights": replace(
        EDITION,
        squares=tuple(SQUARES[16] if each.kind == "dodo" else each for each in SQUARES),
        chance=(),
        miles=(),
    ),
    "millionaires": replace(
        EDITION,
        bells=1_000_000,
        sides={name: Side("#000000", (90_000, 500_000)) for name in EDITION.sides},
        decorations=tuple(Decoration(40_000 * n, 30_000 * n) for n in range(1, 26)),
    ),
    "worthless Decorations": replace(EDITION, decorations=(Decoration(1, 0),) * 25),
    "only fruit sells": replace(EDITION, cranny_die=("fruit",) * 6, markers=0, bells=0, bail=0),
    "one chip to an island": replace(
        EDITION, sides={name: Side("#000000", (9,)) for name in EDITION.sides}
    ),
    "odd Skills": replace(EDITION, skills=Skills(haggler=99, merchant=0, forager=9, peddler=3)),
    "many cards": replace(
        EDITION,
        squares=tuple(SQUARES[6] if each.kind == "chance" else each for each in SQUARES),
        miles=(Task(chips={"bug": 1}, miles=50), Bonus(bells=0, miles=1)) * 50,
    ),
}


def play_out(game, scheduler):
    words = Counter(move.word for _, move in moves(game, scheduler))
    assert game.state.over
    return words


@pytest.mark.parametrize("seed", range(24))
def test_any_mix_of_bots_finishes_under_any_house_rules(seed):
    random = Random(seed)
    game, scheduler = new_game(
        seed,
        random.choices(LEVELS, k=random.randint(2, 4)),
        fresh_shop=random.random() < 0.5,
        island_flights=random.random() < 0.5,
        rounds=random.choice([0, 0, 1, 15]),
        minutes=random.choice([0, 30]),
    )
    time_up, resignation = random.randrange(500), random.randrange(900)
    for count, (request, move) in enumerate(moves(game, scheduler)):
        assert RULESET.refusal(game.state, request.seat, move) is None
        if count == time_up and game.state.rules.minutes:
            game.call_time()
        bystanders = set(game.state.seats_in()) - {request.seat, game.state.turn}
        if count == resignation and len(bystanders) > 1 and not hasattr(move, "partner"):
            game.apply(min(bystanders), Resign())
    assert game.state.over


@pytest.mark.parametrize("name", EDITIONS)
def test_bots_finish_and_the_coach_copes_on_a_custom_edition(name):
    assert RULESET.edition_problems(EDITIONS[name]) == []
    game, scheduler = new_game(name, ["hard", "normal", "easy", "normal"], EDITIONS[name])
    for count, (request, _) in enumerate(moves(game, scheduler)):
        if count % 23 == 0:
            view = game.view([request.seat])
            assert sum(coach.chances(view)) == pytest.approx(1)
            assert RULESET.refusal(view, request.seat, coach.hint(view, request.seat).move) is None
    assert game.state.over


def test_normal_bots_use_every_part_of_the_game():
    words = sum((play_out(*new_game(seed, ["normal"] * 4)) for seed in range(8)), Counter())
    assert {"fly", "sell", "skill", "buy", "redeem", "bail", "offer", "accept"} <= set(words)


def test_stand_ins_finish_a_game_without_trading():
    assert not {"offer", "accept"} & set(play_out(*new_game(1, ["stand_in"] * 4)))


@pytest.mark.parametrize("rival", ["easy", "baseline"])
def test_normal_wins_well_over_its_share(rival):
    tally = arrange("island", ["normal", *[rival] * 3], "test").play(range(100))
    assert tally.share(0) > 0.31


def test_a_seed_repeats_with_hard_at_the_table():
    series = arrange("island", ["hard", "normal", "easy", "baseline"], "again")
    assert series.play(range(2)) == series.play(range(2))


def test_the_chart_knows_how_long_a_lap_takes():
    turns = laps = 0
    for seed in range(30):
        game, scheduler = new_game(seed, ["baseline"] * 4)
        for _, move in moves(game, scheduler):
            if move.word == "end" and game.state.round <= 20:
                turns, laps = turns + 1, laps + game.state.passed_go
    # Everyone is about half-way round when the counting stops.
    assert turns / (laps + 30 * 4 / 2) == pytest.approx(lap_stats(EDITION).lap, rel=0.1)
