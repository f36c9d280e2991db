import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.geometry import Region

from passgo.net.protocol.messages import SeatInfo
from passgo.tui.theme.ascii import to_ascii
from passgo.tui.theme.tokens import PIECES, tokens_for
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Row, bold, cells, clip, content, plain, wrap

TEXT = st.text("ab 東京é\u0301😀[/\x1b", max_size=40)


@pytest.mark.parametrize("text", ["[/", "[red]x", "[@click=app.quit]x", "$gold"])
def test_markup_stays_text(text):
    assert content(text, [bold(text)]).plain == f"{text}\n{text}"


def test_control_characters_never_reach_the_terminal():
    canvas = Canvas(12, 1)
    canvas.write(0, 0, "\x1b[2J\x07\x9bx\n")
    assert canvas.text().rstrip() == "[2Jx" == content("\x1b[2J\x07\x9bx\n").plain


@given(TEXT, st.integers(2, 20))
def test_wrapping_keeps_every_letter_and_never_overflows(text, width):
    lines = wrap(text, width)
    assert all(cells(line) <= width for line in lines)
    assert "".join(map(plain, lines)).replace(" ", "") == plain(text).replace(" ", "")


@given(TEXT, st.integers(0, 20))
def test_a_clipped_line_fits(text, width):
    assert cells(clip(text, width)) <= width


@given(st.lists(st.tuples(st.integers(-2, 12), TEXT), max_size=5))
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    canvas = Canvas(11, 1)
    for x, text in writes:
        canvas.write(x, 0, text)
    assert cell_len(canvas.text()) == 11


@given(st.integers(-15, 15), st.integers(-4, 4), TEXT)
def test_what_is_pasted_beyond_an_edge_is_dropped(x, y, text):
    canvas, other = Canvas(10, 2), Canvas(6, 3)
    for row in range(3):
        other.write(0, row, text)
    canvas.paste(x, y, other)
    assert [cell_len(line) for line in canvas.text().split("\n")] == [10, 10]


def test_the_left_of_a_row_gives_way_to_the_right():
    canvas = Canvas(12, 1)
    canvas.justify(Region(0, 0, 12, 1), 0, Row("Mediterranean", "$60"))
    assert canvas.text() == "Mediter… $60"


def test_every_token_is_one_cell_and_its_own():
    names = ["Ann", "Al", "A", "東京", "ann", "7", "Émile", "ßo"]
    tokens = tokens_for(SeatInfo(kind="person", name=name) for name in names)
    assert tokens[:2] == ["A", "L"]
    assert len(set(tokens)) == 8
    assert all(cell_len(token) == 1 for token in tokens)


def test_pieces_differ_in_ascii_too():
    glyphs = [glyph for glyph in PIECES.values() if glyph]
    plain_pieces = set(map(to_ascii, glyphs))
    assert len(plain_pieces) == len(glyphs)
    assert all(piece.isascii() for piece in plain_pieces)


def test_a_second_choice_of_token_is_never_a_letter_that_reads_as_a_digit():
    names = ("Bo", "Bolt", "Bill", "Olga")
    assert tokens_for(SeatInfo(kind="person", name=name) for name in names) == ["B", "L", "A", "O"]


@pytest.mark.parametrize("amount", ["50,000 €", "1.5M €", "R$ 500", "$500"])
def test_a_line_never_breaks_between_a_figure_and_its_currency_symbol(amount):
    for width in range(len(amount), 30):
        assert any(amount in plain(line) for line in wrap(f"Interest due: {amount} now", width))


def test_a_line_breaks_between_one_amount_and_the_next():
    assert [plain(line) for line in wrap("1 $100 $200", 6)] == ["1 $100", "$200"]
