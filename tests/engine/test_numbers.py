import pytest
from hypothesis import given
from hypothesis import strategies as st

from passgo.engine.numbers import MOST_MONEY, NumberStyle
from passgo.engine.text import width

USUAL = NumberStyle()
GERMAN = NumberStyle(example="1.234.567,8", short={10**6: "{} Mio"})
FRENCH = NumberStyle(example="1 234,5")
INDIAN = NumberStyle(example="12,34,567.8", short={10**5: "{} lakh", 10**7: "{} crore"})
KOREAN = NumberStyle(short={10**4: "{}만", 10**8: "{}억"})
BARE = NumberStyle(example="1234.5")
STYLES = [USUAL, GERMAN, FRENCH, INDIAN, KOREAN, BARE]
AMOUNTS = st.builds(lambda a, b: a * 10**b, st.integers(0, 10**6), st.integers(0, 6))


@pytest.mark.parametrize(
    ("style", "amount", "written"),
    [
        (USUAL, 1_500_000, "1,500,000"),
        (GERMAN, 1_500, "1.500"),
        (GERMAN, 1_500_000, "1,5 Mio"),
        (GERMAN, -1_050_000, "-1,05 Mio"),
        (GERMAN, 1_500_001, "1.500.001"),
        (FRENCH, 12_345, "12 345"),
        (INDIAN, 1_234_567, "12,34,567"),
        (INDIAN, 250_000, "2.5 lakh"),
        (KOREAN, 200_000, "20만"),
        (BARE, 1_234_567, "1234567"),
    ],
)
def test_an_amount_is_written_exactly_in_the_boards_style(style, amount, written):
    assert list(style.problems()) == []
    assert style.write(amount) == written


def test_a_narrow_form_keeps_two_digits_and_never_overstates():
    assert USUAL.forms(2_400_000) == ("2,400,000", "2.4M")
    assert USUAL.forms(12_999_999) == ("12,999,999", "12.99M", "12.9M", "12M")
    assert GERMAN.forms(2_400_000) == ("2,4 Mio", "2,4M")
    assert USUAL.forms(1_100) == ("1,100", "1100")


@given(st.sampled_from(STYLES), AMOUNTS)
def test_what_is_written_reads_back_and_every_amount_has_a_form_of_five_cells(style, amount):
    assert style.read(style.write(amount)) == style.read(f"{amount:,}") == amount
    assert width(style.fit(min(amount, MOST_MONEY - 1), 5)) <= 5


@pytest.mark.parametrize(
    ("style", "typed", "amount"),
    [
        (USUAL, "1.5k", 1_500),
        (USUAL, "2M", 2_000_000),
        (USUAL, "\uff14\uff12", 42),
        (GERMAN, "1,5mio", 1_500_000),
        (GERMAN, "1,250 Mio", 1_250_000),
        (USUAL, "1.500", None),
        (USUAL, "1,500k", 1_500_000),
        (USUAL, "1.0001k", None),
        (GERMAN, "1.50", None),
        (USUAL, "-5", None),
        (USUAL, "", None),
    ],
)
def test_a_typed_amount_is_read_only_if_it_has_one_meaning(style, typed, amount):
    assert style.read(typed) == amount
