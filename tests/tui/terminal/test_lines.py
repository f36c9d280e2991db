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
