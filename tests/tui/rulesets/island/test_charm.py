"""The island's pictures, homes and names, and editions from before it had them."""

from pathlib import Path

import pytest

from passgo.engine.editions import load_edition
from passgo.engine.errors import BadInput
from passgo.engine.rulesets import ruleset_of
from tests.engine.boards import ISLAND, write_board
from tests.tui.harness import BOT, open_table

RELEASED = str(Path(__file__).parents[3] / "engine" / "editions-1" / "island.toml")
AT_THE_SHOP = {
    "setup": {"Ann": {"at": 31, "skill": "haggler", "bells": 30}},
    "dice": [2, "fish"],
    "piles": {"1": [2]},
    "decks": {"decorations": [{"name": "Tire Swing", "cost": 13, "miles": 30}]},
}


def test_every_decoration_has_a_picture_of_its_own_and_every_island_names_its_finds():
    edition = load_edition("island")
    pictures = {edition.pictures[each.name] for each in edition.decorations}
    assert len(pictures) == len(edition.decorations)
    assert edition.pictures["Tire Swing"] == "===+===\n   |\n  (O)"
    assert all(edition.squares[at].finds for at in edition.kinds)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("===+===", "====+====", "pictures.Tire Swing: It is too large"),
        ("===+===", "=\n=", "pictures.Tire Swing: It is too large"),
        ("===+===", "=\t=", "It holds a tab"),
        ('"Mango"', '""', r"bots\[0\]: A name must start"),
    ],
)
def test_a_picture_or_name_that_cannot_be_drawn_is_refused(old, new, problem, tmp_path):
    with pytest.raises(BadInput, match=problem):
        load_edition(write_board(tmp_path, ISLAND.replace(old, new)))


def test_renaming_a_decoration_warns_of_the_picture_left_behind(tmp_path):
    edition = load_edition(
        write_board(tmp_path, ISLAND.replace('name = "Lantern"', 'name = "Lamp"'))
    )
    [warning] = ruleset_of(edition).edition_warnings(edition)
    assert warning.startswith("pictures.Lantern: No Decoration has this name.")


@pytest.mark.parametrize(
    ("edition", "bot", "caught", "keeper"),
    [
        ("island", "Mango", "Ann picked 1 plum", True),
        (RELEASED, "Bolt", "Ann picked 1 fruit", False),
    ],
    ids=["shipped", "released"],
)
async def test_bots_finds_and_the_keeper_have_the_editions_names(edition, bot, caught, keeper):
    async with open_table("Ann", BOT, edition=edition) as ann:
        assert ann.view.players[1].name == bot
    async with open_table("Ann", "Bo", edition=edition, **AT_THE_SHOP) as ann:
        await ann.press("space")
        ann.find(caught)
        assert ann.view.decision == "shop"
        assert ("Marlo: “" in ann.text()) == keeper
        assert ("✿ ✿ ✿" in ann.text()) != keeper


async def test_a_decoration_is_counted_beside_the_name_and_moves_into_the_home():
    async with open_table("Ann", "Bo", edition="island", size=(200, 55), **AT_THE_SHOP) as ann:
        await ann.press("space", "1")
        ann.find("│===+===")
        for size in ((80, 24), (44, 18)):
            await ann.resize(*size)
            assert "✿1" in ann.text() and "✿0" in ann.text()


async def test_a_visitor_is_not_said_to_be_on_jail():
    staged = {"setup": {"Ann": {"at": 7}}, "dice": [1, "fish"]}
    async with open_table("Ann", "Bo", edition="island", **staged) as ann:
        await ann.press("space")
        ann.find("Ann is visiting Jail")


async def test_flights_are_marked_otherwise_than_chance():
    async with open_table("Ann", "Bo", edition="island", dice=[4, "fish"], size=(80, 24)) as ann:
        await ann.press("space")
        assert ann.text().count("Fly") == len(ann.table.state.prompt.squares) + 1  # and the button


@pytest.mark.parametrize(("size", "page"), [((44, 18), "[Standings]"), ((80, 24), "[Homes]")])
async def test_the_end_opens_on_the_homes_only_where_one_fits(size, page):
    async with open_table("Ann", "Bo", edition="island", moves=["Bo resign"], size=size) as ann:
        await ann.sees("The end")
        ann.find(page)
