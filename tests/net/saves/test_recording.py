"""Games saved by `simulate --save`."""

import json

import pytest
from click.testing import CliRunner

from passgo.ai.arena import match
from passgo.engine.errors import BadInput
from passgo.net.saves.replay import read_replay
from passgo.net.saves.verify import verify
from passgo.tui.cli.simulate import simulate


def run(folder, options):
    words = [*options.split(), "--bot=easy", "--bot=normal", "--seed=4", f"--save={folder}"]
    return CliRunner().invoke(simulate, words, catch_exceptions=False).stdout


@pytest.mark.parametrize("edition", ["us", "island"])
def test_saved_games_replay_to_the_reported_result_and_verify(tmp_path, edition):
    result = json.loads(run(tmp_path, f"--edition {edition} --rule rounds=9 --games 3 --json"))
    wins = {"easy": 0, "normal": 0}
    for number in (1, 2, 3):
        replay = read_replay(tmp_path / f"game-{number}.sqlite3")
        last = replay.frames[-1].view
        for seat in last.winners:
            wins[replay.seats[seat].level] += 1 / len(last.winners)
        assert [each.round for each in replay.standings] == [*range(1, last.round + 1)]
        assert verify(f"game-{number}", tmp_path).faults == []
    assert wins == {seat["bot"]: seat["wins"] for seat in result["seats"]}


def test_the_leader_of_a_stopped_game_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "LAST_ROUND", 12)
    report = run(tmp_path, "--games 1")
    replay = read_replay(tmp_path / "game-1.sqlite3")
    worth = replay.ruleset.scores(replay.frames[-1].view)
    leader = replay.seats[worth.index(max(worth))].level
    assert f"Leading then, by worth: {leader} in 1.\n" in report


def test_saved_games_are_never_overwritten(tmp_path):
    (tmp_path / "game-2.sqlite3").write_text("mine")
    with pytest.raises(BadInput, match="there already"):
        run(tmp_path, "--games 2")
    assert [path.name for path in tmp_path.glob("game-*")] == ["game-2.sqlite3"]
