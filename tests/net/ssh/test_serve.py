"""`passgo serve`, as its own process with no terminal."""

import asyncio
import re
import signal

import pytest

from passgo.engine.errors import Refused
from passgo.net.protocol.messages import Leave, Open, SeatSetup, Setup
from passgo.net.server.server import Server
from passgo.net.ssh.join import join
from passgo.net.ssh.target import parse_target
from tests.net.ssh.hosts import PASSGO, WINDOW, serving, simple_move
from tests.net.ssh.test_join import Person
from tests.waiting import eventually

TWO_HERE = Setup(seats=(SeatSetup("here", "Ann"), SeatSetup("here", "Bo")), pace="instant")


async def test_a_server_stops_cleanly_and_comes_back_with_its_invite_and_tables(ssh_user):
    async with Server() as own:
        await own.open(TWO_HERE)  # the owner's private game
    server, line = await serving(ssh_user, NO_COLOR="1")
    async with await join(line, Person()) as client:
        assert client.lobby.tables == ()
        await client.request(Open(TWO_HERE))
        seat = client.view.turn
        await client.play(seat, simple_move(client, seat))
        game, position = client.table.id, client.ruleset.position(client.view)
        browser = ssh_user.ssh(line, size=WINDOW)
        await browser.shows("Ann")
        assert b"38;5;" in browser.output  # though the server has no terminal, and NO_COLOR

        server.process.send_signal(signal.SIGTERM)
        assert (await server.exits(), await browser.exits()) == (0, 0)
        assert "stop" in browser.output.decode().rpartition("\x1b")[2]
        assert "127.0.0.1 (no key) came to the lobby" in server.text
        assert server.text.count(parse_target(line).invite) == 1  # shown, and never logged
        assert "Traceback" not in server.text and "Warning" not in server.text

        await eventually(lambda: not client.connected)
        again, same_line = await serving(ssh_user, port=parse_target(line).port)
        assert same_line == line
        await eventually(lambda: client.connected, lambda: client.close_reason)
        assert (client.table.id, client.seats) == (game, (0, 1))
        assert client.ruleset.position(client.view) == position
    again.process.send_signal(signal.SIGINT)
    assert await again.exits() == 0


async def test_a_new_invite_shuts_out_the_old_and_a_busy_port_changes_nothing(ssh_user, home):
    home.mkdir()
    (home / "lobby_invite").write_text("the-old-one\n")
    _, line = await serving(ssh_user, "--new-invite")
    with pytest.raises(Refused, match="invite"):
        await join(parse_target(line).line("the-old-one"), Person())
    port = parse_target(line).port
    second = ssh_user.run([*PASSGO, "serve", "--bind=127.0.0.1", f"--port={port}", "--new-invite"])
    assert await second.exits() == 1
    assert second.text == f"Port {port} is already in use; choose another with --port.\n"
    assert (home / "lobby_invite").read_text().strip() == parse_target(line).invite


async def test_a_public_server_takes_its_limits_from_its_settings_file(ssh_user, tmp_path):
    settings = tmp_path / "club.toml"
    settings.write_text("public = true\n[limits]\ntables = 1")
    _, line = await serving(ssh_user, "--config", settings)
    assert " play@" in line
    async with await join(line, Person()) as first, await join(line) as second:
        await first.request(Open(TWO_HERE))
        with pytest.raises(Refused, match="1 table"):
            await second.request(Open(TWO_HERE))


async def test_the_operators_commands_work_while_the_server_runs_and_after_a_kill(ssh_user):
    async def command(*words):
        program = ssh_user.run([*PASSGO, "serve", *words])
        return await program.exits(), program.text

    server, line = await serving(ssh_user)
    async with await join(line, Person()) as client:
        await client.request(Open(TWO_HERE))
        game = client.table.id
        _, status = await command("status")
        assert status.startswith("1 playing and 0 watching at 1 table")
        assert re.search(rf"Ann.*playing +{game} +127.0.0.1", status)
        code, said = await command("close", "nothing", game)
        assert code == 1 and 'no game "nothing"' in said and f"Game {game} is closed" in said
        await client.wait_closed()
    server.kill()
    assert await command("reopen", game) == (0, f"Game {game} is open again.\n")


@pytest.mark.parametrize("hard", [256, 1024])
async def test_limits_are_fitted_to_the_files_that_may_be_open(ssh_user, hard):
    limited = ["sh", "-c", f'ulimit -Sn 200; ulimit -Hn {hard}; exec "$@"', "sh", *PASSGO]
    server = ssh_user.run([*limited, "serve", "--bind=127.0.0.1", "--port=0"])
    line = (await server.shows(r"(ssh .*)\n"))[1]
    lowered = re.search(r"256 open files allows only (\d+) tables.*ulimit -n", server.text)
    assert bool(lowered) == (hard == 256)
    tables = int(lowered[1]) if lowered else 60  # which need more than the soft limit
    async with await join(line, Person()) as client:
        await client.request(Open(TWO_HERE))
        for _ in range(tables):  # each stays in memory for a while
            await client.request(Leave())
            await client.request(Open(TWO_HERE))
            await asyncio.sleep(0.02)  # within the limit on messages
        async with await join(line) as another:
            await another.request(Open(TWO_HERE))
