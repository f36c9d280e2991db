"""One slow, flooding or broken guest never harms the others."""

import asyncio
import gc
import random
import signal
from contextlib import suppress

import msgspec
import psutil
import pytest

from passgo.net.protocol import messages as wire
from passgo.net.ssh import connection, listener, throttle
from passgo.net.ssh.session import SshSession
from passgo.tui.terminal.app import TerminalApp
from tests.net.ssh.hosts import WINDOW, hosting, play_turn, sit_down
from tests.net.ssh.openssh import SshUser
from tests.waiting import eventually


@pytest.fixture
async def playing(host, ssh_user, caplog):
    """Ann's table with Bo seated. Once the test is done, both must still be able to play."""
    bo = ssh_user.ssh(host.line, name="Bo")
    await host.seats(1)
    yield host
    await play_turn(host.ann, 0)
    await bo.type("roll\n")
    await bo.shows("Bo rolled")
    assert not [r for r in caplog.get_records("call") if r.levelname in ("ERROR", "CRITICAL")]


def alive(kind) -> list:
    gc.collect()
    return [thing for thing in gc.get_objects() if issubclass(type(thing), kind)]


async def test_ssh_with_no_shell_is_disconnected(playing, ssh_user, monkeypatch):
    monkeypatch.setattr(connection, "FIRST_SESSION_SECONDS", 0.1)
    idler = ssh_user.ssh(playing.line, "-N")
    assert await idler.exits() == 255
    assert "leave out -N" in idler.text


async def test_a_connection_that_never_logs_in_is_closed(monkeypatch):
    monkeypatch.setattr(listener, "LOGIN_SECONDS", 0.1)
    async with hosting() as host:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.listener.port)
        assert (await reader.read()).startswith(b"SSH-2.0-passgo")
        writer.close()


async def test_connections_that_never_log_in_cannot_keep_a_friend_out(host, ssh_user, monkeypatch):
    monkeypatch.setattr("passgo.net.server.listener.MOST_PENDING", 3)
    silent = []
    for _ in range(5):
        silent.append(await asyncio.open_connection("127.0.0.1", host.listener.port))
        await silent[-1][0].readline()
    ssh_user.ssh(host.line, name="Bo")
    await host.seats(1)
    await silent[0][0].read()
    for _, writer in silent:
        writer.close()


async def test_a_suspended_client_is_noticed_and_its_seat_kept(host, ssh_user):
    bo = ssh_user.ssh(host.line, name="Bo")
    await host.seats(1)
    bo.process.send_signal(signal.SIGSTOP)
    [admitted] = [each._connection for each in host.listener._connections if each.is_admitted]
    assert admitted._keepalive_interval == listener.KEEPALIVE_SECONDS
    admitted.set_keepalive(0.05)  # only now, or a slow login would count as a frozen client
    await host.seats(1, "away")


async def test_little_is_queued_for_a_suspended_screen_and_it_catches_up(playing, ssh_user):
    sleeper = ssh_user.ssh(playing.line, "-t", size=WINDOW)
    await sleeper.shows("Ann")
    [session] = [s for s in alive(SshSession) if s.has_terminal and not s.gone.is_set()]
    sleeper.process.send_signal(signal.SIGSTOP)
    written = 0
    while not session.congested:
        session.write(b"\0" * 4096)
        written += 4096
        assert written < 8 << 20
    queued = (
        session._channel.get_write_buffer_size()
        + session._throttle._transport.get_write_buffer_size()
    )
    assert queued < 100_000
    await playing.ann.say("still there?")
    sleeper.process.send_signal(signal.SIGCONT)
    await eventually(lambda: not session.congested)


@pytest.mark.parametrize("markers", [(b"\x1b[200~", b"\x1b[201~"), (b"\x1b[200~", b""), (b"", b"")])
async def test_a_100_kb_paste_makes_no_move_and_the_keyboard_comes_back(ssh_user, markers):
    async with hosting() as host:
        bo = ssh_user.ssh(host.line, size=WINDOW)
        await sit_down(bo, "Bo")
        await host.seats(1)
        await play_turn(host.ann, 0)
        await bo.shows("(?i)roll")
        logged = len(host.ann.log)
        await bo.type((b"xyz\x1b[A " * 15_000).join(markers))
        await host.ann.say("hello")
        await bo.shows("hello")
        assert len(host.ann.log) == logged
        for _ in range(20):
            await asyncio.sleep(1.2)  # a pause is what ends a paste that has no end
            await bo.type(" ")
            if len(host.ann.log) > logged:
                return
        raise AssertionError(bo.text)


