"""The page's files and headers, the origin check, and what bad HTTP and bad frames get."""

import asyncio
import gzip
import json
import re
import socket

import pytest

from passgo.engine.errors import PassgoError
from passgo.net.web import connection
from passgo.net.web.listener import listen
from passgo.net.web.static import page_files
from passgo.tui.guest import run_browser_guest
from tests.net.web.hosts import web_hosting
from tests.net.web.sockets import exchange, frame, handshake, open_tab
from tests.waiting import eventually

TEXT, UNFINISHED_TEXT, CONTINUATION, BINARY, PING = 0x81, 0x01, 0x00, 0x82, 0x89


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "ARRIVAL_SECONDS", 0.2)
    monkeypatch.setattr(connection, "LINGER_SECONDS", 0.05)


async def get(host, path="/", *headers, method="GET"):
    request = "\r\n".join([f"{method} {path} HTTP/1.1", "Host: game.test", *headers, "", ""])
    head, _, body = (await exchange(host.web.port, request.encode())).partition(b"\r\n\r\n")
    status, *lines = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body


async def status_of(host, request: bytes) -> int:
    reader, writer = await asyncio.open_connection("127.0.0.1", host.web.port)
    writer.write(request)
    status = int((await reader.readline()).split()[1])
    writer.close()
    return status


async def test_every_answer_has_a_strict_policy_and_sends_no_referrer(host):
    for path in ("/", "/main.js", "/nothing"):
        _, headers, _ = await get(host, path)
        policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'", "'script'"}
        assert headers["Referrer-Policy"] == "no-referrer"


async def test_a_file_is_compressed_if_asked_and_not_sent_again_if_cached(host):
    _, headers, page = await get(host, "/?from=a-chat-app")
    assert b"<title>passgo</title>" in page
    assert gzip.decompress((await get(host, "/", "Accept-Encoding: br, gzip"))[2]) == page
    assert (await get(host, "/", f"If-None-Match: {headers['ETag']}"))[::2] == (304, b"")
    assert (await get(host, method="HEAD"))[::2] == (200, b"")


def test_the_modules_are_served_as_one_script_in_which_no_import_or_export_is_left():
    assert [path for path in page_files() if path.endswith(".js")] == ["/main.js"]
    script = page_files()["/main.js"].content.decode()
    assert not re.findall(r"(?m)^(?:import|export)\b.*", script)
    assert script.index("function element(") < script.index("class BoardView")


