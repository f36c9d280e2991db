"""What people put in boards of their own."""

import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from passgo.engine import editions
from passgo.engine.classic.events import TurnMissed
from passgo.engine.classic.narration import instruction
from passgo.engine.errors import BadInput
from passgo.engine.house_rules import make_rules, rules_in_words
from passgo.engine.rng import new_secret
from passgo.engine.rulesets import ruleset_of
from passgo.engine.scenario import game_from
from tests.engine.boards import ISLAND, REAL_FEATURES, US, priced, write_board
from tests.engine.classic.scenario_game import ScenarioGame
from tests.engine.classic.test_random_games import new_game, play


@pytest.fixture
def load(tmp_path):
    return lambda text: editions.load_edition(write_board(tmp_path, text))


def warnings_of(edition):
    return list(ruleset_of(edition).edition_warnings(edition))


def test_a_preset_goes_over_the_editions_rules_and_an_override_over_both(load):
    edition = load(US + '[Rules]\n"Starting Cash" = "900"\nauctions = "on"\njail_tries = 2\n')
    assert edition.rules == {"starting_cash": 900, "auctions": True, "jail_tries": 2}
    rules = make_rules(edition, "family", {"jail_tries": "5"})
    assert (rules.starting_cash, rules.auctions, rules.jail_tries) == (900, False, 5)


def test_a_scenarios_rules_go_over_its_editions(tmp_path):
    write_board(tmp_path, US + "[rules]\nstarting_cash = 900\n")
    path = tmp_path / "scenario.toml"
    path.write_text('edition = "mine.toml"\nplayers = ["A", "B"]\nrules.starting_cash = 70\n')
    assert game_from(path, new_secret(1))[0].state.players[0].cash == 70


def test_a_presets_sums_and_the_steps_follow_the_boards_scale(tmp_path):
    path = write_board(tmp_path, priced(10_000))
    edition = editions.load_edition(path)
    assert make_rules(edition, "family").go_bonus == edition.salary == 2_000_000
    assert make_rules(edition, "short").deal == 3
    assert [edition.step(usual) for usual in (1, 10, 50)] == [10_000, 100_000, 500_000]
    assert ScenarioGame(edition=str(path), rules={"speed_die": True}).cash()[0] == 25_000_000


def test_a_board_with_no_cash_of_its_own_keeps_the_usual_speed_die_sum(tmp_path):
    path = write_board(tmp_path, US.replace("salary = 200", "salary = 400"))
    assert ScenarioGame(edition=str(path), rules={"speed_die": True}).cash()[0] == 2_500


def test_steps_on_a_board_priced_in_ones_are_whole(load):
    edition = load(priced(0.02))
    assert [edition.step(usual) for usual in (1, 10, 50, 200)] == [1, 1, 1, 2]


def test_money_is_in_the_boards_style(load):
    numbers = '[numbers]\nexample = "1.234,5"\nshort = { 1000000 = "{} Mio" }\n'
    edition = load(priced(10_000).replace('"$"', '"{} €"') + numbers)
    assert [edition.money(n) for n in (1_500, -1_500_000)] == ["1.500 €", "-1,5 Mio €"]
    assert rules_in_words(edition, make_rules(edition)) == "starting cash 15 Mio"


def test_a_card_may_tell_a_story_or_cost_a_turn(tmp_path):
    path = write_board(tmp_path, REAL_FEATURES)
    game = ScenarioGame([3, 4, 3, 4, 4, 6], edition=str(path), decks={"chance": ["nap", "view"]})
    game.play("Ann roll", "Ann end", "Bo roll", "Bo end", "Cy roll", "Cy end")
    assert (TurnMissed(0) in game.events, game["waiting"]) == (True, {"Bo": "roll"})
    assert game.cash() == [1500] * 3
    assert game.state.players[0].turns_to_miss == 0


def test_when_everyone_misses_a_turn_the_order_holds(tmp_path):
    game = ScenarioGame([4, 6], players="Ann Bo").play("Ann roll")
    game.state.players[0].turns_to_miss = game.state.players[1].turns_to_miss = 1
    assert game.play("Ann end")["waiting"] == {"Bo": "roll"}


