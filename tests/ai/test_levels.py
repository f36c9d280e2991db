import shutil

import pytest

from passgo.ai import levels, registry
from passgo.ai.arena.match import arrange
from passgo.config import SHIPPED


@pytest.fixture
def bots_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(levels, "SHIPPED", tmp_path)
    levels.levels_of.cache_clear()
    yield shutil.copytree(SHIPPED / "bots", tmp_path / "bots")
    levels.levels_of.cache_clear()


@pytest.mark.parametrize(("ruleset", "edition"), [("classic", "us"), ("island", "island")])
def test_a_new_level_needs_only_its_table(bots_folder, ruleset, edition):
    with (bots_folder / f"{ruleset}.toml").open("a") as file:
        file.write('\n[picky]\ndescription = "Hard to please"\nmargin = 0.77\n')
    assert list(registry.levels(ruleset)) == ["easy", "normal", "hard", "picky"]
    assert registry.make_bot("picky", ruleset, 0, 0).style.margin == 0.77
    assert arrange(edition, ["picky", "easy", "normal"], "1").play(range(1)).finished == 1
