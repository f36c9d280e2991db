"""The table on boards that people make: other sums, names, colours and notes."""

import re

import pytest

from tests.engine.boards import REAL_FEATURES, US, priced, write_board
from tests.tui.harness import open_table


@pytest.mark.parametrize(
    ("times", "bids"),
    [
        (1, [1, 10, 50, 60]),
        (10_000, [10_000, 100_000, 500_000, 600_000]),
        (0.01, [1]),
    ],
)
async def test_quick_bids_are_round_sums_of_the_board_and_no_figure_is_cut(times, bids, tmp_path):
    board = str(write_board(tmp_path, priced(times)))
    async with open_table("Ann", "Bo", edition=board, dice=[1, 2], size=(80, 24)) as ann:
        await ann.press("space", "a")
        choices = ann.table.state.prompt.choices
        assert [choice.do.amount for choice in choices if choice.key in "1234"] == bids
        assert "…" not in ann.text().replace("Bid…", "").replace("Up to…", "")


async def test_figures_that_fill_their_squares_never_run_together(tmp_path):
    board = str(write_board(tmp_path, priced(10_000)))
    async with open_table("Ann", "Bo", edition=board, size=(80, 24)) as ann:
        assert ann.text().count("2.6M") == 2
        assert re.findall(r"[Mk]\d", ann.text()) == []


async def test_the_log_uses_whole_names_however_narrow_it_is(tmp_path):
    board = str(write_board(tmp_path, US.replace("Baltic Avenue", "Chausseestraße")))
    async with open_table("Ann", "Bo", edition=board, dice=[1, 2], size=(80, 24)) as ann:
        await ann.press("space", "a")
        ann.find("Chausseestraße is up")


async def test_a_tax_with_a_choice_has_both_sums_on_its_buttons(tmp_path):
    board = str(write_board(tmp_path, REAL_FEATURES))
    async with open_table("Ann", "Bo", edition=board, dice=[1, 3]) as ann:
        await ann.press("space")
        ann.find("p Pay $200")
        await ann.click("c 10%: $150")
        assert ann.view.players[0].cash == 1350


async def test_a_deed_shows_the_boards_own_note_set_name_and_colour(tmp_path):
    board = str(write_board(tmp_path, REAL_FEATURES))
    async with open_table("Ann", "Bo", edition=board, dice=[1, 2]) as ann:
        await ann.press("space")
        ann.find("Gran was born here.")
        ann.find("No Altstadt streets are sold")
        style = ann.app.screen.get_style_at(*ann.find("BALTIC AVENUE"))
        assert style.bgcolor.get_truecolor().hex == "#b5651d"


async def test_a_dear_utilitys_rent_is_shortened_like_any_other(tmp_path):
    board = str(write_board(tmp_path, priced(10_000)))
    setup = {"Ann": {"at": 20, "deeds": [12]}}
    async with open_table("Ann", "Bo", edition=board, setup=setup, size=(80, 24)) as ann:
        assert ann.text().count("40k×") == 2  # on the square, and in the hand
        await ann.press("m")
        ann.find("100,000× dice")


async def test_managing_shortens_a_dear_streets_rents_rather_than_leave_any_out(tmp_path):
    board = str(write_board(tmp_path, priced(10_000)))
    setup = {"Ann": {"deeds": [1, 3]}}
    async with open_table("Ann", "Bo", edition=board, setup=setup, size=(80, 24)) as ann:
        await ann.press("m")
        assert ann.find("set $40k")[1] == ann.find("hotel $2.5M")[1]


async def test_a_typed_bid_starts_at_a_round_sum_with_its_thousands_marked(tmp_path):
    board = str(write_board(tmp_path, priced(10_000)))
    moves = ["Ann roll", "Ann decline", "Bo bid 12296000"]
    async with open_table(
        "Ann", "Bo", edition=board, dice=[1, 2], moves=moves, size=(80, 24)
    ) as ann:
        await ann.press("n")
        assert ann.find(" 12,300,000 ")[1] == ann.find("+500k")[1] == ann.find("-500k")[1]
        await ann.press("up", "enter")
        assert ann.view.auction.high_bid == 12_400_000