def test_a_percentage_that_cash_does_not_cover_is_a_debt(tmp_path):
    path = write_board(tmp_path, REAL_FEATURES)
    game = ScenarioGame([1, 3], edition=str(path), Ann={"cash": 10, "deeds": [39]})
    assert game.play("Ann roll", "Ann percent").state.debt_of(0).amount == 41


@pytest.mark.parametrize("seed", range(4))
def test_money_and_decisions_hold_in_random_games_with_every_feature(tmp_path, seed):
    game = new_game(seed, 3, write_board(tmp_path, REAL_FEATURES), {"speed_die": seed > 1})
    game.take_events()
    assert play(game, random.Random(seed), 600)


def test_only_a_game_with_values_that_the_first_clients_reject_needs_a_later_one(load):
    def needed(text, **rules):
        edition = load(text)
        return ruleset_of(edition).revision_needed(edition, make_rules(edition, None, rules))

    looks = '[names]\nbrown = "Altstadt"\n[colors]\nbrown = "#102030"\n'
    assert needed(priced(10_000) + looks) == needed(ISLAND) == 0
    assert needed(US, income_tax_percent=10) == needed(priced(10**6)) == needed(REAL_FEATURES) == 1


@pytest.mark.parametrize("old", ["Boardwalk", 'name = "Boardwalk"'])
def test_short_forms_and_cards_follow_a_changed_name(load, old):
    edition = load(US.replace(old, old.replace("Boardwalk", "Schlossallee")))
    square = edition.squares[39]
    assert (square.short, square.label, square.code) == ("Schlossallee", "Schlo", "Sch")
    assert instruction(edition, edition.chance[1]) == "Advance to Schlossallee."
    assert edition.chance[1].to == "Schlossallee"  # which the first clients can look up
    assert edition.squares[1].short == "Mediterr."


@pytest.mark.parametrize("name", editions.shipped_files())
def test_every_name_on_a_shipped_board_can_be_changed_alone(load, name):
    text, numbers = editions.shipped_files()[name].read_text("utf-8"), iter(range(99))
    text = re.sub(r'(kind = "\w+", name = )"[^"]*"', lambda m: f'{m[1]}"Z{next(numbers)}"', text)
    edition = load(text)
    assert {square.code for square in edition.squares} == {s.name for s in edition.squares}
    assert warnings_of(edition) == []


def test_short_forms_leave_out_the_words_that_many_names_share(load):
    text = US.replace("Baltic Avenue", "Rue de la Paix").replace("Boardwalk", "Rue Lecourbe")
    text = text.replace('"Park Place"', '"Rue de Vaugirard", label = "Vau."')
    squares = load(text).squares
    assert [(squares[at].short, squares[at].label) for at in (3, 37, 39)] == [
        ("Paix", "Paix"),
        ("Vaugirard", "Vau."),
        ("Rue Lecourbe", "Lecou"),
    ]


def test_a_code_comes_from_the_word_that_tells_two_names_apart(load):
    text = US.replace("Baltic Avenue", "Cours Saint-Pierre")
    squares = load(text.replace("Boardwalk", "Cours Saint-André")).squares
    assert (squares[3].code, squares[39].code) == ("Pie", "And")


def test_without_abbreviate_short_forms_are_cut_and_a_list_uses_the_whole_name(load):
    text = US.replace("abbreviate = true", "").replace("Baltic Avenue", "Chausseestraße")
    square = load(text).squares[3]
    assert (square.short, square.label, square.brief) == ("Chausseestra", "Chaus", "Chausseestraße")


def test_editions_of_the_first_release_mean_what_they_did():
    folder = Path(__file__).with_name("editions-1")
    old, new = editions.load_edition(folder / "uk.toml"), editions.load_edition("uk")
    squares = tuple(replace(square, id="") for square in new.squares)
    assert old == replace(new, squares=squares, abbreviate=False)
    island = editions.load_edition(folder / "island.toml")
    (trip,) = (card for card in island.chance if getattr(card, "to", "") == "Bone Crag")
    assert (island.squares[4].short, island.target(trip)) == ("Dodo Air", 23)
    assert warnings_of(old) == warnings_of(island) == []


