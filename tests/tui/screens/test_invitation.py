"""The invitation: its message, its QR code, and going online from the screens."""

from contextlib import asynccontextmanager

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageDraw

from passgo.net.gateway import Gateway
from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import TableInfo
from passgo.net.saves.records import Hosting
from passgo.net.ssh.target import parse_target
from passgo.tui.app import PassgoApp
from passgo.tui.invitation import Invitation
from tests.net.relay.conftest import relays  # noqa: F401
from tests.tui.screens.harness import (
    ANN,
    OPEN,
    SETTINGS,
    at_title,
    new_local_host,
    running,
    server_of,
    setup_of,
)

TOKEN = "abcdefghijklmnopqrst"
NEAR = Invitation(f"http://192.168.100.200:8222/#{TOKEN}", "ssh -p 2222 a-b-c-d@192.168.100.200")
FAR = Invitation(f"https://{'x' * 26}.srv.us/#{TOKEN}", f"ssh -J p@ssh-j.com -p 22 {TOKEN}@p")
LONGEST_LINK = f"https://rnxyz-123-123-123-123.run.pinggy-free.link/#{TOKEN}"


def test_the_message_says_where_it_works_and_gives_each_way_a_line_of_its_own():
    near, far = NEAR.message(), FAR.message()
    assert "Join my Wi-Fi or network" in near and "a computer on my network" in near
    assert "network" not in far and "-T" in far and "Text mode" in far and "plain mode" in far
    assert set(FAR) <= set(far.splitlines())


def test_the_message_speaks_only_of_the_ways_that_there_are():
    assert "link" not in Invitation(line=FAR.line).message()
    assert "ssh" not in Invitation(link=FAR.link).message()


def test_someone_who_joined_passes_on_their_own_address_unless_the_host_knows_a_public_one():
    def line(*lines):
        table = TableInfo(id="g", stage="waiting", seats=(), invite="a-b-c-d", invite_lines=lines)
        return Invitation.to(table, parse_target("old@club:99")).line

    assert line(NEAR.line) == "ssh -p 99 a-b-c-d@club"
    assert line(FAR.line, NEAR.line) == FAR.line


@asynccontextmanager
async def waiting(size, shown=None, settings=SETTINGS):
    """The host, in the waiting room. `shown` replaces the real link and line."""
    async with new_local_host() as local_host:
        hosting = Hosting(0, "127.0.0.1", web=True, web_port=0)
        client = await local_host.open(setup_of(ANN, OPEN, OPEN), hosting)
        app = PassgoApp(client, settings=settings, local_host=local_host)
        async with running(app, size) as host:
            if shown:
                server_of(host).lines = lambda word: [shown.line]
                server_of(host).links = lambda word: [shown.link]
                server_of(host).refresh_lines()
                await host.until(lambda: shown.link in client.table.invite_links)
            await host.sees("Waiting room")
            yield host


def scanned(person) -> list[str]:
    """What a phone reads from a picture of the screen, in which a cell is 6x13 pixels."""
    strips = person.strips()
    picture = Image.new("RGB", (6 * strips[0].cell_length, 13 * len(strips)))
    draw = ImageDraw.Draw(picture)
    for y, strip in enumerate(strips):
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for x, (letter, style) in enumerate(cells):
            if style and style.bgcolor:
                draw.rectangle(
                    (6 * x, 13 * y, 6 * x + 5, 13 * y + 12), style.bgcolor.get_truecolor()
                )
            if letter == "▄":
                box = (6 * x, 13 * y + 6, 6 * x + 5, 13 * y + 12)
                draw.rectangle(box, style.color.get_truecolor())
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


async def test_the_code_scans_in_every_theme_and_in_ascii():
    async with waiting((80, 24), Invitation(LONGEST_LINK, FAR.line)) as ann:
        await ann.press("r")
        for theme in ("light", "high-contrast", "dark"):
            ann.app.apply_theme(theme)
            await ann.until(lambda: scanned(ann) == [LONGEST_LINK])
        ann.app.apply_theme(ascii_only=True)
        await ann.resize(80, 25)
        await ann.sees("needs a window of 74x38")
        await ann.resize(74, 38)
        await ann.until(lambda: scanned(ann) == [LONGEST_LINK])
        assert ann.text().isascii()


