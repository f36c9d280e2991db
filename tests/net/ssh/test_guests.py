"""Friends with nothing but the real OpenSSH client."""

import asyncio
import re
import signal

import pytest

from passgo.engine.errors import Refused
from passgo.engine.moves import Roll
from passgo.net.protocol.messages import Sit
from passgo.net.server.access import Limits
from passgo.net.ssh.join import join
from passgo.tui.terminal.driver import LEAVE
from tests.net.ssh.hosts import PASSGO, WINDOW, hosting, play_turn, sit_down
from tests.net.ssh.test_join import Person
from tests.waiting import eventually

ROLL = END = " "


@pytest.fixture
def quiet_game(tmp_path):
    """Each player rolls 10 twice: to Just Visiting, and then to Free Parking."""
    path = tmp_path / "quiet.toml"
    path.write_text('players = ["Ann", "Guest"]\ndice = [4, 6, 4, 6, 4, 6, 4, 6]')
    return path


async def take_a_turn(host, guest):
    await play_turn(host.ann, 0)
    await guest.shows(r"(?i)space\W+roll")
    await guest.type(ROLL)
    await guest.shows(r"(?i)space\W+end")
    await guest.type(END)
    await eventually(lambda: host.ann.view.turn == 0, lambda: guest.text)


async def leave(guest):
    await guest.shows("GO")
    await guest.type("q")
    await guest.shows(r"(?i)leave.*\?")
    await guest.type("y")
    assert await guest.exits() == 0
    assert LEAVE.encode() in guest.output


async def test_a_friend_joins_on_a_terminal_twice_in_a_row_and_plays_turns(ssh_user, quiet_game):
    async with hosting(scenario=quiet_game) as host:
        key = ("-i", ssh_user.key("bo"))
        for visit, square in enumerate((10, 20)):
            bo = ssh_user.ssh(host.line, *key, size=WINDOW)
            if visit == 0:
                await sit_down(bo, "Bo")
            await host.seats(1)
            await take_a_turn(host, bo)
            assert host.ann.view.players[1].at == square
            await leave(bo)
            await host.seats(1, "away")


async def test_passgo_host_shows_a_line_that_works_and_shares_no_colours(ssh_user):
    command = [*PASSGO, "host", "--bind", "127.0.0.1", "--port", "0", "--player", "Ann"]
    ann = ssh_user.run([*command, "--open", "2"], WINDOW, TERM="xterm", NO_COLOR="1")
    line = (await ann.shows(r"ssh -p \d+ \S+@127.0.0.1"))[0]
    ann.process.send_signal(signal.SIGTSTP)  # it would freeze every guest
    for name in ("Bo", "Cy"):
        guest = ssh_user.ssh(line, size=WINDOW)
        await sit_down(guest, name)
        await ann.shows(name)
        assert b"38;5;" in guest.output
    await guest.shows("(?i)chance")
    assert not re.search(rb"\x1b\[[\d;]*[34]8;", ann.output)


async def test_a_keyless_friend_comes_back_by_the_line_shown_on_leaving(host, ssh_user):
    bo = ssh_user.ssh(host.line, size=WINDOW)
    await sit_down(bo, "Bo")
    await host.seats(1)
    await leave(bo)
    await host.seats(1, "away")
    parting = bo.output.rpartition(LEAVE.encode())[2].decode()
    ssh_user.ssh(re.search(r"ssh -p \S+ \S+", parting)[0], size=WINDOW)
    await host.seats(1)


async def test_the_same_line_gets_the_seat_back_while_the_old_connection_hangs(
    ssh_user, quiet_game
):
    async with hosting(scenario=quiet_game) as host:
        key = ("-i", ssh_user.key("bo"))
        frozen = ssh_user.ssh(host.line, *key, size=WINDOW)
        await sit_down(frozen, "Bo")
        await host.seats(1)
        frozen.process.send_signal(signal.SIGSTOP)
        await take_a_turn(host, ssh_user.ssh(host.line, *key, size=WINDOW))


# What Bo has and does to come to each decision, and the move that answers it.
DECISIONS = {
    "roll": ("", [], "roll"),
    "buy": ("", ["roll"], "buy"),
    "end": ("", ["roll", "buy"], "end"),
    "bid": ("", ["roll", "decline"], "bid 7"),
    "debt": ("cash = 0\nat = 1\ndeeds = [39]", ["roll"], "mortgage 39"),
}


@pytest.mark.parametrize("decision", DECISIONS)
async def test_a_keyless_player_who_drops_comes_back_to_the_same_decision(
    ssh_user, tmp_path, decision
):
    setup, moves, answer = DECISIONS[decision]
    path = tmp_path / "scenario.toml"
    path.write_text(f'players = ["Ann", "Guest"]\ndice = [4, 6, 1, 2]\n[setup.Guest]\n{setup}')
    async with hosting(scenario=path) as host:
        bo = ssh_user.ssh(host.line, name="Bo")
        await host.seats(1)
        rejoin = (await bo.shows(r"ssh -T -p \d+ (\w+-){4}\w+@\S+\d"))[0]
        await play_turn(host.ann, 0)
        await bo.type("".join(f"{move}\n" for move in [*moves, "state"]))
        await bo.shows('"waiting"')
        bo.kill()
        await host.seats(1, "away")
        logged = len(host.ann.log)
        assert 1 in host.ann.view.owing
        await ssh_user.ssh(rejoin).type(f"{answer}\n")
        await eventually(lambda: len(host.ann.log) > logged)
        assert host.presence(1) == "here"


