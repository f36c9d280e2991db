import pytest
from textual.geometry import Size

from passgo.tui.board.layout import layout_for
from passgo.tui.board.pieces import Piece, token_line, token_pictures
from passgo.tui.board.presenter import Landing, Tile
from passgo.tui.board.ring import PANES_WIDTH, ring_beside_panes
from passgo.tui.board.squares import Square, draw_square
from passgo.tui.board.strip import columns, strip
from passgo.tui.theme.token_pictures import picture
from passgo.tui.theme.tokens import PIECES, short_names
from passgo.tui.widgets.text import cells, plain

BOARDS = range(16, 61, 4)
ARROWS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
PARK = Tile(
    ("Park Place", "Park Place", "Park", "Prk"),
    "#2f62dd",
    ("▲▲▲", "3▲", "3"),
    0,
    ("$1,100", "1100"),
)


def table_in(width, height, squares=40):
    return layout_for(squares, Size(width, height - 2))


@pytest.mark.parametrize("squares", BOARDS)
def test_board_and_panes_fill_every_window_from_44x18(squares):
    for width in range(44, 260, 5):
        for height in range(18, 80, 3):
            board, panes, ring, _, too_small = table_in(width, height, squares)
            assert not too_small
            assert board.area + panes.area == width * (height - 2)
            assert not panes or panes.width >= PANES_WIDTH
            if ring:
                assert sum(area.area for area in ring.squares) + ring.centre.area == board.area
                assert min(area.width for area in ring.squares) >= 4
                assert min(area.height for area in ring.squares) >= 1
                assert ring.centre.width >= 35
                assert ring.centre.height >= 16


@pytest.mark.parametrize("squares", [16, 32, 40])
def test_the_usual_boards_are_a_ring_at_80x24_and_on_an_upright_phone(squares):
    desktop, phone = table_in(80, 24, squares), table_in(50, 42, squares)
    assert desktop.ring and desktop.panes.x == desktop.board.right
    assert phone.ring and phone.panes.y == phone.board.bottom


def test_a_window_under_44x18_is_too_small():
    assert table_in(43, 50).too_small and table_in(200, 17).too_small


def test_the_strip_starts_behind_the_token_and_follows_the_cursor():
    assert list(strip(40, Size(44, 15), 38, None)) == [37, 38, 39, *range(8)]
    assert all(at in strip(40, Size(44, 15), 38, at) for at in range(40))


@pytest.mark.parametrize("squares", BOARDS)
def test_the_columns_hold_every_square_in_the_smallest_window(squares):
    size = Size(44, 15)
    places = columns(squares, size).values()
    assert len({place.offset for place in places if size.region.contains_region(place)}) == squares


@pytest.mark.parametrize("height", [22, 28])
@pytest.mark.parametrize("squares", [16, 40, 60])
def test_an_arrow_leads_from_every_square_to_each_neighbour(squares, height):
    ring, every = ring_beside_panes(squares, 120, height), list(range(squares))
    for square in every:
        reached = {ring.towards(square, *arrow, every) for arrow in ARROWS}
        assert {(square + 1) % squares, (square - 1) % squares} <= reached


def test_a_crowded_square_shows_the_first_token_and_a_count():
    pieces = tuple(Piece(token, seat) for seat, token in enumerate("MABCDEFG"))
    assert plain(token_line(pieces, 8)) == "MABCDEFG"
    assert plain(token_line(pieces, 5)) == "[M]+7"
    assert plain(token_line(pieces, 3)) == "M+7"
    assert all(cells(token_line(pieces[:n], w)) <= w for n in range(9) for w in range(1, 30))
    assert all(
        cells(line) <= width
        for n in range(9)
        for width in range(10, 40)
        for line in token_pictures(pieces[:n], width)
    )


def test_every_piece_has_a_picture_of_its_own():
    assert len({picture(name) for name in PIECES}) == len(PIECES)
    assert {cells(line) for name in PIECES for line in picture(name)} == {7}


@pytest.mark.parametrize(
    "names",
    [("Player 1", "Player 2", "Pla"), ("Anna", "Annika", "Annette"), ("東京都", "東京駅", "A")],
)
def test_owners_short_names_differ_and_fit_three_cells(names):
    shortest = [forms[-1] for forms in short_names(names)]
    assert len(set(shortest)) == len(names) and max(map(cells, shortest)) <= 3


def drawn(side, window, **fields):
    ring = table_in(*window).ring
    size = next(area.size for at, area in enumerate(ring.squares) if ring.side(at) == side)
    square = Square(PARK._replace(dangerous=True), side, size, "tile", ("Quinn", "Qui"), **fields)
    return draw_square(square).text()


WINDOWS = [(50, 42), (80, 24), (100, 27), (120, 30), (160, 42), (200, 55)]


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("side", ["corner", "top", "bottom", "left", "right"])
def test_without_colour_an_owner_is_a_name_and_a_token_has_a_frame(side, window):
    text = drawn(side, window, pieces=(Piece("Z", 1),))
    assert "[Z]" in text and "P" in text, text
    assert "Qui" in text or (window[0] < 80 and "100" in text), text
    assert "3" in text or text.count("▲") == 3, text
    assert "▶Z◀" in drawn(side, window, pieces=(Piece("Z", 1, yours=True),))


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
def test_a_cost_shows_on_a_square_of_any_size_even_beside_a_token(side, window):
    cost = Landing(("-$2,200", "2200"), "loss")
    text = drawn(side, window, pieces=(Piece("Z", 1),), landing=cost)
    assert "200" in text and "[Z]" in text, text
