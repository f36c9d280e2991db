import pytest

from passgo.engine.classic.ruleset import RULESET
from passgo.engine.editions import load_edition
from passgo.engine.house_rules import make_rules
from passgo.engine.rng import Rng
from tests.engine.classic.scenario_game import ScenarioGame


def start(dice, **rules):
    edition = load_edition("us")
    rng = Rng(b"k" * 16, loaded=list(dice), only_loaded=True)
    return RULESET.start(edition, make_rules(edition, overrides=rules), ["Ann", "Bo", "Cy"], rng)


def test_the_highest_roll_starts_and_only_those_tied_roll_again():
    assert start([1, 2, 5, 5, 6, 4, 1, 1, 1, 2]).state.owing == (2,)


def test_first_player_seat_rolls_no_dice():
    assert start([], first_player="seat").state.owing == (0,)


def test_a_round_ends_when_the_turn_passes_a_starter_who_is_out():
    game = ScenarioGame([4, 6] * 3, rules={"rounds": 1})
    game.play("Ann roll", "Ann end", "Ann resign", "Bo roll", "Bo end", "Cy roll")
    assert game["winners"] == []
    assert game.play("Cy end")["winners"] == ["Bo", "Cy"]


def test_worth_counts_half_a_mortgaged_deed_and_five_houses_for_a_hotel():
    game = ScenarioGame(
        Ann={"cash": 7, "deeds": [1, 3, 5], "mortgaged": [5], "buildings": {1: 5, 3: 4}}
    )
    assert RULESET.scores(game.state)[0] == 7 + 60 + 60 + 100 + 9 * 50


def test_when_time_runs_out_the_turn_is_finished_doubles_and_all():
    game = ScenarioGame([5, 5, 4, 6], Bo={"cash": 1501}).play("Ann roll")
    game.game.call_time()
    assert game.play("Ann roll")["winners"] == []
    assert game.play("Ann end")["winners"] == ["Bo"]


def test_salary_is_paid_before_the_square():
    game = ScenarioGame([2, 3], Ann={"cash": 0, "at": 39}).play("Ann roll")
    assert (game["waiting"], game["Ann"]["cash"]) == ({"Ann": "end"}, 0)


def test_going_to_jail_on_doubles_leaves_only_end():
    game = ScenarioGame([5, 5], Ann={"at": 20}).play("Ann roll")
    assert (game["waiting"], game["Ann"]["cash"]) == ({"Ann": "end"}, 1500)
    game.refuses("Ann bail", "Not now")


def test_forced_bail_is_a_debt_that_keeps_the_player_in_jail_until_paid():
    game = ScenarioGame([1, 4], Ann={"cash": 10, "jailed": True, "tries": 2, "deeds": [15]})
    game.refuses("Ann bail", r"takes \$50").play("Ann roll")
    assert game["waiting"] == {"Ann": "debt"}
    assert [game["Ann"][key] for key in ("at", "jailed", "tries")] == [10, True, 3]
    game.play("Ann mortgage 15", "Ann pay")
    assert [game["Ann"][key] for key in ("at", "jailed", "tries", "cash")] == [15, False, 0, 60]


@pytest.mark.parametrize(
    ("square", "owner", "rent"),
    [
        (3, {"deeds": [3]}, 4),
        (3, {"deeds": [3], "jailed": True}, 4),
        (3, {"deeds": [1, 3], "buildings": {1: 1}}, 8),
        (3, {"deeds": [1, 3], "buildings": {1: 4, 3: 5}}, 450),
        (3, {"deeds": [1, 3], "mortgaged": [3]}, 0),
        (15, {"deeds": [5, 15, 25], "mortgaged": [5]}, 100),
        (12, {"deeds": [12]}, 12),
        (12, {"deeds": [12, 28], "mortgaged": [28]}, 30),
    ],
)
def test_rent_follows_the_deed(square, owner, rent):
    game = ScenarioGame([1, 2], Ann={"at": square - 3}, Bo=owner).play("Ann roll")
    assert game.cash() == [1500 - rent, 1500 + rent, 1500]


def test_the_nearest_utility_charges_ten_times_a_fresh_throw_that_is_never_doubles():
    game = ScenarioGame([3, 4, 6, 6], decks={"chance": ["nearest-utility"]}, Bo={"deeds": [12]})
    game.play("Ann roll")
    assert (game["waiting"], game["Ann"]["cash"]) == ({"Ann": "end"}, 1380)


def test_the_nearest_utility_throws_nothing_when_no_rent_is_due():
    mortgaged = {"deeds": [12], "mortgaged": [12]}
    game = ScenarioGame([3, 4], decks={"chance": ["nearest-utility"]}, Bo=mortgaged).play(
        "Ann roll"
    )
    assert (game["Ann"]["at"], game["Ann"]["cash"]) == (12, 1500)


def test_going_back_onto_a_card_square_draws_again():
    decks = {"chance": ["back-3"], "chest": ["advance-go"]}
    game = ScenarioGame([1, 2], decks=decks, Ann={"at": 33}).play("Ann roll")
    assert (game["Ann"]["at"], game["Ann"]["cash"]) == (0, 1700)


def test_going_back_to_old_kent_road_pays_no_salary():
    game = ScenarioGame([1, 2], edition="uk", decks={"chest": ["back-to-old-kent"]}, Ann={"at": 30})
    game.play("Ann roll")
    assert (game["Ann"]["at"], game["Ann"]["cash"], game["waiting"]) == (1, 1500, {"Ann": "buy"})


def test_repairs_count_a_hotel_as_a_hotel_only():
    built = {"deeds": [1, 3], "buildings": {1: 5, 3: 4}}
    game = ScenarioGame([3, 4], decks={"chance": ["general-repairs"]}, Ann=built).play("Ann roll")
    assert game["Ann"]["cash"] == 1500 - 100 - 4 * 25


def test_a_used_jail_card_goes_under_its_own_deck():
    game = ScenarioGame(Ann={"jailed": True, "jail_cards": ["chest"]}).play("Ann card")
    chest = game.game.decks["chest"]
    assert (len(chest), game.state.edition.cards[chest[-1]].id) == (16, "jail-free")


def test_the_uk_fine_is_a_payment_like_any_other():
    game = ScenarioGame([1, 1], edition="uk", decks={"chest": ["fine-or-chance"]}, Ann={"cash": 9})
    assert game.play("Ann roll")["waiting"] == {"Ann": "choose"}
    assert game.play("Ann pay")["waiting"] == {"Ann": "debt"}


def test_an_interrupted_decision_keeps_its_id_so_a_move_made_for_it_still_counts():
    game = ScenarioGame(Cy={"deeds": [5]})
    roll = RULESET.parse(game.state, 0, "roll")
    subject = RULESET.subject(game.state, 0, roll)
    assert RULESET.subject(game.play("Cy resign").state, 0, roll) != subject
    assert RULESET.subject(game.play("Ann pass", "Bo pass").state, 0, roll) == subject
