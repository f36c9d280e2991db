"""`passgo edition report`."""

import json
import re

import pytest
from click.testing import CliRunner

from passgo.ai.arena import match
from passgo.engine.classic.odds import landing_odds
from passgo.engine.editions import load_edition
from passgo.engine.text import width
from passgo.tui.cli.edition import edition
from tests.engine.boards import ISLAND, US, write_board


def report(name, options="", charset="utf-8"):
    words = ["report", str(name), "--jobs=1", *options.split()]
    return CliRunner(charset).invoke(edition, words, catch_exceptions=False).stdout


def test_the_us_board_stands_alone_with_landings_near_its_odds_and_nothing_lopsided():
    result = json.loads(report("us", "--games 30 --json"))
    assert (result["reference"], result["findings"]) == (None, [])
    figures, board = result["edition"], load_edition("us")
    odds = landing_odds(board)
    usual = {key: sum(odds[at] for at in squares) for key, squares in board.sets.items()}
    scale = sum(figures["landings"].values()) / sum(usual.values())
    assert figures["landings"] == pytest.approx({k: scale * v for k, v in usual.items()}, rel=0.2)
    assert sum(figures["seats"].values()) == pytest.approx(1, abs=0.001)
    orange = (560 + 9 * 100) / (3 * figures["landings"]["orange"] / 100 * 567)
    assert figures["payback"]["orange"] == pytest.approx(orange, rel=0.02)


def test_a_set_with_absurd_rents_is_named(tmp_path):
    board = US.replace("[2, 10, 30, 90, 160, 250]", "[2, 10, 30, 9000, 9001, 9002]")
    findings = json.loads(report(write_board(tmp_path, board), "--games 5 --json"))["findings"]
    assert "Rents are high for the cost on brown: see the payback." in findings


def test_a_slip_that_the_check_warns_of_is_a_finding(tmp_path):
    board = write_board(tmp_path, US + "\n[rules]\nstarting_cash = 1_000_000\nrounds = 3\n")
    assert json.loads(report(board, "--games 1 --json"))["findings"][0].startswith("Warning: ")


def test_games_that_do_not_end_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "LAST_ROUND", 10)
    text = report(write_board(tmp_path, US.replace("salary = 200", "salary = 400")), "--games 4")
    assert "Only 0% of games end." in text


def test_the_editions_own_rules_are_played_but_for_its_clock(tmp_path):
    board = write_board(tmp_path, US + "\n[rules]\nrounds = 5\nminutes = 30\n")
    result = json.loads(report(board, "--games 3 --json"))
    assert result["edition"]["rounds"]["median"] == 5 < result["reference"]["rounds"]["median"]
    assert result["findings"][0].startswith("Games are short: usually 5 rounds")


def test_a_skill_that_dominates_and_bells_that_pile_up_are_named(tmp_path):
    board = ISLAND.replace("merchant = 3", "merchant = 90").replace("\nbells = 10 ", "\nbells = 0 ")
    poor = re.sub(r"(?m)^chips = .*", "chips = [1]", board)
    assert "Merchant dominates" in report(write_board(tmp_path, poor), "--games 6")
    board = ISLAND.replace("\nbells = 10 ", "\nbells = 500 ")
    assert "Bells are not scarce: 100%" in report(write_board(tmp_path, board), "--games 1")


@pytest.mark.parametrize(("charset", "bar"), [("utf-8", "██"), ("ascii", "##")])
def test_the_bars_fit_80_columns_under_the_boards_own_names(tmp_path, charset, bar):
    text = report(write_board(tmp_path, US + '[names]\nbrown = "Altstadt"'), "--games 2", charset)
    assert max(map(width, text.splitlines())) < 80
    assert any("Altstadt" in line and bar in line for line in text.splitlines())