@pytest.mark.parametrize("path", ["/../static.py", "/%2e%2e/static.py", "//etc/passwd", "/page"])
async def test_no_path_reaches_any_other_file(host, path):
    assert (await get(host, path))[0] == 404


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"POST / HTTP/1.1\r\n\r\n", 405),
        (b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 400),
        (b"SSH-2.0-OpenSSH_9.2\r\n", 400),
        (b"\x16\x03\x01\x02\x00\x01", 400),
        (b"GET /\xff HTTP/1.1\r\n\r\n", 400),
        (b"GET /" + b"a" * 20_000, 414),
        (b"GET / HTTP/1.1\r\n" + (b"A: " + b"a" * 4000 + b"\r\n") * 20, 431),
        (b"GET / HTTP/1.1\r\nHost: game", 408),
        (b"GET /socket HTTP/1.1\r\nHost: a\r\nOrigin: http://a\r\n\r\n", 426),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_bad_http_is_told_why_and_hung_up_on(host, impatient, request_, status):
    assert (await exchange(host.web.port, request_)).startswith(b"HTTP/1.1 %d " % status)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (("192.168.1.20:8222", "http://192.168.1.20:8222"), 101),
        (("[fd00::1]:8222", "http://[fd00::1]:8222"), 101),
        (("Relay.test:443", "https://relay.test"), 101),
        (("localhost", "https://known.test"), 101),
        (("localhost", "https://proxy.test", "X-Forwarded-Host: proxy.test"), 101),
        (("game.test", "https://evil.test"), 403),
        (("ours.relay.test", "https://theirs.relay.test"), 403),
        (("relay.test:4001", "http://relay.test:4002"), 403),
        (("game.test", "http://game.test", "Origin: http://evil.test"), 403),
        (("null", "null"), 403),
        (("game.test", None), 403),
    ],
    ids=str,
)
async def test_only_a_page_that_this_server_served_may_connect(host, headers, status):
    host.web.public_urls.add("https://known.test")
    assert await status_of(host, handshake(*headers)) == status


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (frame(BINARY, length=1 << 40), 1009),
        (frame(UNFINISHED_TEXT) + frame(CONTINUATION, b"a" * 100) * 100, 1009),
        (frame(UNFINISHED_TEXT) + frame(CONTINUATION) * 5000, 1008),
        (frame(UNFINISHED_TEXT, b"{"), 1008),
        (frame(PING) * 5000, 1008),
        (frame(TEXT, b"[" * 5000), 1008),
        (frame(TEXT, b'{"type":"hello","invite":"\xff"}'), 1008),
        (frame(TEXT, b'{"type":"hello","invite":"","columns":-1}'), 1008),
        (frame(BINARY, b"keys before a hello"), 1008),
        (b"\x81\x02hi", 1002),
        (b"", 1008),
    ],
    ids=lambda value: str(value)[:32],
)
async def test_bad_frames_and_silence_are_refused_and_disturb_no_table(
    host, impatient, frames, code
):
    async with open_tab(host.web.port, host.token, name="Ann") as ann:
        await host.seats(0)
        reader, writer = await asyncio.open_connection("127.0.0.1", host.web.port)
        writer.write(handshake())
        await reader.readuntil(b"\r\n\r\n")
        writer.write(frames)
        while (header := await reader.readexactly(2))[0] != 0x88:
            await reader.readexactly(header[1])
        assert int.from_bytes(await reader.readexactly(2)) == code
        writer.close()
        await ann.type("say still here\n")
        await host.hears("still here")


async def test_a_socket_that_sends_nothing_is_closed(host, impatient):
    assert await exchange(host.web.port, b"") == b""


async def test_a_guest_who_stops_answering_pings_is_away(host, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.3)
    hello = {"type": "hello", "invite": host.token, "name": "Ann", "plain": True}
    reader, writer = await asyncio.open_connection("127.0.0.1", host.web.port)
    writer.write(handshake())
    await reader.readuntil(b"\r\n\r\n")
    writer.write(frame(TEXT, json.dumps(hello).encode()))
    await host.seats(0, "away")
    writer.close()


async def test_idle_strangers_at_the_same_address_keep_nobody_out(host, monkeypatch):
    monkeypatch.setattr("passgo.net.server.listener.MOST_PENDING", 5)
    monkeypatch.setattr(connection, "ARRIVAL_SECONDS", 600)
    idle = [await asyncio.open_connection("127.0.0.1", host.web.port) for _ in range(12)]
    async with open_tab(host.web.port, host.token, name="Ann"):
        await host.seats(0)
    await eventually(lambda: sum(reader.at_eof() for reader, _ in idle) >= 7)
    for _, writer in idle:
        writer.close()


async def test_a_busy_port_is_an_error_unless_another_may_be_taken(host):
    options = {"port": host.web.port, "bind": "127.0.0.1"}
    with pytest.raises(PassgoError, match=f"Port {host.web.port} is already in use.*--web-port"):
        await listen(host.policy, run_browser_guest, **options)
    async with await listen(host.policy, run_browser_guest, fallback=True, **options) as other:
        assert other.port != host.web.port and other.bound == ["127.0.0.1"]


async def test_a_route_is_proved_only_if_it_leads_to_this_listener(host):
    await host.web.prove(host.base)
    async with web_hosting() as other:
        with pytest.raises(PassgoError, match="someone else's game"):
            await host.web.prove(other.base)
    with pytest.raises(PassgoError, match="Connection refused"):
        await host.web.prove(other.base)
    with pytest.raises(PassgoError, match="HTTP 404"):
        await host.web.prove(f"{host.base}/elsewhere")
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(PassgoError, match="within"):
        await host.web.prove(f"http://127.0.0.1:{mute.getsockname()[1]}", seconds=0.1)
