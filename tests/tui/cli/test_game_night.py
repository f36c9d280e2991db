"""The commands around a game: records, naming and deleting, and extra money."""

import json
import re
import shutil
from pathlib import Path

import pytest

from passgo.engine.house_rules import presets_of
from passgo.engine.rulesets import FEWEST_PLAYERS, NAMES, ruleset_named
from passgo.net.saves.catalog import find_game, games_folder, list_games, path_of
from passgo.net.saves.file import SaveFile
from passgo.net.saves.records import GameConfig, GameSummary
from passgo.tui import cli
from passgo.tui.game_length import _measured, usual_minutes
from tests.test_manual import passgo

RELEASED = Path(__file__).parents[2] / "net/saves/format-1"
TWO = "play --plain --pace instant --player Ann --player Bo"


@pytest.fixture
def run(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stop:
            cli.main(words)
        return stop.value.code, "".join(capsys.readouterr())

    return run


def test_an_evening_in_plain_mode_ends_in_the_records(run):
    typed = "state\nBo resign\nrematch add Cy, extra Bo 300, preset=half-hour\nstate\n"
    printed = passgo(f"{TWO} --extra-money bo=2k", typed + "Bo resign\nCy resign\nrecords Bo\n")
    states = [json.loads(line)["players"] for line in re.findall(r"(?m)^\{.*", printed)]
    cash = [[player["cash"] for player in players.values()] for players in states]
    assert cash == [[1500, 3500], [1500, 1800, 1500]]
    assert "After 2 games: Ann 2, Bo 0, Cy 0." in printed
    assert "Against Ann: 0 to 2 in 2 games." in printed
    assert re.search(r"Ann +2 +2 +100% +2-0 Bo, 1-0 Cy", run("records")[1])
    assert re.search(r"Ann +2 +0 +2", run("records", "bo", "--edition", "us")[1])
    assert run("records", "--edition", "island") == (0, "No game has been finished yet.\n")
    assert run("records", "Anne") == (
        1,
        'Nobody called "Anne" has finished a game. Did you mean "Ann"?\n',
    )


def test_a_released_save_can_be_named_found_by_its_name_and_deleted(run):
    shutil.copytree(RELEASED, games_folder())
    played_at = {game.id: game.played_at for game in list_games()}
    assert run("games", "--name", "isl", " Friday  night ")[0] == 0
    assert "Friday night" in run("games")[1]
    assert find_game("friday NIGHT").stem == "island"
    assert {game.id: game.played_at for game in list_games()} == played_at
    assert "cannot be shown" in run("games", "--name", "isl", "a\x1b[2J")[1]
    assert "whole ID: island" in run("games", "--delete", "isl")[1]
    assert run("games", "--delete", "island")[0] == 0
    assert [game.id for game in list_games()] == ["classic"]


@pytest.mark.parametrize(
    ("option", "reason"),
    [("Zed=5", "No seat is"), ("Ann", "WHO=AMOUNT"), ("2=lots", "WHO=AMOUNT"), ("2=1m", "from 0")],
)
def test_bad_extra_money_is_refused_and_saves_no_game(run, option, reason):
    status, printed = run(*TWO.split(), "--extra-money", option)
    assert (status, reason in printed, list_games()) == (1, True, [])


@pytest.mark.parametrize("ruleset", NAMES)
def test_every_preset_with_no_clock_is_measured_for_every_size_of_table(ruleset):
    sizes = ruleset_named(ruleset).most_players - FEWEST_PLAYERS + 1
    wanted = {name: sizes for name, p in presets_of(ruleset).items() if "minutes" not in p.rules}
    assert {name: len(turns) for name, turns in _measured()[ruleset].turns.items()} == wanted


def test_a_games_length_follows_its_people_and_its_limits():
    def minutes(people=8, **rules):
        return usual_minutes("classic", "official", rules, people=people, bots=8 - people)

    assert minutes(people=1) < minutes() > 30
    assert (minutes(minutes=30), minutes(rounds=9)) == (30, 25)


def test_extra_money_goes_to_a_scenarios_player_by_name(tmp_path):
    (path := tmp_path / "start.json").write_text('{"players": ["Ann", "Bo"], "edition": "island"}')
    printed = passgo(f"play --plain --from {path.as_posix()} --extra-money Bo=5", "state\n")
    ann, bo = json.loads(re.search(r"(?m)^\{.*", printed)[0])["players"].values()
    assert bo["bells"] == ann["bells"] + 5


def test_a_name_from_a_strangers_server_is_no_escape_code_in_a_complaint(run):
    config = GameConfig(ruleset="classic", fixed={}, commitment="", secret=b"")
    names = ("Ann\x1b]0;x\x07", "Bo")
    summary = GameSummary(
        edition="US", names=names, stage="over", round=9, winners=(0,), played_at=1, joined=True
    )
    SaveFile.create(path_of("k7m2qx-guest"), config, summary).close()
    status, printed = run("records", "Zed")
    assert (status, "Ann" in printed, printed.strip().isprintable()) == (1, True, True)