async def test_100_kb_of_lines_in_plain_mode_harms_nobody(playing, ssh_user):
    flooder = ssh_user.ssh(playing.line, "-T")
    await flooder.type(b"x" * 90_000 + b"\n" + b"no such move\n" * 800 + b"quit\n")
    assert await flooder.exits() == 0


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + payload


HELLO = frame(msgspec.msgpack.encode(wire.Hello(wire.VERSION)))
BROKEN = {
    "oversized": (1 << 30).to_bytes(4) + b"\xdc\xff\xff" * 40_000,
    "deeply nested": frame(b"\x82\xa4type\xa6settle\xa1x" + b"\x91" * 60_000 + b"\xc0"),
    "truncated": frame(b"x" * 100)[:50],
    "integer keys": frame(b"\x81\x01\x02"),
    "random bytes": random.Random(1).randbytes(20_000),
    "random frames": b"".join(frame(random.Random(n).randbytes(n)) for n in range(200)),
    "too many": frame(msgspec.msgpack.encode(wire.Say("hi"))) * 2000,
}


@pytest.mark.parametrize("frames", BROKEN)
async def test_broken_frames_end_only_their_own_connection(playing, ssh_user, frames):
    for greeting in (b"", HELLO):
        broken = ssh_user.ssh(playing.line, "-s", name="passgo")
        await broken.type(greeting + BROKEN[frames])
        broken.end_input()
        await broken.exits()


async def test_noise_in_place_of_ssh_harms_nobody(playing):
    for opening in (b"GET / HTTP/1.1\r\n", b"SSH-2.0-noise\r\n"):
        reader, writer = await asyncio.open_connection("127.0.0.1", playing.listener.port)
        writer.write(opening + random.Random(2).randbytes(50_000))
        with suppress(ConnectionError):
            await reader.read()
        writer.close()


async def test_a_flood_is_decrypted_in_slices_and_no_faster_than_its_share():
    class Connection:
        def __init__(self):
            self.slices = []
            self.is_paused = False

        def data_received(self, data):
            self.slices.append(len(data))

        def pause_reading(self):
            self.is_paused = True

        connection_made = connection_lost = set_write_buffer_limits = lambda self, _: None

    both = Connection()
    metered = throttle.Throttle(both)
    metered.connection_made(both)
    began = asyncio.get_running_loop().time()
    metered.data_received(bytes(4 << 20))
    await eventually(lambda: sum(both.slices) > throttle.BYTES_AT_ONCE)
    share = throttle.BYTES_AT_ONCE + throttle.BYTES_A_SECOND * (
        asyncio.get_running_loop().time() - began
    )
    assert both.is_paused and max(both.slices) == throttle.SLICE
    assert sum(both.slices) <= share + 2 * throttle.SLICE
    metered.connection_lost(None)


async def test_a_guest_whose_session_fails_is_told_and_the_rest_play_on(
    playing, ssh_user, monkeypatch
):
    async def fail(*_):
        raise RuntimeError("the host's secret")

    monkeypatch.setattr(playing.listener, "_run_guest", fail)
    monkeypatch.setattr(listener.log, "exception", lambda *_: None)
    unlucky = ssh_user.ssh(playing.line)
    assert await unlucky.exits() == 1
    assert "Connect again" in unlucky.text and "secret" not in unlucky.text


async def test_after_200_joins_and_exits_nothing_is_left_of_them(playing, ssh_user):
    """One in ten has a screen, as they cost the most; tests/bench/ssh_churn.py gives all one."""

    async def visit(number):
        if number % 10 == 0:
            guest = others.ssh(playing.line, size=(80, 24))
            await guest.shows("Ann")
        elif number % 2:
            guest = others.ssh(playing.line, "-T")
            await guest.shows("watching")
        else:
            guest = others.ssh(playing.line, "-s", name="passgo")
            await guest.type(HELLO)
            await guest.shows("snapshot")
        if number % 4 > 1 and not guest.size:
            guest.end_input()
            await guest.exits()

    async def visits(numbers):
        for first in numbers[::10]:
            await asyncio.gather(*map(visit, range(first, first + 10)))
            await others.aclose()
        await eventually(lambda: process.num_fds() <= descriptors)
        await eventually(
            lambda: len(alive(SshSession)) <= sessions and len(alive(TerminalApp)) <= apps
        )
        return len(gc.get_objects())

    others = await ssh_user.enter_async_context(SshUser(ssh_user.folder))
    process = psutil.Process()
    descriptors, sessions, apps = process.num_fds(), len(alive(SshSession)), len(alive(TerminalApp))
    halfway = await visits(range(100))
    assert await visits(range(100, 200)) - halfway < 2000