@pytest.mark.parametrize("name", editions.shipped_files())
def test_no_shipped_edition_draws_a_warning(name):
    assert warnings_of(editions.load_edition(name)) == []


@pytest.mark.parametrize("times", [0.02, 7, 10_000, 10**6])
def test_a_board_that_is_in_scale_with_itself_draws_no_warning(load, times):
    assert warnings_of(load(priced(times))) == []


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (priced(10_000).partition("\n[rules]")[0], "Try starting_cash = 15000000 under [rules]"),
        (US.replace("bail = 50", "bail = 50000"), "bail: It is $50,000"),
        (US.replace("amount = 15,", "amount = 15000,"), "chance (speeding): Its $15,000"),
        (US.replace("1400, 1700", "1400, 170"), "falls from $1,400 to $170 with four houses"),
        (US.replace("price = 240", "price = 2400"), "(Illinois Avenue).price: It is $2,400"),
        (US.replace("price = 400", "price = 40"), "(Boardwalk).price: It is $40"),
        (US.replace('"brown", price = 60', '"light_blue", price = 60', 1), "only brown street"),
        (US.replace("Baltic Avenue", "Park Place"), "2 are called Park Place"),
        (US.replace('"Boardwalk"', '"Domplatz", label = "Bdwk"'), '(Domplatz) as "Bdwk"'),
        (US.replace('"$"', '"1.500 €"'), 'shown as "1.500 €1,500"'),
        (ISLAND.replace("bells = 10 ", "bells = 1000 "), "bells: It is 1000 Bells"),
        (ISLAND.replace('"Plum Isle"', '"Sylt", code = "Plm"'), '(Sylt) as "Plm"'),
    ],
    ids=lambda value: value[:20],
)
def test_each_likely_slip_draws_one_warning(load, text, warning):
    (found,) = warnings_of(load(text))
    assert warning in found


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (US + "[rules]\nstarting_csh = 5\n", 'Did you mean "starting_cash"?'),
        (US + "[rules]\nstarting_cash = -5\n", "rules.starting_cash: -5 is too small"),
        (US + "[rules]\nparking_seed = 5\n", "rules: The rule parking_seed needs"),
        (ISLAND + "\n[rules]\nauctions = false\n", 'rules: "auctions" is not a known key'),
        (US + '[numbers]\nexample = "1.500"\n', "numbers.example"),
        (US + '[numbers]\nshort = { 1500 = "{}k" }\n', "Use a power of ten"),
        (US + '[numbers]\nshort = { 1000 = "k" }\n', "Write {} and then the word"),
        (US + '[names]\nbrwn = "Alt"\n', 'Did you mean "brown"?'),
        (US + '[colors]\nbrown = "tan"\n', 'colors.brown: Write it as "#rrggbb"'),
        (US.replace('id = "reading"', 'id = "go"'), "id: Another square has it too"),
        (US.replace("price = 400", "price = 400, percent = 5"), "percent: A street square has no"),
        (REAL_FEATURES.replace(', text = "What a view."', ""), 'A "story" card needs it'),
        (US.replace("price = 400", "price = 400 €"), "Write a number as digits alone"),
        (US.replace("price = 400", "price = 4 Mio"), "Write a number as digits alone"),
        (US.replace("price = 400", "price = 4.000.000"), "Write a number as digits alone"),
        (US.replace("price = 400", "price = 4,000"), "Write a number as digits alone"),
        (US.replace("[50, 200,", "[50 €, 200,"), "Write a number as digits alone"),
        (US.replace("price = 400", "price = ₩400"), "Write a number as digits alone"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_a_board_is_named(load, text, problem):
    with pytest.raises(BadInput, match=re.escape(problem)):
        load(text)
