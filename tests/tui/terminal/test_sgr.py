import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passgo.tui.terminal.capabilities import Capabilities
from passgo.tui.terminal.colours import reduce
from passgo.tui.terminal.sgr import restyle
from tests.tui.terminal.fakes import emulate

ORANGE_ON_NAVY = "\x1b[1;38;2;255;135;0;48;2;0;0;95mhi\x1b[0m"


@pytest.mark.parametrize(
    "environ, colours",
    [
        ({"TERM": "xterm-256color"}, "256"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "xterm-kitty"}, "truecolor"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts-0"}, "256"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor", "TMUX": "/tmp/0"}, "truecolor"),
        ({"TERM": "xterm"}, "16"),
        ({"TERM": "linux"}, "16"),
        ({"TERM": "vt100"}, "none"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm", "NO_COLOR": ""}, "16"),
    ],
)
def test_a_terminal_gets_the_colours_that_it_says_it_has(environ, colours):
    assert Capabilities.of(environ).colours == colours


@pytest.mark.parametrize(
    "environ, unicode",
    [
        ({"TERM": "xterm"}, True),
        ({"TERM": "xterm", "LANG": "C"}, True),
        ({"TERM": "xterm", "LANG": "de_DE.utf8"}, True),
        ({"TERM": "xterm", "LC_CTYPE": "UTF-8"}, True),
        ({"TERM": "xterm", "LANG": "de_DE.ISO-8859-1"}, False),
        ({"TERM": "vt100"}, False),
        ({"TERM": "linux", "LANG": "en_US.UTF-8"}, False),
    ],
)
def test_only_an_old_terminal_or_another_encoding_goes_without_unicode(environ, unicode):
    assert Capabilities.of(environ).unicode == unicode


def test_only_an_encoding_that_terminals_use_is_taken_from_the_locale():
    locales = ("de_DE.ISO-8859-15@euro", "ru_RU.KOI8-R", "C", "x.punycode", "x.gb99")
    encodings = [Capabilities.of({"LANG": locale}).encoding for locale in locales]
    assert encodings == ["iso8859-15", "koi8-r", "utf-8", "utf-8", "utf-8"]


@pytest.mark.parametrize(
    "depth, style",
    [
        ("truecolor", "0;1;38;2;255;135;0;48;2;0;0;95"),
        ("256", "0;1;38;5;208;48;5;17"),
        ("16", "0;1;33;44"),
        ("none", "0;1"),
    ],
)
def test_colours_are_reduced_and_effects_kept(depth, style):
    assert restyle(ORANGE_ON_NAVY, depth) == f"\x1b[{style}mhi\x1b[0m"


def test_without_colour_a_highlight_is_reverse_video():
    assert restyle("\x1b[38;2;0;0;0;48;2;250;200;0mhi\x1b[0m", "none") == "\x1b[0;7mhi\x1b[0m"


def test_a_style_that_does_not_change_is_not_sent_again():
    frame = f"{ORANGE_ON_NAVY}\x1b[2;1H{ORANGE_ON_NAVY}{ORANGE_ON_NAVY}"
    assert len(re.findall(r"\x1b\[[\d;]*m", restyle(frame, "256"))) == 2


RGB = st.tuples(*[st.integers(0, 255)] * 3)


@given(RGB, RGB)
def test_text_that_could_be_read_never_vanishes_in_sixteen_colours(fg, bg):
    lumas = [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue in (fg, bg)]
    front, back = reduce(fg, bg, "16")
    assert int(front) + 10 != int(back) or abs(lumas[0] - lumas[1]) <= 20


STYLES = [
    "",
    "1",
    "7",
    "4;38;2;9;8;7",
    "38;2;1;2;3",
    "48;2;4;5;6",
    "38;2;7;7;7;48;2;4;5;6",
    "31;44",
]
RUNS = st.tuples(st.sampled_from(STYLES), st.sampled_from(["a", " ", "b c"]))


@given(st.lists(RUNS | st.just(("", "\x1b[2;3H")), max_size=12))
def test_the_shorter_frame_draws_the_same_picture(runs):
    frame = "".join(f"\x1b[{style}m{text}\x1b[0m" if style else text for style, text in runs)
    assert picture(restyle(frame, "truecolor")) == picture(frame)


def picture(frame):
    screen = emulate(f"{frame}.".encode())
    cells = [screen.buffer[y][x] for y in range(2) for x in range(40)]
    blank = lambda cell: cell.data == " " and not (cell.reverse or cell.underscore)  # noqa: E731
    return [cell.bg if blank(cell) else cell for cell in cells]
