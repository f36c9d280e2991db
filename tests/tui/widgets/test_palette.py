import pytest
from textual.color import Color

from passgo.engine.editions import load_edition
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.terminal.colours import is_highlight, reduce
from passgo.tui.theme.palette import (
    DARK,
    LIGHT,
    PALETTES,
    ink_on,
    luminance,
    owner_fill,
    seat_colour,
)

SEATS = [seat_colour(seat) for seat in range(8)]


def contrast(one, other):
    """From 1 for equal colours to 21 for black and white."""
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_all_text_is_legible_on_every_background(palette):
    least = 7 if palette.name == "high-contrast" else 4.5  # WCAG's AAA and AA
    pairs = [
        (ink, paper)
        for ink in ("ink", "muted", "gold", "gain", "loss", *SEATS)
        for paper in ("page", "bar", "tile", "tile-alt", "lit", "centre", "sea")
    ] + [(f"card-{ink}", "card") for ink in ("ink", "muted", "gain", "loss")]
    ratios = {pair: contrast(*map(palette.colour, pair)) for pair in pairs}
    for fill in ("gold", "button", "gain", *SEATS):
        ratios["on", fill] = contrast(ink_on(palette.colour(fill)), palette.colour(fill))
    assert {pair: round(ratio, 1) for pair, ratio in ratios.items() if ratio < least} == {}


def test_every_theme_has_every_role():
    assert all(palette.roles.keys() == DARK.roles.keys() for palette in PALETTES.values())


def reduced(colour, depth):
    """The code that a terminal is sent for text of this colour."""
    return reduce(Color.parse(colour).rgb, None, depth)[0]


@pytest.mark.parametrize("depth", ["256", "16"])
@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_every_set_keeps_a_colour_of_its_own(palette, depth):
    edition = load_edition("us")
    colours = {set_colour(edition, at) for at, square in enumerate(edition.squares) if square.color}
    assert len({reduced(palette.for_depth(depth).colour(each), depth) for each in colours}) == 8


def test_in_sixteen_colours_the_light_theme_writes_nothing_in_yellow_and_cards_stand_out():
    colour = LIGHT.for_depth("16").colour
    inks = {
        reduced(colour(role), "16") for role in ("ink", "muted", "gold", "gain", "loss", *SEATS)
    }
    assert not inks & {"33", "93"}
    for centre in ("centre", "sea"):
        assert len({reduced(colour(role), "16") for role in (centre, "card", "button")}) == 3


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_in_256_colours_neither_centre_nor_sea_turns_grey(palette):
    for role in ("centre", "sea"):
        index = int(reduced(palette.for_depth("256").colour(role), "256").split(";")[-1])
        assert index < 232 and (index - 16) % 43  # the ramp of greys, and the cube's diagonal


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_an_owners_area_can_be_read_and_shows_every_token(palette):
    colour = palette.colour
    for seat in range(8):
        weak, strong = colour(owner_fill(seat)), colour(owner_fill(seat, strong=True))
        assert min(contrast(colour("ink"), fill) for fill in (weak, strong)) >= 4.5
        assert min(contrast(colour(token), weak) for token in SEATS) >= 3


def test_without_colours_a_token_is_in_reverse_video_and_an_owners_area_is_not():
    colour = DARK.for_depth("none").colour
    for seat in range(8):
        assert is_highlight(Color.parse(colour(seat_colour(seat))).rgb)
        assert not is_highlight(Color.parse(colour(owner_fill(seat, strong=True))).rgb)
