import pytest

from passgo.ai import coach
from passgo.ai.arena.match import arrange
from passgo.engine.classic.moves import Build, Buy, Mortgage
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.editions import load_edition
from passgo.engine.house_rules import make_rules
from passgo.engine.moves import Pay
from passgo.engine.rng import Rng, new_secret
from passgo.engine.rulesets import ruleset_of
from tests.ai.classic.seating import ORANGE, TO_JUST_VISITING, built
from tests.bench.strength import tenths
from tests.engine.classic.scenario_game import ScenarioGame


def draft(staged, words):
    return RULESET.parse(staged.state, 0, f"offer Bo {words}")


def test_a_hint_gives_plain_advice_before_its_numbers_and_changes_nothing():
    staged = ScenarioGame([4, 5], Ann={"at": 10, "deeds": [16, 18]}).play("Ann roll")
    before = staged.game.dump()
    hint = coach.hint(staged.state, 0)
    assert hint.move == Buy()
    assert hint.reason.startswith("It finishes your orange set. If you pay $200, your chance")
    assert "% to " in hint.reason
    assert staged.game.dump() == before


@pytest.mark.parametrize(
    ("ann", "bo", "advice"),
    [
        ([], [16, 18], "It keeps Bo from finishing the orange set."),
        ([16], [18], "It adds to your orange set."),
        ([], [16], "It earns rent, and you can trade it later."),
    ],
)
def test_a_hint_to_buy_says_what_the_deed_is_for(ann, bo, advice):
    staged = ScenarioGame([4, 5], Ann={"at": 10, "deeds": ann}, Bo={"deeds": bo}).play("Ann roll")
    assert coach.hint(staged.state, 0).reason.startswith(advice)


@pytest.mark.parametrize("edition", ["us", "island"])
def test_no_hint_has_a_percentage_in_its_first_sentence(edition):
    board = load_edition(edition)
    rules = make_rules(board)
    game = ruleset_of(board).start(board, rules, ["Ann", "Bo", "Cy"], Rng(new_secret(3)))
    later = 0
    for _ in range(150):
        seat = game.state.offers[0].partner if game.state.offers else game.state.owing[0]
        hint = coach.hint(game.view([seat]), seat)
        first, _, rest = hint.reason.partition(". ")
        assert "%" not in first
        later += "%" in rest
        game.apply(seat, hint.move)
    assert later


def test_a_hint_to_build_gives_the_cost_and_the_new_rent():
    staged = ScenarioGame(TO_JUST_VISITING, Ann=built(ORANGE, 2)).play("Ann roll")
    hint = coach.hint(staged.state, 0)
    assert hint.move == Build(19)
    assert hint.reason.startswith(
        "Building raises the rent. For $100, rent on New York Avenue goes from $220 to $600."
    )


def test_there_is_no_hint_for_someone_with_nothing_to_do():
    assert coach.hint(ScenarioGame().state, 1) is None


def test_an_offer_is_rated_for_each_side():
    staged = ScenarioGame(Ann={"deeds": [16, 18]}, Bo={"deeds": [19]})
    offer = draft(staged, "give $200 for 19")
    ann, bo = (coach.rate_offer(staged.state, seat, 0, offer) for seat in (0, 1))
    assert (ann.verdict, bo.verdict) == ("good", "poor")
    assert "You finish orange" in ann.reason and "Ann finishes orange" in bo.reason


def test_a_change_too_small_for_whole_percentages_is_still_told():
    rich = {"cash": 9000, **built(ORANGE, 5)}
    staged = ScenarioGame(Ann={"cash": 100}, Bo={"cash": 100, "deeds": [1]}, Cy=rich)
    reason = coach.rate_offer(staged.state, 0, 0, draft(staged, "give for 1")).reason
    assert "rises but stays under 1%" in reason


def test_a_draft_that_cannot_be_made_gets_the_rules_own_words():
    staged = ScenarioGame()
    offer = draft(staged, "give for 19")
    assert coach.asking_price(staged.state, 0, offer).reason == "Bo does not own New York Avenue."
    assert coach.rate_offer(staged.state, 0, 0, offer).reason == "Bo does not own New York Avenue."


def test_the_plan_for_a_debt_covers_it_with_no_more_than_it_needs():
    staged = ScenarioGame([1, 3], Ann={"cash": 160, **built(ORANGE, 3), "deeds": [*ORANGE, 6, 39]})
    plan = coach.raise_cash(staged.play("Ann roll").state, 0)
    assert plan == [Mortgage(6)]
    for move in (*plan, Pay()):
        staged.game.apply(0, move)


def test_there_is_no_plan_for_a_debt_that_cannot_be_raised():
    staged = ScenarioGame([1, 3], Ann={"cash": 0, "deeds": [6]}).play("Ann roll")
    assert coach.raise_cash(staged.state, 0) == []


def test_chances_start_even_and_end_with_the_winner():
    staged = ScenarioGame(players="Ann Bo")
    assert coach.chances(staged.state) == pytest.approx([0.5, 0.5], abs=0.03)
    assert coach.chances(staged.play("Ann resign").state) == [0, 1]


def test_near_a_limit_worth_counts_for_more_than_sets():
    def anns_chance(rounds):
        setup = {"Ann": {"cash": 2400}, "Bo": {"cash": 500, **built(ORANGE, 3)}}
        return coach.chances(
            ScenarioGame(players="Ann Bo", rules={"rounds": rounds}, **setup).state
        )[0]

    assert anns_chance(0) < 0.5 < 0.8 < anns_chance(1)


def test_chances_foretell_who_wins():
    rows = tenths(arrange("us", ["normal"] * 4, "chances"), 80)
    total = sum(count for _, _, count in rows)
    assert sum(abs(said - won) * count for said, won, count in rows) / total == pytest.approx(
        0, abs=0.05
    )
    assert rows[-1][1] > 0.8
