"""Choosing a token and a colour."""

import pytest

from passgo.engine.errors import BadInput, PassgoError
from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup
from passgo.net.server.access import Identity
from passgo.tui.cli.tokens_and_colours import with_tokens_and_colours
from passgo.tui.theme.palette import DARK, colour_order, seat_colour
from passgo.tui.theme.token_pictures import picture
from tests.tui.harness import BOT, OPEN, open_table

ANN = SeatSetup("here", "Ann", "car", colour="blue")


def colour_of(ann, words):
    return ann.app.screen.get_style_at(*ann.find(words)).color.get_truecolor().hex


def test_a_chosen_colour_moves_only_the_seat_that_had_it():
    assert colour_order(["", "", "yellow"]) == (2, 1, 0, 3, 4, 5, 6, 7)
    assert colour_order(["plaid", "red", "red"]) == (0, 3, 2, 1, 4, 5, 6, 7)


async def test_the_chosen_token_and_colour_are_drawn_on_the_table_and_in_dialogs():
    async with open_table(ANN, "Bo", dice=[1, 2], size=(200, 55)) as ann:
        assert all(line in ann.text() for line in picture("car"))
        assert colour_of(ann, "Ann, your turn") == DARK.colour(seat_colour(4))
        await ann.press("s")
        x, y = ann.find(" A  Ann ")
        style = ann.app.screen.get_style_at(x + 4, y)
        assert style.color.get_truecolor().hex == DARK.colour(seat_colour(4))


async def test_a_boards_own_glyph_is_the_token():
    async with open_table(SeatSetup("here", "Ann", "🦊"), "Bo", dice=[1, 2]) as ann:
        ann.find("▶🦊◀")


async def test_a_guest_gets_the_token_and_colour_that_they_want_unless_someone_has_them():
    async with open_table(ANN, OPEN) as ann:
        async with await ann.server.connect(Identity(table=ann.client.table.id)) as bo:
            with pytest.raises(PassgoError, match=r"The colour .blue. is taken"):
                await bo.request(wire.Sit("Bo", colour="blue"))
            bo.wanted_token, bo.wanted_colour = "car", "pink"
            await bo.sit("Bo")
            await ann.sees("Log")
            seat = ann.client.table.seats[1]
        assert (seat.token, seat.colour) == ("", "pink")
        assert ann.app.seat_order[:2] == (4, 6)


def test_options_go_in_turn_to_the_people_here():
    seats = with_tokens_and_colours(
        [SeatSetup("here"), BOT, SeatSetup("here")], ["Dog", "owl"], ["RED"], ["Owl"]
    )
    assert [(seat.token, seat.colour) for seat in seats] == [("dog", "red"), ("", ""), ("Owl", "")]


@pytest.mark.parametrize(
    ("tokens", "colours", "problem"),
    [
        (["dgo"], [], "Choose from dog, hat"),
        ([], ["mauve"], "Choose from yellow"),
        (["dog", "hat"], [], "--token is given more often"),
    ],
)
def test_an_option_that_names_no_token_colour_or_player_is_refused(tokens, colours, problem):
    with pytest.raises(BadInput, match=problem):
        with_tokens_and_colours([SeatSetup("here"), BOT], tokens, colours, ())
