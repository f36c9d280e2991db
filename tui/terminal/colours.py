"""Reduces true colours to 256 or 16, keeping text legible on its background."""

import colorsys

from passgo.tui.terminal.capabilities import ColourDepth

RGB = tuple[int, int, int]

_CUBE = (0, 95, 135, 175, 215, 255)
_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE = range(8)
_BRIGHT = 8
# Where each hue ends, in degrees. Orange and brown count as yellow, pink as magenta.
_HUES = ((16, _RED), (70, _YELLOW), (165, _GREEN), (205, _CYAN), (260, _BLUE), (340, _MAGENTA))
_GREYS = ((50, _BLACK), (140, _BLACK + _BRIGHT), (215, _WHITE))
# How light each of the sixteen usually is, since no two terminals agree on the exact colours.
_USUAL_LUMA = (0, 75, 115, 165, 55, 95, 135, 205, 110, 125, 175, 235, 115, 150, 205, 255)
_LEGIBLE = 60  # the difference in luma below which text is hard to read


def reduce(fg: RGB | None, bg: RGB | None, depth: ColourDepth) -> tuple[str, str]:
    """The SGR parameters for text and for its background. Empty means the terminal's own."""
    match depth:
        case "truecolor":
            return _exact(38, fg), _exact(48, bg)
        case "256":
            return _indexed(38, fg), _indexed(48, bg)
        case "16":
            return _basic_pair(fg, bg)
        case "none":
            return "", ""


def is_highlight(bg: RGB | None) -> bool:
    """Whether a background is a highlight, which reverse video must show if colour cannot."""
    return bg is not None and max(bg) > 120


def _exact(lead: int, colour: RGB | None) -> str:
    return "{};2;{};{};{}".format(lead, *colour) if colour else ""


def _indexed(lead: int, colour: RGB | None) -> str:
    if colour is None:
        return ""
    red, green, blue = (min(range(6), key=lambda i: abs(_CUBE[i] - part)) for part in colour)
    step = min(23, max(0, round((sum(colour) / 3 - 8) / 10)))
    candidates = {
        16 + 36 * red + 6 * green + blue: (_CUBE[red], _CUBE[green], _CUBE[blue]),
        232 + step: (8 + 10 * step,) * 3,
    }
    return f"{lead};5;{min(candidates, key=lambda index: _distance(candidates[index], colour))}"


def _basic_pair(fg: RGB | None, bg: RGB | None) -> tuple[str, str]:
    front = None if fg is None else _basic(fg)
    back = None if bg is None else _basic(bg)
    if fg and bg and front is not None and back is not None:
        meant = min(_LEGIBLE, abs(_luma(fg) - _luma(bg)))
        if meant > _LEGIBLE / 3 and abs(_USUAL_LUMA[front] - _USUAL_LUMA[back]) < meant:
            front = _legible_on(back, front)
    return _basic_code(30, front), _basic_code(40, back)


def _legible_on(back: int, front: int) -> int:
    """The other shade of the same hue if that can be read, else black or white."""
    if abs(_USUAL_LUMA[front ^ _BRIGHT] - _USUAL_LUMA[back]) >= _LEGIBLE:
        return front ^ _BRIGHT
    return _BLACK if _USUAL_LUMA[back] > 128 else _WHITE + _BRIGHT


def _basic(colour: RGB) -> int:
    """By hue, because the nearest by distance turns every soft colour grey."""
    if max(colour) - min(colour) < 48:
        return next((grey for top, grey in _GREYS if _luma(colour) < top), _WHITE + _BRIGHT)
    degrees = 360 * colorsys.rgb_to_hsv(*colour)[0]
    hue = next((hue for end, hue in _HUES if degrees < end), _RED)
    if hue == _YELLOW:
        return hue + _BRIGHT * (degrees > 42 and max(colour) > 190)
    return hue + _BRIGHT * (max(colour) > 215)


def _basic_code(lead: int, index: int | None) -> str:
    if index is None:
        return ""
    return str(lead + index if index < _BRIGHT else lead + 60 + index - _BRIGHT)


def _luma(colour: RGB) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def _distance(one: tuple[int, ...], other: RGB) -> int:
    return sum(weight * (a - b) ** 2 for weight, a, b in zip((3, 4, 2), one, other, strict=True))
