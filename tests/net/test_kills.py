from tests.net.killing import kill_repeatedly


async def test_a_killed_host_loses_no_move_that_anyone_saw(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    tally = await kill_repeatedly(3, seed=1)
    assert (tally.kills, tally.kills_that_lost_a_move) == (3, 0)
    assert tally.events_seen > 0
