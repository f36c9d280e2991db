"""What the board tells at a glance: owners, danger, costs in reach, and the moments of a game."""

import pytest

from passgo.engine.classic.moves import Buy
from passgo.engine.moves import Resign, Roll
from passgo.tui.board.scene import Scene, frames
from passgo.tui.theme.palette import DARK, owner_fill
from passgo.tui.theme.token_pictures import picture
from passgo.tui.widgets.text import plain
from tests.tui.harness import open_table

SETUP = {
    "Ann": {"at": 10, "deeds": [11]},
    "Bo": {"at": 31, "deeds": [12, 16, 18, 19, 39], "buildings": {"16": 3, "18": 3, "19": 3}},
}
PHONE, SMALLEST, LARGE = (50, 44), (44, 18), (200, 55)


def square_text(ann, at):
    x, y, width, height = ann.table.state.layout.ring.squares[at]
    return "\n".join(line[x : x + width] for line in ann.text().split("\n")[y + 1 :][:height])


def square_fill(ann, at):
    x, y = ann.table.state.layout.ring.squares[at].offset
    return ann.app.screen.get_style_at(x + 3, y + 1).bgcolor.get_truecolor().hex


async def test_an_owned_square_takes_its_owners_colour_and_a_stronger_one_if_it_is_dangerous():
    async with open_table("Ann", "Bo", setup=SETUP) as ann:
        assert square_fill(ann, 11) == DARK.colour(owner_fill(0, darker=True))
        assert square_fill(ann, 12) == DARK.colour(owner_fill(1))
        assert square_fill(ann, 16) == DARK.colour(owner_fill(1, strong=True))
        assert square_fill(ann, 14) == DARK.colour("tile")


async def test_the_squares_in_reach_show_their_cost_until_the_dice_are_thrown():
    async with open_table("Ann", "Bo", setup=SETUP, dice=[4, 6]) as ann:
        assert "-$550" in square_text(ann, 16)
        assert "-$8" in square_text(ann, 12)  # a utility: four times the 2 that reaches it
        assert "buy $160" in square_text(ann, 14)
        assert "-" not in square_text(ann, 39)
        await ann.press("space")
        assert "-$550" not in square_text(ann, 16)


async def test_a_large_board_pictures_tokens_and_houses_and_says_who_holds_each_set():
    async with open_table("Ann", "Bo", setup=SETUP, size=LARGE) as ann:
        assert all(line in square_text(ann, 10) for line in picture("dog"))
        assert all(line in square_text(ann, 31) for line in picture("hat"))
        assert square_text(ann, 16).count("◢◣") == 3
        x, y = ann.find(" orange ")
        assert [line[x - 1 : x + 8].strip() for line in ann.text().split("\n")[y + 1 :][:3]] == [
            "★ Bo"
        ] * 3


async def test_the_whole_board_is_a_tap_away_from_the_strip_and_a_square_there_shows_its_card():
    async with open_table("Ann", "Bo", setup=SETUP, size=SMALLEST) as ann:
        assert "StJ" in ann.text() and "Bwk" not in ann.text()
        await ann.click("v Board")
        await ann.click("Bwk")
        ann.find("BOARDWALK")
        await ann.click("$1,500")  # Ann, in the line of players
        ann.find("Ann's hand")


@pytest.mark.parametrize("size", [SMALLEST, PHONE])
@pytest.mark.parametrize("line", [-1, 1])
async def test_on_a_phone_a_button_is_three_lines_high(size, line):
    async with open_table("Ann", "Bo", dice=[1, 2], size=size) as ann:
        x, y = ann.find("Space Roll")
        await ann.click((x, y + line))
        assert ann.view.players[0].at == 3


async def test_chat_shows_under_the_question_where_the_log_has_no_room():
    async with open_table("Ann", "Bo", dice=[1, 2], size=SMALLEST) as ann:
        await ann.press("space", "/", "h", "i", "enter")
        ann.find("Ann: “hi”")


async def moments(ann, seat, move):
    """The titles of the cards that are held up for the move, with or without confetti."""
    before, seen = ann.view, len(ann.client.log)
    await ann.client.play(seat, move)
    shown = frames(ann.table.state.presenter, Scene(before), ann.view, ann.client.log[seen:])
    held = (frame.scene for frame in shown if frame.scene.card and frame.seconds > 0.5)
    return [(plain(scene.card.title), scene.confetti is not None) for scene in held]


@pytest.mark.parametrize(("deeds", "shown"), [([1], [("A FIRST SET!", True)]), ([1, 37, 39], [])])
async def test_only_a_players_first_set_gets_a_moment(deeds, shown):
    async with open_table("Ann", "Bo", setup={"Ann": {"deeds": deeds}}, dice=[1, 2]) as ann:
        await ann.client.play(0, Roll())
        assert await moments(ann, 0, Buy()) == shown


async def test_an_exit_and_the_win_each_get_a_moment():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        assert await moments(ann, 1, Resign()) == [("RESIGNED", False), ("★ THE WINNER ★", True)]


@pytest.mark.parametrize("size", [(80, 24), (120, 30)])
async def test_a_change_of_cash_has_a_heading_and_never_hides_that_a_player_is_in_jail(size):
    setup = {"Bo": {"at": 10, "jailed": True, "deeds": [3]}}
    async with open_table("Ann", "Bo", setup=setup, dice=[1, 2], size=size) as ann:
        assert "change" not in ann.text()
        await ann.press("space")
        (x, y), (change_x, _) = ann.find("change"), ann.find(" -4")
        assert x + len("change") == change_x + len(" -4")
        assert " jail" in ann.text().split("\n")[y + 2]


@pytest.mark.parametrize("size", [SMALLEST, PHONE, (80, 24), LARGE])
async def test_the_centre_says_what_a_badge_on_a_square_in_reach_means(size):
    async with open_table("Ann", "Bo", setup=SETUP, dice=[4, 6], size=size) as ann:
        ann.find("-$8 marks what landing costs")
        await ann.press("space")
        assert "landing costs" not in ann.text()
