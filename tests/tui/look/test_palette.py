import pytest

from passgo.tui.look.palette import DARK, PALETTES, contrast, ink_on, seat_colour

SEATS = [seat_colour(seat) for seat in range(8)]


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_all_text_is_legible_on_every_background(palette):
    least = 7 if palette.name == "high-contrast" else 4.5  # WCAG's AAA and AA
    pairs = [
        (ink, paper)
        for ink in ("ink", "muted", "gold", "gain", "loss", *SEATS)
        for paper in ("page", "bar", "tile", "tile-alt", "lit", "felt", "sea")
    ] + [(f"card-{ink}", "card") for ink in ("ink", "muted", "gain", "loss")]
    ratios = {pair: contrast(*map(palette.colour, pair)) for pair in pairs}
    for fill in ("gold", "button", "gain", *SEATS):
        ratios["on", fill] = contrast(ink_on(palette.colour(fill)), palette.colour(fill))
    assert {pair: round(ratio, 1) for pair, ratio in ratios.items() if ratio < least} == {}


def test_every_theme_has_every_role():
    assert all(palette.roles.keys() == DARK.roles.keys() for palette in PALETTES.values())
