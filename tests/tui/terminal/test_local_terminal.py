"""The host's own terminal: the real command on a real pseudo-terminal."""

import random
import termios

import pytest

from passgo.tui.terminal.driver import LEAVE
from tests.net.ssh.hosts import PASSGO
from tests.net.ssh.openssh import Program
from tests.waiting import eventually


@pytest.fixture
async def game(tmp_path):
    (tmp_path / "start.toml").write_text('players = ["Ann", "Bo"]\ndice = [1, 2]')
    command = [*PASSGO, "play", "--pace", "instant", "--from", str(tmp_path / "start.toml")]
    game = Program(command, (80, 24), TERM="xterm-256color")
    try:
        await game.shows("Roll")
        yield game
    finally:
        game.kill()


async def test_noise_plays_no_move_and_the_terminal_is_left_as_it_was(game):
    chance = random.Random(1)
    bad_bytes = [bytes([byte]) for byte in range(0xF5, 0x100)]
    answers = [b"\x1b[?62;22c", b"\x1b[99999999u", b"\x1b]11;rgb:bb/bb/bb\a", b"\x1b[48;9;9;0;0t"]
    await game.type(b"\xe9x" + b"".join(chance.choices(bad_bytes + answers, k=200)) + b"\n")
    await game.shows(r"Buy \$60")
    game.resize((160, 50))
    await eventually(lambda: game.text.split("\n")[-1].strip(), lambda: game.text)
    await game.type("\x03\x03")
    assert await game.exits() == 0
    assert LEAVE.encode() in game.output and b"The game is saved" in game.output
    assert termios.tcgetattr(game._writing)[3] & termios.ICANON
