"""Every scenario under cases/ is a rule of the game, and its file's name states it."""

from pathlib import Path

import pytest

from passgo.engine.scenario import run_file

CASES = sorted(Path(__file__).with_name("cases").glob("*/*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case_holds(path):
    assert run_file(path).failures == []
