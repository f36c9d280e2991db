import pytest

from passgo.tui.board.presenter import Tile
from passgo.tui.board.ring import PANES_WIDTH, min_window, ring_for
from passgo.tui.board.squares import Piece, Square, draw_square, token_line
from passgo.tui.widgets.text import cells, plain

BOARDS = range(16, 61, 4)
ARROWS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


@pytest.mark.parametrize("squares", BOARDS)
def test_squares_and_felt_fill_the_board_at_every_size(squares):
    least = min_window(squares)
    for width in range(least.width, 301, 7):
        for height in range(least.height - 2, 99, 3):
            ring = ring_for(squares, width, height)
            assert sum(area.area for area in ring.squares) + ring.centre.area == ring.width * height
            assert min(area.width for area in ring.squares) >= 4
            assert min(area.height for area in ring.squares) >= 1
            assert ring.centre.width >= 35
            assert ring.centre.height >= 14
            assert PANES_WIDTH <= width - ring.width <= 54


@pytest.mark.parametrize("squares", [16, 32, 40, 44])
def test_the_usual_boards_fit_the_smallest_window(squares):
    assert min_window(squares) == (80, 24)


@pytest.mark.parametrize("squares", [16, 40, 60])
def test_an_arrow_leads_from_every_square_to_each_neighbour(squares):
    ring, every = ring_for(squares, 120, 28), list(range(squares))
    for square in every:
        reached = {ring.towards(square, *arrow, every) for arrow in ARROWS}
        assert {(square + 1) % squares, (square - 1) % squares} <= reached


def test_a_crowded_square_shows_the_movers_token_and_a_count():
    pieces = tuple(Piece(token, seat) for seat, token in enumerate("MABCDEFG"))
    assert plain(token_line(pieces, 8)) == "MABCDEFG"
    assert plain(token_line(pieces, 5)) == " M +7"
    assert plain(token_line(pieces, 3)) == "M+7"
    assert plain(token_line(pieces, 2)) == "M8"
    assert all(cells(token_line(pieces[:n], w)) <= w for n in range(9) for w in range(1, 30))


@pytest.mark.parametrize("side", ["corner", "top", "bottom", "left", "right"])
def test_owner_buildings_and_token_show_on_a_square_of_any_size(side):
    tile = Tile(("Park Place", "Park", "Prk"), "#2f62dd", ("▲▲▲", "3▲", "3"), 0, ("$1,100", "1100"))
    for width, height in ((80, 22), (100, 25), (120, 28), (160, 40), (200, 58)):
        ring = ring_for(40, width, height)
        size = next(area.size for at, area in enumerate(ring.squares) if ring.side(at) == side)
        text = draw_square(Square(tile, side, size, "tile", "Q", (Piece("Z", 1),))).text()
        assert "Q" in text and "Z" in text and "P" in text, text
        assert "3" in text or text.count("▲") == 3, text
        assert "100" in text or width < 120, text