async def test_a_guest_starts_at_the_hosts_pace(ssh_user, quiet_game):
    async with hosting(scenario=quiet_game) as host:
        bo = ssh_user.ssh(host.line, size=WINDOW)
        await sit_down(bo, "Bo")
        await host.seats(1)
        await take_a_turn(host, bo)
        await bo.type("-")
        await bo.shows("Pace: fast")


async def test_play_goes_on_while_a_dropped_player_is_away(ssh_user, quiet_game):
    async with hosting(scenario=quiet_game, limits=Limits(grace_seconds=0)) as host:
        bo = ssh_user.ssh(host.line, "-i", ssh_user.key("bo"), name="Bo")
        await host.seats(1)
        bo.kill()
        await play_turn(host.ann, 0)
        await eventually(lambda: host.ann.view.round == 2)
        ssh_user.ssh(host.line, "-i", ssh_user.key("bo"))
        await host.seats(1)


async def test_two_guests_from_one_address_are_never_confused(ssh_user):
    async with hosting(2) as host:
        bo = ssh_user.ssh(host.line, name="Bo")
        await host.seats(1)
        async with await join(host.line, Person()) as cy:
            assert cy.seats == ()
            await cy.request(Sit("Cy"))
            await play_turn(host.ann, 0)
            with pytest.raises(Refused):
                await cy.play(1, Roll())
            bo.kill()
            await host.seats(1, "away")
            stranger = ssh_user.ssh(host.line, name="Bo")  # the same name, address and invite
            await stranger.type("roll\n")
            await stranger.shows("You are watching")
            assert (host.presence(1), host.presence(2), cy.seats) == ("away", "here", (2,))


async def test_without_a_terminal_a_friend_gets_plain_mode_and_hears_of_the_screen(host, ssh_user):
    bo = ssh_user.ssh(host.line, "-T")
    await bo.shows("ssh -t(.|\n)*What is your name")
    await bo.type("Bo\nquit\n")
    assert await bo.exits() == 0
    assert host.ann.table.seats[1].name == "Bo" and b"\x1b" not in bo.output


async def test_a_remote_command_is_only_ever_a_name_and_a_name_only_text(host, ssh_user):
    await ssh_user.ssh(host.line, "-t", name="echo [/x]", size=WINDOW).shows(
        r"echo \[/x\] sat down"
    )
    assert host.ann.table.seats[1].name == "echo [/x]"


async def test_a_dumb_terminal_gets_plain_mode_with_its_typing_echoed(host, ssh_user):
    bo = ssh_user.ssh(host.line, size=WINDOW, term="dumb")
    await bo.shows("What is your name")
    await bo.type("Bx\x7fo\r")
    await bo.shows(r"\nBo +\n")
    await host.seats(1)


async def test_a_vt100_gets_the_screen_in_ascii_with_no_colour(host, ssh_user):
    bo = ssh_user.ssh(host.line, size=(80, 24), term="vt100")
    await sit_down(bo, "Bo")
    await bo.shows("GO")
    assert bo.output.isascii() and not re.search(rb"\x1b\[[\d;]*\d\d[\d;]*m", bo.output)


async def test_the_screen_follows_the_window_and_survives_a_bad_byte(host, ssh_user):
    bo = ssh_user.ssh(host.line, size=WINDOW)
    await bo.shows("Your name")
    await bo.type(b"\xff\x7f")
    await sit_down(bo, "Zoë")
    await host.seats(1)
    bo.resize((60, 20))
    await bo.shows("v Board")  # only a window too small for the ring has that key
    assert host.ann.table.seats[1].name == "Zoë"


async def test_nothing_but_the_game_is_offered(host, ssh_user):
    port = host.listener.port
    refused = [
        ssh_user.ssh(host.line, "-s", name="sftp"),
        ssh_user.ssh(host.line, "-W", f"127.0.0.1:{port}"),
        ssh_user.ssh(
            host.line, "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:127.0.0.1:{port}"
        ),
    ]
    assert await asyncio.gather(*(guest.exits() for guest in refused)) == [255] * 3


async def test_agent_forwarding_opens_nothing_on_the_host(host, ssh_user, tmp_path, monkeypatch):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    socket = tmp_path / "agent"
    await ssh_user.run(["ssh-agent", "-D", "-a", str(socket)]).shows("Agent pid")
    bo = ssh_user.ssh(host.line, "-Av", f"-oIdentityAgent={socket}", name="Bo")
    await host.seats(1)
    await bo.shows("Requesting authentication agent forwarding")
    assert not list(temporary.iterdir())
