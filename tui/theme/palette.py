"""The themes. Code names a colour by its role, such as "muted", and a palette supplies it.

Every role is also a stylesheet variable: `$muted`, and `$on-muted` for text written on it.
"""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from textual.color import Color
from textual.theme import Theme

from passgo.engine.text import is_hex_colour

BLACK, WHITE = "#000000", "#ffffff"
SEAT_COLOURS = ("yellow", "teal", "purple", "red", "blue", "green", "pink", "grey")  # by seat
IN_SEAT_ORDER = tuple(range(len(SEAT_COLOURS)))
_LIGHTEST_SHADE = 0.38  # the luminance of a shade at full value, so that white text reads on it
_DARK_RED = "#8f2020"
_SHARED_ROLES = {
    "card-ink": "#191919",
    "card-muted": "#5f5f5a",
    "card-gain": "#11702f",
    "card-loss": "#b3261e",
    "brown-set": "#8f552c",
    "house": "#4fe07a",
    "hotel": "#ff4d4d",
}


@dataclass(frozen=True, eq=False)
class Palette:
    name: str
    dark: bool
    roles: Mapping[str, str]
    depth: str = "truecolor"

    def colour(self, role: str) -> str:
        """The colour of a role. An edition's own `#rrggbb` stands for itself."""
        if role.startswith("#"):
            return role
        if "/" not in role:
            return self.roles[role]
        seat, strength, darker = role.split("/")
        weak, strong = _OWNER_SHADES.get((self.name, self.depth)) or _OWNER_SHADES[self.name, ""]
        saturation, value = strong if strength else weak
        if darker and self.depth == "truecolor":  # fewer colours have no step so small
            value -= 0.05
        return _shade(self.roles[seat], saturation, value, dark=self.dark)

    @cache  # noqa: B019 (the palettes live as long as the process)
    def for_depth(self, depth: str) -> "Palette":
        """The palette to draw with on a terminal that has this many colours."""
        if depth == self.depth:
            return self
        changes = _FOR_FEWER_COLOURS.get((self, depth), {})
        return replace(self, roles={**self.roles, **changes}, depth=depth)

    @lru_cache(64)  # noqa: B019
    def with_seats(self, order: tuple[int, ...]) -> "Palette":
        """The palette in which each seat has the colour at its place in a `colour_order`."""
        if order == IN_SEAT_ORDER:
            return self
        seats = {seat_colour(seat): self.roles[seat_colour(own)] for seat, own in enumerate(order)}
        return replace(self, roles={**self.roles, **seats})

    def theme(self) -> Theme:
        roles = self.roles
        inks = {f"on-{role}": ink_on(colour) for role, colour in roles.items()}
        return Theme(
            self.name,
            dark=self.dark,
            primary=roles["gold"],
            accent=roles["gold"],
            warning=roles["gold"],
            secondary=roles["button"],
            success=roles["gain"],
            error=roles["loss"],
            foreground=roles["ink"],
            background=roles["page"],
            surface=roles["bar"],
            panel=roles["tile"],
            text_alpha=1,
            variables={
                **roles,
                **inks,
                "border": roles["gold"],
                "border-blurred": roles["rule"],
                "text-muted": roles["muted"],
                "block-cursor-foreground": inks["on-gold"],
                "block-cursor-blurred-background": roles["button"],
                "scrollbar": roles["muted"],
                "scrollbar-background": roles["tile"],
            },
        )


def seat_colour(seat: int) -> str:
    """The role of a player's colour, as readable for text as for a token."""
    return f"seat-{seat % 8}"


def edition_colour(colour: str, otherwise: str = "plain-set") -> str:
    """An edition's own `#rrggbb`. It is checked, as a stranger's server may send anything."""
    return colour if is_hex_colour(colour) else otherwise


def colour_order(chosen: Sequence[str]) -> tuple[int, ...]:
    """Each seat's place in `SEAT_COLOURS`. One that chose none keeps its own, if that is free."""
    order: dict[int, int] = {}
    for seat, name in zip(IN_SEAT_ORDER, chosen, strict=False):
        if name in SEAT_COLOURS and SEAT_COLOURS.index(name) not in order.values():
            order[seat] = SEAT_COLOURS.index(name)
    order = {seat: seat for seat in IN_SEAT_ORDER if seat not in order.values()} | order
    free = (colour for colour in IN_SEAT_ORDER if colour not in order.values())
    return tuple(order[seat] if seat in order else next(free) for seat in IN_SEAT_ORDER)


def owner_fill(seat: int, *, strong: bool = False, darker: bool = False) -> str:
    """The role of an area in a player's colour, on which text and every token can be read."""
    return f"{seat_colour(seat)}/{'strong' * strong}/{'darker' * darker}"


def _shade(colour: str, saturation: float, value: float, *, dark: bool) -> str:
    """The same hue at this saturation and value. A colour that is nearly grey stays grey."""
    hue, own, _ = colorsys.rgb_to_hsv(*Color.parse(colour).normalized)
    if own < 0.2:
        saturation, value = 0, value - (0 if dark else saturation / 2)
    shade: tuple[float, ...] = colorsys.hsv_to_rgb(hue, saturation, value)
    colour = _hex(shade)
    while dark and luminance(colour) > _LIGHTEST_SHADE * value**2:  # as yellows and greens are
        colour = _hex(shade := tuple(0.97 * part for part in shade))
    return colour