async def test_the_code_is_beside_the_seats_in_a_wide_window_and_fits_the_smallest_too():
    async with waiting((120, 30), NEAR) as ann:
        await ann.until(lambda: scanned(ann) == [NEAR.link])
        assert "Seat 2" in ann.text() and "QR code" not in ann.text()
        await ann.resize(44, 18)
        await ann.click("QR code")
        await ann.until(lambda: scanned(ann) == [NEAR.link])
        await ann.click("Go back")
        await ann.sees("Waiting room")


@pytest.mark.parametrize("size", [(44, 18), (50, 44), (97, 20), (80, 24)])
async def test_the_waiting_room_shows_its_seats_chat_and_buttons_from_the_smallest_window_up(size):
    async with waiting(size, FAR) as ann:
        await ann.type("/hello")
        await ann.press("enter")
        await ann.until(lambda: ann.client.lines)
        for words in ("Seat 3", "hello", "Waiting for 2", "Start now", "Go online", "Leave"):
            await ann.sees(words)
        await ann.click("Invite")
        await ann.sees("Come and play")
        assert ann.app.clipboard == FAR.message()
        await ann.click("Go back")
        await ann.click("Seat 2")
        await ann.sees("Put in a bot")


async def test_one_key_copies_the_message_and_shows_it_with_nothing_beside_it():
    async with waiting((80, 24), FAR) as ann:
        assert ann.client.table.commitment[:16] not in ann.text()
        await ann.press("c")
        await ann.sees("Option in iTerm2")
        assert ann.app.clipboard == FAR.message()
        assert set(FAR) <= set(ann.text().splitlines())
        await ann.press("l")
        assert ann.app.clipboard == FAR.link
        await ann.press("escape", "o", "d")
        await ann.sees(ann.client.table.commitment[:32])


async def test_the_host_goes_online_from_the_waiting_room_and_is_told_of_a_drop_in_play(
    relays,  # noqa: F811
):
    async with waiting((80, 24)) as ann:
        await ann.click("Go online")
        await ann.sees("A relay sees")
        assert not any(relay.logins for relay in relays.values())
        await ann.press("y")
        await ann.sees("srv.us carries the link")
        await ann.sees("ssh-j.com carries ssh")
        table, server = ann.client.table, server_of(ann)
        assert table.invite_links[0] in ann.text() and table.invite_lines[0] in ann.text()
        await ann.until(lambda: len(server.hosting(table.id).last_routes) == 2)
        await ann.click("Seat 2")
        await ann.click("Put in a bot: hard")
        await ann.click("Start now")
        await ann.reaches_table()
        await relays["srv.us"].stop()
        await ann.until(lambda: "No relay carries the link" in ann.notices())
        await ann.press("o", "g", "y")
        await ann.until(lambda: not server.hosting(table.id).online)


async def test_set_up_offers_friends_anywhere_but_never_chooses_it(relays, monkeypatch):  # noqa: F811
    listen = Gateway.open

    def on_loopback(gateway, hosting):
        return listen(gateway, replace(hosting, port=0, web_port=0, bind="127.0.0.1"))

    monkeypatch.setattr(Gateway, "open", on_loopback)
    async with at_title() as ann:
        await ann.press("h")
        await ann.sees("this network")
        await ann.step("Open to")
        await ann.sees("friends anywhere")
        await ann.press("enter")
        await ann.sees("srv.us carries the link")
        await ann.press("q", "y")
        await ann.sees("How to play")
        await ann.press("h")
        await ann.sees("this network")


async def test_the_top_line_of_the_table_gives_the_link_since_not_everyone_has_ssh():
    async with waiting((140, 30), NEAR) as ann:
        await ann.client.request(wire.Sit(name="Bo", seat=1))
        await ann.client.request(wire.Start())
        await ann.reaches_table()
        await ann.sees(NEAR.link)
        assert NEAR.line not in ann.text()
