import shutil

import pytest

from passgo.ai import levels, registry
from passgo.ai.arena.match import arrange, play_until
from passgo.ai.classic.baseline import Baseline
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
    listed = list(registry.levels(ruleset))
    assert (listed[:3], listed[-1]) == (["easy", "normal", "hard"], "picky")
    assert registry.make_bot("picky", ruleset, 0, 0).style.margin == 0.77
    assert arrange(edition, ["picky", "easy", "normal"], "1").play(range(1)).finished == 1


def test_a_temperament_scales_a_levels_weights(bots_folder):
    with (bots_folder / "island.toml").open("a") as file:
        file.write('\n[temperaments.shy]\ndescription = "Seldom asks"\noffer_gap = 3\n')
    shy = levels.temperaments_of.__wrapped__("island")["shy"]
    hard = levels.level_of("island", "hard")
    assert hard.with_temperament(shy).weights == {
        **hard.weights,
        "offer_gap": 3 * hard.weights["offer_gap"],
    }
    assert "temperaments" not in levels.levels_of("island")


def test_a_bot_that_observes_is_told_of_every_players_moves():
    seen = []

    class Observer(Baseline):
        def observe(self, events):
            seen.extend(events)

    game, scheduler = arrange("us", ["baseline"] * 3, "1").set_up(0)
    scheduler.bots[0] = Observer(0, 0)
    play_until(game, scheduler, 3)
    assert {event.seat for event in seen if hasattr(event, "dice")} == {0, 1, 2}
