from random import Random

import pyte
import pytest

from passgo.tui.terminal.line_editor import LineEditor
from passgo.tui.terminal.lines import LONGEST_LINE, EchoingLineIO, LineIO
from tests.tui.terminal.fakes import FakeTerminal


async def all_lines(kind, *chunks):
    terminal = FakeTerminal()
    terminal.send(*chunks, b"")
    lines = kind(terminal)
    read = [await lines.read_line() for _ in range(5)]
    return read[: read.index(None)], terminal.output


async def test_a_script_may_come_from_windows_and_lack_its_last_newline():
    chunks = [b"\xef\xbb\xbfroll\r\n\r\nsay \xc3", b"\xa9\nend"]
    assert await all_lines(LineIO, *chunks) == (["roll", "", "say é", "end"], b"")


async def test_an_endless_line_is_cut_short():
    lines, _ = await all_lines(LineIO, *[b"x" * 10_000] * 10, b"\nroll\n")
    assert lines == ["x" * LONGEST_LINE, "roll"]


async def test_on_a_dumb_terminal_typing_is_echoed_and_can_be_erased():
    lines, echo = await all_lines(EchoingLineIO, b"no\x15rx\x7f\x1b[Aoll\r", b"\x04ignored\r")
    assert lines == ["roll"]
    assert echo == b"no\b \b\b \brx\b \boll\r\n"


async def test_cr_lf_is_one_enter_even_in_two_packets():
    lines, _ = await all_lines(EchoingLineIO, b"roll\r", b"\nend\n\r\n")
    assert lines == ["roll", "end", ""]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("rll\x1b[D\x1b[Do", "roll"),
        ("oll\x01r\x05!\x7f", "roll"),
        ("say one two\x17three", "say one three"),
        ("xrollend\x1b[H\x1b[3~\x06\x06\x06\x06\x0b", "roll"),
        ("\x1b[A\x1b[A", "first"),
        ("dra\x1b[A\x1b[Bft", "draft"),
        ("say 你好\x1b[D\x7f", "say 好"),
        ("look st\t", "look St. "),
        ("look st\tj\t", "look St. James "),
        ("look st\t\tx", "look St. x"),
    ],
)
async def test_a_line_is_edited_recalled_and_completed_and_the_terminal_shows_it(keys, line):
    def completer(text):
        return 5, [
            n for n in ("St. James", "St. Charles") if n.lower().startswith(text[5:].lower())
        ]

    terminal = FakeTerminal()
    terminal.send(b"first\rsecond\r", *(bytes([byte]) for byte in keys.encode()), b"\r")
    lines = EchoingLineIO(terminal)
    lines.complete_with(completer)
    assert [await lines.read_line() for _ in range(3)][-1] == line
    screen = pyte.Screen(40, 10)
    pyte.ByteStream(screen).feed(bytes(terminal.output))
    assert screen.display[screen.cursor.y - 1].rstrip() == line.rstrip()
    assert b"\x1b" not in terminal.output


@pytest.mark.parametrize("letters", ["abcé ", "ab你好"])
def test_however_long_the_line_the_terminal_shows_the_letters_at_the_cursor(letters):
    random, screen = Random(1), pyte.Screen(12, 5)
    editor, stream = LineEditor(lambda: screen.columns), pyte.Stream(screen)
    text, at = "", 0
    for key in random.choices([*letters * 3, *"\x02\x02\x06\x7f\x7f\x01\x05"], k=600):
        stream.feed(editor.press(key))
        moved = {"\x02": at - 1, "\x7f": at - 1, "\x01": 0, "\x05": len(editor.text)}
        text, at = editor.text, min(max(moved.get(key, at + 1), 0), len(editor.text))
        cells = [screen.buffer[screen.cursor.y][x].data for x in range(screen.columns)]
        left, right = "".join(cells[: screen.cursor.x]), "".join(cells[screen.cursor.x :])
        assert text[:at].endswith(left) and text[at:].startswith(right.rstrip())
        assert right.startswith(text[at : at + 1])
    assert len(text) > 100


@pytest.mark.parametrize("keys", ["", "\x01", "\x01\x05", "\x02" * 30 + "x", "\x15roll"])
async def test_enter_leaves_a_long_line_on_the_screen_as_it_was_taken(keys):
    typed = "say " + "it\u2019s_€5," * 9
    (line,), echo = await all_lines(EchoingLineIO, f"{typed}{keys}\r".encode())
    screen = pyte.Screen(40, 10)
    pyte.ByteStream(screen).feed(bytes(echo))
    rows = [row.rstrip() for row in screen.display[: screen.cursor.y]]
    expected = [line[at : at + 39] for at in range(0, len(line), 39)]
    assert rows[-len(expected) :] == expected


async def test_a_half_typed_line_is_drawn_again_once_after_an_interruption():
    terminal = FakeTerminal()
    terminal.send(b"end\rro", b"ll\r")
    lines = EchoingLineIO(terminal)
    await lines.read_line()
    lines.write("one")
    lines.write("two")
    assert await lines.read_line() == "roll"
    assert terminal.output == b"end\r\nro\r\none\r\ntwo\r\nroll\r\n"
