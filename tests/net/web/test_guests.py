"""Who gets in by a link, and what their tab is told."""

import logging

from passgo.net.protocol.messages import NewInvite, Remove
from passgo.net.server.access import Limits
from passgo.tui.terminal.browser_driver import mark_widths
from tests.net.web.hosts import HOST, OPEN, web_hosting
from tests.net.web.sockets import open_tab


async def seat_token(host, seat=0) -> str:
    async with open_tab(host.web.port, host.token, name="Ann") as ann:
        token = (await ann.is_told("seat", "token"))["token"]
    await host.seats(seat, "away")
    return token


async def refusal(host, invite, **options) -> dict:
    async with open_tab(host.web.port, invite, **options) as tab:
        return await tab.is_told("end", "reason")


async def test_a_wrong_or_cut_link_is_told_so_and_not_retried(host):
    assert "invite is not right" in (ended := await refusal(host, "a" * 20))["reason"]
    assert not ended["retry"]
    assert "from the # on" in (await refusal(host, ""))["reason"]


async def test_a_strangers_guesses_lock_out_short_invites_but_no_link(host):
    for number in range(host.server.limits.wrong_invites_a_minute):
        await refusal(host, f"guess-{number}")
    assert (
        "wrong invites a minute" in (await refusal(host, host.server.invite(host.game)))["reason"]
    )
    assert await seat_token(host)


async def test_a_seats_token_outlasts_a_change_of_invite(host):
    old, token = host.token, await seat_token(host)
    await host.owner.request(NewInvite())
    async with open_tab(host.web.port, old, seat=token):
        await host.seats(0)


async def test_a_seat_freed_before_the_start_is_taken_again_by_name():
    async with web_hosting((OPEN, OPEN, HOST), limits=Limits(grace_seconds=0.05)) as host:
        async with open_tab(host.web.port, host.token, name="Ann") as ann:
            seat = await ann.is_told("seat", "token")
        await host.seats(0, "open")
        async with open_tab(host.web.port, host.token, seat=seat["token"], name=seat["name"]):
            await host.seats(0)
            assert host.owner.table.seats[0].name == "Ann"


async def test_the_page_is_to_retry_a_stopped_or_full_server_but_not_a_removal():
    async with web_hosting(limits=Limits(connections=1)) as host:
        async with open_tab(host.web.port, host.token, name="Ann") as ann:
            await host.seats(0)
            full = await refusal(host, host.token)
            assert "server is full" in full["reason"] and full["retry"]
            await host.owner.request(Remove(0))
            assert not (await ann.is_told("end", "reason"))["retry"]
        async with open_tab(host.web.port, host.token, name="Bo") as bo:
            await bo.is_told("seat", "token")
            await host.server.close()
            assert "game is saved" in (await bo.is_told("end", "retry"))["reason"]


async def test_a_rejoin_link_follows_the_way_that_the_guest_came(host):
    way = {"site": "https://name.relay.test", "path": "/games/"}
    async with open_tab(host.web.port, host.token, name="Ann", **way) as ann:
        token = (await ann.is_told("seat", "token"))["token"]
        await ann.shows(f"https://name.relay.test/games/#{token}")


async def test_a_public_lobby_needs_no_invite_but_refuses_a_name_that_is_not_its_own():
    async with web_hosting(public=True) as host:
        async with open_tab(host.web.port, "") as tab:
            await tab.shows("lobby")
        assert "--address" in (await refusal(host, "", site="http://evil.test"))["reason"]
        assert "--address" in (await refusal(host, "x", site="http://evil.test"))["reason"]


async def test_a_lobby_guest_who_comes_back_to_a_seat_still_has_the_lobby(host):
    host.server.lobby_invite = "the-lobby-word"
    token = await seat_token(host)
    async with open_tab(host.web.port, host.policy.token("the-lobby-word"), seat=token) as ann:
        await host.seats(0)
        await ann.type("lobby\n")
        await host.seats(0, "away")
        assert "end" not in ann.told


async def test_no_invite_or_token_is_logged(host, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("websockets.client").setLevel(logging.INFO)  # this test's own end
    secrets = [await seat_token(host), host.token, host.server.invite(host.game)]
    assert "a browser" in caplog.text
    assert not [secret for secret in secrets if secret in caplog.text]


async def test_the_tab_is_told_of_its_turn_and_of_the_field_that_has_the_keyboard(host):
    async with open_tab(host.web.port, host.token, plain=False) as ann:
        await ann.is_told("field", "room")
        await ann.type("Ann")
        assert (await ann.is_told("field", "before"))["before"] in ("A", "An", "Ann")
        await ann.type("\r")
        assert (await ann.is_told("status", "text"))["text"] == "Your turn"
        await ann.is_told("nofield", "type")
        await ann.shows("Roll")
        assert "If you drop out" not in ann.text


def test_wide_and_joined_characters_are_sent_with_their_widths():
    frame = "\x1b[1;2Ha\x1b[1m猫e\u0301★\x1b[0m👩\u200d💻"
    assert mark_widths(frame) == (
        "\x1b[1;2Ha\x1b[1m\x1b]66;w=2;猫\a\x1b]66;w=1;e\u0301\a★\x1b[0m\x1b]66;w=2;👩\u200d💻\a"
    )
