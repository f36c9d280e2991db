from tests.net.aimed_kills import AIMS, kill_with_aim
from tests.net.killing import kill_repeatedly


async def test_a_killed_host_loses_no_move_that_anyone_saw(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    tally = await kill_repeatedly(3, seed=1)
    assert (tally.kills, tally.kills_that_lost_a_move) == (3, 0)
    assert tally.events_seen > 0


async def test_a_lobby_killed_in_the_middle_of_a_write_loses_no_move_that_anyone_saw():
    tallies = await kill_with_aim(2 * len(AIMS), seed=1)
    outcomes = {aim: (tally["kills"], tally["lost a move"]) for aim, tally in tallies.items()}
    assert outcomes == dict.fromkeys(AIMS, (2, 0))
