import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from passgo.tui.terminal.input_decoder import (
    EVENT_BURST,
    EVENTS_PER_SECOND,
    LONGEST_PASTE,
    PASTE_SECONDS,
    InputDecoder,
)
from tests.tui.terminal.fakes import PIECES


def read(*chunks: bytes, decoder=None, now=100.0):
    decoder = decoder or InputDecoder()
    return [describe(event) for chunk in chunks for event in decoder.feed(chunk, now)]


def describe(event):
    if isinstance(event, events.Paste):
        return ("paste", event.text)
    return event.key if isinstance(event, events.Key) else type(event).__name__


def test_keys_arrows_and_clicks_arrive():
    assert read(b"a\r\x1b[A\x1b[<0;3;4M") == ["a", "enter", "up", "MouseDown"]


def test_a_lone_escape_arrives_and_does_not_make_the_next_key_alt():
    decoder = InputDecoder()
    assert read(b"\x1b", decoder=decoder) == []
    assert decoder.timeout
    assert [describe(event) for event in decoder.flush()] == ["escape"]
    assert read(b"r", decoder=decoder) == ["r"]


def test_two_quick_escapes_are_two_escapes():
    decoder = InputDecoder()
    keys = read(b"\x1b\x1b", decoder=decoder) + [describe(event) for event in decoder.flush()]
    assert keys == ["escape", "escape"]


@pytest.mark.parametrize(
    "data, expected",
    [
        ("é猫".encode(), ["é", "猫"]),
        (b"\x1b[B", ["down"]),
        (b"a\x1b[200~hi\x1b[201~b", ["a", ("paste", "hi"), "b"]),
    ],
)
def test_input_may_be_split_at_any_byte(data, expected):
    assert read(*(bytes([byte]) for byte in data)) == expected


def test_a_bad_byte_spoils_only_itself():
    assert read(b"\xff", b"a\xe9x") == ["a", "x"]


def test_a_terminal_may_have_an_older_encoding():
    assert read(b"\xe9x", decoder=InputDecoder("iso8859-1")) == ["é", "x"]


@pytest.mark.parametrize("enter", [b"\r", b"\n", b"\r\n", b"\r\0"])
def test_every_form_of_enter_is_one_enter(enter):
    assert read(enter * 2) == ["enter"] * 2
    assert read(*(bytes([byte]) for byte in enter * 2)) == ["enter"] * 2


@pytest.mark.parametrize(
    "noise",
    [
        b"\x1b[?62;22c",
        b"\x1b[?2048;0$y",
        b"\x1b[0n",
        b"\x1b]11;rgb:bbbb/cccc/eeee\x07",
        b"\x1bP>|tmux 3.3a\x1b\\",
        b"\x1b[" + b"1;" * 40 + b"y",
        b"\x1b[I",
    ],
    ids=repr,
)
def test_a_sequence_that_is_no_key_presses_none_of_its_letters(noise):
    assert read(noise + b"r") == ["r"]
    assert read(*(bytes([byte]) for byte in noise + b"r")) == ["r"]


def test_an_escape_bunched_with_the_next_key_is_still_two_keys():
    assert read(b"\x1br\x1b1\x1b\x1b[A") == ["escape", "r", "escape", "1", "escape", "up"]


def test_the_keys_of_kitty_rxvt_and_the_linux_console_arrive():
    keys = read(b"\x1b[27u\x1b[99;5u\x1bOA\x1b[7$\x1b[[A\x1b\t\x1b\x7f")
    assert keys == ["escape", "ctrl+c", "up", "shift+home", "f1", "shift+tab", "ctrl+w"]


def test_a_terminal_without_sgr_reports_can_click_in_any_column():
    down, up = InputDecoder().feed(b"\x1b[M \xa0%\x1b[M#\xa0%", 100)
    assert [(describe(e), e.x, e.y) for e in (down, up)] == [
        ("MouseDown", 127, 4),
        ("MouseUp", 127, 4),
    ]


def test_a_spinning_wheel_never_costs_a_key():
    assert read(*[b"\x1b[<65;1;1M" * 100] * 20, b"r")[-2:] == ["MouseScrollDown", "r"]


def test_an_escape_sequence_in_a_paste_is_not_a_key():
    assert read(b"\x1b[200~a\x1b[Ab\x1b\rc\x1b[201~") == [("paste", "a[Ab\nc")]


def test_a_huge_paste_is_cut_short():
    chunks = [b"\x1b[200~", *[b"y" * 10_000] * 10, b"\x1b[201~r"]
    assert read(*chunks) == [("paste", "y" * LONGEST_PASTE), "r"]


def test_a_paste_that_never_ends_gives_the_keyboard_back_after_a_silence():
    decoder = InputDecoder()
    read(b"\x1b[200~abc", decoder=decoder)
    assert [describe(event) for event in decoder.flush()] == [("paste", "abc")]
    assert read(b"r", decoder=decoder) == ["r"]


def test_a_paste_that_never_ends_gives_the_keyboard_back_even_with_no_silence():
    decoder = InputDecoder()
    read(b"\x1b[200~abc", decoder=decoder, now=100)
    assert read(b"r", decoder=decoder, now=101 + PASTE_SECONDS) == [("paste", "abc"), "r"]


@pytest.mark.parametrize("pasted", [b"y", b"y\x1b[A"])
def test_a_huge_paste_with_no_markers_presses_no_key_even_with_its_tail(pasted):
    decoder = InputDecoder()
    assert read(pasted * 4000, decoder=decoder, now=100) == []
    assert read(b"y" * 500, decoder=decoder, now=100.3) == []
    assert read(b"r", decoder=decoder, now=105) == ["r"]


def test_a_flood_of_keys_is_rate_limited():
    decoder = InputDecoder()
    assert len(read(*[b"a" * 100] * 50, decoder=decoder, now=100)) == EVENT_BURST
    assert len(read(*[b"a" * 100] * 50, decoder=decoder, now=101)) == EVENTS_PER_SECOND


@pytest.mark.parametrize("sequence", [b"\x1b[9999999u", b"\x1b[99999999999999999999u", b"\x1b[:u"])
def test_a_malformed_key_does_not_end_the_input(sequence):
    assert read(sequence, b"a") == ["a"]


def test_input_cannot_resize_the_window_or_rescale_the_mouse():
    decoder = InputDecoder()
    assert read(b"\x1b[48;2000;2000;0;0t", decoder=decoder) == []
    [click] = decoder.feed(b"\x1b[<0;3;4M", 100)
    assert (click.x, click.y) == (2, 3)


CHUNKS = st.lists(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join))


@given(CHUNKS)
def test_where_the_input_is_split_changes_nothing(chunks):
    assert read(*chunks) == read(b"".join(chunks))


@given(CHUNKS)
def test_whatever_came_before_a_key_works_after_a_pause(chunks):
    decoder = InputDecoder()
    read(*chunks, b" ", decoder=decoder)
    decoder.flush()
    assert read(b"r", decoder=decoder, now=200) == ["r"]
