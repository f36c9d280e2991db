import tomllib

from passgo.ai.arena.match import arrange
from passgo.ai.levels import weights_of
from tests.bench import tune


def test_written_weights_keep_their_comments_and_leave_other_levels_alone():
    text = "[normal]\nenvy = 1 # why\n\n[hard]\nenvy = 2 # more\n\n[easy]\nenvy = 3\n"
    written = tune.write_weights(text, "hard", {"envy": 0.12345, "rest": 4})
    assert "envy = 0.123 # more\nrest = 4\n" in written
    assert [table["envy"] for table in tomllib.loads(written).values()] == [1, 0.123, 3]


def test_playing_finds_that_a_bot_that_never_spends_loses():
    series = arrange("us", ["normal"] * 4, "tune/test")
    outcomes = tune.try_values(series, "normal", {"reserve": [50, 10**6]}, games=16)["reserve"]
    assert sum(outcomes[50]) > 3 * sum(outcomes[10**6])


def test_fitting_corrects_a_valuation_that_is_too_sure():
    sample = list(tune.positions(arrange("us", ["normal"] * 4, "tune/test"), 30, every=3, most=4))
    start = {**weights_of("classic", "normal"), "sharpness": 9}
    assert 1.5 < tune.fit_weights(sample, start, ["sharpness"], steps=6)["sharpness"] < 5