def _hex(parts: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * part) for part in parts).hex()


def luminance(colour: str) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in Color.parse(colour).normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(256)
def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on the colour."""
    return BLACK if luminance(colour) > 0.23 else WHITE


def _roles(seats: str, **roles: str) -> dict[str, str]:
    named = {role.replace("_", "-"): colour for role, colour in (_SHARED_ROLES | roles).items()}
    return named | {seat_colour(seat): colour for seat, colour in enumerate(seats.split())}


DARK = Palette(
    "dark",
    dark=True,
    roles=_roles(
        "#ffd166 #5fe0c8 #c9a7ff #ff9b8a #7cc4ff #b5e86b #ff9ce0 #e8e2d0",
        page="#12151c",  # behind everything
        bar="#222836",  # the top and bottom lines, and dialogs
        tile="#2c3444",  # squares alternate between these two
        tile_alt="#212735",
        lit="#333d52",  # the square in play
        centre="#14302a",  # the middle of the board
        centre_ink="#3d7a68",  # what is printed on it
        sea="#0f2f42",
        sea_ink="#3f86a6",
        ink="#eef0f4",
        muted="#a0aabb",
        rule="#566178",  # borders
        gold="#f5c451",  # keys, and whatever asks for attention
        gain="#6fdd8b",
        loss="#ff8c82",
        button="#414b60",
        card="#f4f1e6",
        plain_set="#aab2c0",  # deeds of no colour
    ),
)
LIGHT = Palette(
    "light",
    dark=False,
    roles=_roles(
        "#8a5200 #00695f #6a35c2 #b3261e #0b57c4 #426a00 #a81d7f #44484f",
        page="#fbfaf5",
        bar="#e9e6da",
        tile="#dfe4d8",
        tile_alt="#eef1e7",
        lit="#ffffff",
        centre="#cfe8d5",
        centre_ink="#6fa583",
        sea="#cdeaf5",
        sea_ink="#5f9fba",
        ink="#16181d",
        muted="#555b66",
        rule="#858b94",
        gold="#7d5200",
        gain="#11682c",
        loss="#b3261e",
        button="#c4c9d2",
        card="#ffffff",
        plain_set="#6d7480",
        house="#12803a",
        hotel="#c41818",
    ),
)
HIGH_CONTRAST = Palette(
    "high-contrast",
    dark=True,
    roles=_roles(
        "#ffff00 #00ffff #d9b8ff #ffab91 #8fd0ff #66ff66 #ff9cff #ffffff",
        page=BLACK,
        bar=BLACK,
        tile="#262626",
        tile_alt=BLACK,
        lit="#303030",
        centre=BLACK,
        centre_ink="#c8c8c8",
        sea=BLACK,
        sea_ink="#c8c8c8",
        ink=WHITE,
        muted="#dadada",
        rule=WHITE,
        gold="#ffff00",
        gain="#66ff66",
        loss="#ffa8a0",
        button="#dadada",
        card=WHITE,
        card_ink=BLACK,
        card_muted="#303030",
        card_gain="#005a1e",
        card_loss="#990000",
        plain_set="#dadada",
    ),
)

# Left to the nearest colour, the dark centre and squares would all come out in like greys.
# In 16 colours, brown and dark gold would become the yellow of orange, unreadable on white.
_FOR_FEWER_COLOURS = {
    (DARK, "256"): {
        "centre": "#005f5f",
        "centre-ink": "#5fafaf",
        "sea": "#00005f",
        "lit": "#4e4e4e",
    },
    (DARK, "16"): {"tile": BLACK, "sea": "#00005f", "lit": "#505050", "brown-set": _DARK_RED},
    (HIGH_CONTRAST, "16"): {"brown-set": _DARK_RED},
    (LIGHT, "256"): {"centre": "#d7ffd7", "sea": "#d7ffff"},
    (LIGHT, "16"): {
        "centre": "#d2d2d2",
        "sea": "#d2d2d2",
        "button": "#606060",
        "gold": _DARK_RED,
        "seat-0": BLACK,
        "brown-set": _DARK_RED,
    },
}
# The saturation and value of an owner's area, and of one where the rent is dangerous. In 256
# colours anything darker is grey; with no colours, anything lighter is drawn in reverse video.
_OWNER_SHADES = {
    ("dark", ""): ((0.72, 0.36), (0.85, 0.62)),
    ("dark", "256"): ((1.0, 0.42), (1.0, 0.66)),
    ("dark", "none"): ((0.72, 0.36), (0.85, 0.46)),
    ("light", ""): ((0.25, 1.0), (0.55, 1.0)),
    ("light", "256"): ((0.25, 1.0), (0.55, 1.0)),
    ("high-contrast", ""): ((1.0, 0.3), (1.0, 0.46)),
    ("high-contrast", "256"): ((1.0, 0.42), (1.0, 0.56)),
}
PALETTES = {palette.name: palette for palette in (DARK, LIGHT, HIGH_CONTRAST)}
