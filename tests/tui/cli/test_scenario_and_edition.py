import json

import pytest

from passgo.engine.editions import load_edition
from passgo.tui.cli import main

ROLL = 'players = ["Ann", "Bo"]\ndice = [1, 2]\n'


@pytest.fixture
def passgo(capsys):
    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def scenario(tmp_path, passgo):
    def run(text, name="case.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        status, out, err = passgo("scenario", tmp_path / name)
        return status, json.loads(out), err

    return run


def test_a_scenario_prints_its_whole_position(scenario):
    status, position, err = scenario(ROLL + 'moves = ["Ann roll", "! Ann fly", "Ann buy"]')
    ann = {"cash": 1440, "at": 3, "jailed": False, "tries": 0, "deeds": [3], "mortgaged": []}
    ann |= {"buildings": {}, "jail_cards": [], "out": False}
    assert (status, err, position.pop("players")["Ann"]) == (0, "", ann)
    bank = {"houses": 32, "hotels": 12, "pot": 0}
    assert position == {"waiting": {"Ann": "end"}, "winners": [], **bank}


def test_a_scenario_may_be_json(scenario):
    text = json.dumps({"players": ["Ann", "Bo"], "setup": {"Bo": {"deeds": [1, 3]}}})
    assert scenario(text, "case.json")[1]["players"]["Bo"]["deeds"] == [1, 3]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ('moves = ["Bo roll"]', 'Move 1, "Bo roll": Not now'),
        ('moves = ["! Ann roll"]', "should have been refused"),
        ('moves = ["Ann roll", "Ann buy", "Ann end", "Bo roll"]', "The dice ran out"),
        ("expect.players.Ann.cash = 1", "expect.players.Ann.cash: Expected 1, but found 1500"),
        ("expect.waiting = {}", "expect.waiting: Expected {}"),
        ("expect.players.Ann.jailed = 0", "Expected 0, but found false"),
        ("expect.players.Ann.cahs = 1500", 'Did you mean "cash"'),
    ],
)
def test_a_failed_scenario_exits_1_and_still_prints_the_position(scenario, text, because):
    status, position, err = scenario(ROLL + text)
    assert (status, because in err, "players" in position) == (1, True, True)


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("setup.An.cash = 1", 'setup: "An" is not a player. Did you mean "Ann"?'),
        ("setup.Ann.deeds = [2]", "setup.Ann.deeds: Square 2 is not a street"),
        ("setup.Ann.deeds = [1]\nsetup.Bo.deeds = [1]", "Ann has square 1 already"),
        ("setup.Ann.mortgaged = [1]", "must be among this player's deeds"),
        ("setup.Ann = { deeds = [1], buildings = { 1 = 1 } }", "needs its whole set"),
        ("setup.Ann = { jailed = true, at = 3 }", "A jailed player is at 10"),
        ('setup.Ann.jail_cards = ["chest", "chest"]', "no jail-free card left"),
        ('decks.chest = ["doctor", "doctor"]', "No copy"),
        ('decks.chest = ["docter"]', 'Did you mean "doctor"?'),
        ('edition = "usa"', 'Did you mean "us"?'),
        ("moves = [", "is not valid TOML"),
    ],
)
def test_a_bad_scenario_file_is_an_error_that_names_its_cause(scenario, text, because):
    status, result, err = scenario(ROLL + text)
    assert (status, list(result), because in result["error"]) == (1, ["error"], True)
    assert err.strip() == result["error"]


@pytest.mark.parametrize("face", ["7", "0", '"bus"'])
def test_a_face_that_no_die_has_is_an_error_even_if_it_is_never_thrown(scenario, face):
    status, result, _ = scenario(f'players = ["Ann", "Bo"]\ndice = [1, {face}]')
    assert (status, "dice[1]: No die of this game shows" in result["error"]) == (1, True)


def test_each_file_gets_its_line_whatever_became_of_the_others(tmp_path, passgo):
    (tmp_path / "good.toml").write_text(ROLL)
    status, out, _ = passgo("scenario", tmp_path / "gone.toml", tmp_path, tmp_path / "good.toml")
    assert (status, ["error" in line for line in out.splitlines()]) == (1, [True, True, False])


@pytest.mark.parametrize("source", ["us", "island"])
def test_a_new_edition_is_a_playable_commented_copy_that_is_never_overwritten(passgo, home, source):
    assert passgo("edition", "new", "Café", "--from", source)[0] == 0
    assert load_edition("café").squares == load_edition(source).squares
    assert (home / "editions" / "Café.toml").read_text(encoding="utf-8").startswith("# ")
    assert passgo("edition", "check", "café")[0] == 0
    assert "is there already" in passgo("edition", "new", "Café")[2]


def test_a_scenario_finds_its_edition_beside_it(tmp_path, passgo, scenario):
    passgo("edition", "new", tmp_path / "rich.toml")
    path = tmp_path / "rich.toml"
    path.write_text(path.read_text().replace("price = 60", "price = 70"))
    _, position, _ = scenario(ROLL + 'edition = "rich.toml"\nmoves = ["Ann roll", "Ann buy"]')
    assert position["players"]["Ann"]["cash"] == 1430


def test_edition_check_lists_every_fault(tmp_path, passgo):
    path = tmp_path / "mine.toml"
    passgo("edition", "new", path)
    path.write_text(path.read_text().replace("salary =", "salery =").replace("= 400", "= true"))
    status, _, err = passgo("edition", "check", path)
    assert (status, len(err.splitlines())) == (1, 2)
