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
    assert read(b"\xff", b"a")[-1] == "a"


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


def test_a_huge_paste_with_no_markers_presses_no_key_even_with_its_tail():
    decoder = InputDecoder()
    assert read(b"y" * 16_000, decoder=decoder, now=100) == []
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


PIECES = [b"\x1b", b"[", b"200~", b"201~", b"<", b"0", b"99999999", b";", b":", b"u", b"M", b"t"]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join)))
def test_whatever_came_before_a_key_works_after_a_pause(chunks):
    decoder = InputDecoder()
    read(*chunks, b" ", decoder=decoder)
    decoder.flush()
    assert read(b"r", decoder=decoder, now=200) == ["r"]
