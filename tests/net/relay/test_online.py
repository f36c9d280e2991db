"""`--online`, through stand-ins for each relay and through a real sshd."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import asyncssh
import pytest
from websockets.asyncio.client import connect

from passgo.engine.errors import Refused
from passgo.net.protocol.messages import Sit
from passgo.net.relay import public, supervisor
from passgo.net.relay.login import RelayLogin
from passgo.net.server.access import Limits
from passgo.net.ssh.join import join
from passgo.net.ssh.target import parse_target
from passgo.net.web import SOCKET_PATH
from tests.net.ssh.hosts import WINDOW, hosting, sit_down
from tests.net.ssh.openssh import SSHD, sshd
from tests.waiting import eventually


@asynccontextmanager
async def online(guests=1, **options):
    async with hosting(guests, online=True, **options) as host:
        await host.gateway.online.settled()
        yield host


def carriers(host):
    routes = (host.gateway.online.route(kind) for kind in ("link", "ssh"))
    return [route and route.relay for route in routes]


@asynccontextmanager
async def browsing(link, name=""):
    """A guest who speaks to the link's WebSocket as its page does."""
    origin, _, token = link.partition("/#")
    url = origin.replace("http", "ws", 1) + SOCKET_PATH
    async with connect(url, origin=origin, proxy=None, max_queue=None) as page:
        await page.send(json.dumps({"type": "hello", "invite": token, "name": name}))
        yield page


async def both_get_in(host, ssh_user):
    async with browsing(host.link, "Bo"):
        await host.seats(1)
        await sit_down(ssh_user.ssh(host.line, size=WINDOW), "Cy")
        await host.seats(2)


async def test_no_relay_is_contacted_until_the_host_asks(relays):
    async with hosting(web=True, web_port=0) as host:
        local = (host.link, host.line)
        assert sum(relay.logins for relay in relays.values()) == 0
        await host.gateway.set_online(True)
        assert (host.link, host.line) == local  # nothing is shown before it is proved
        await host.gateway.online.settled()
        assert host.link.startswith("https://") and " -J " in host.line
        await eventually(lambda: host.ann.table.invite_links[:1] == (host.link,))
        assert all(line.startswith("ssh ") for line in host.ann.table.invite_lines)
        await host.gateway.set_online(False)
        assert (host.link, host.line) == local
        await eventually(lambda: not any(relay.visits for relay in relays.values()))


async def test_friends_get_in_through_the_first_relays_and_the_host_is_told_who_they_are(
    relays, ssh_user
):
    async with online(2) as host:
        assert host.gateway.notes == [
            "srv.us carries the link, and can read browsers' traffic. "
            "ssh-j.com carries ssh, and cannot read it."
        ]
        assert host.invite not in host.link + host.line
        await both_get_in(host, ssh_user)


async def test_the_next_relays_stand_in_for_those_that_fail(relays, ssh_user):
    await relays["srv.us"].stop()
    relays["ssh-j.com"].fault = "dead end"
    async with online(2) as host:
        assert carriers(host) == ["pinggy.io", "pinggy.io"]
        assert host.gateway.warnings == [] and "lasts an hour" in host.gateway.notes[1]
        await both_get_in(host, ssh_user)


async def test_a_link_that_its_relay_changes_is_followed_and_the_host_is_told(relays):
    relays["srv.us"].fault = relays["pinggy.io"].fault = "login"
    async with online() as host:
        assert carriers(host)[0] == "localhost.run"
        before = host.link
        await relays["localhost.run"].visits[0].rename()
        await eventually(lambda: host.link != before)
        assert host.gateway.warnings[0].startswith("The link has moved to https://")
        async with browsing(host.link, "Bo"):
            await host.seats(1)


async def test_if_all_fail_each_gives_its_reason_and_the_game_is_played_locally(
    relays, ssh_user, monkeypatch
):
    await relays["srv.us"].stop()
    faults = {"pinggy.io": "login", "localhost.run": "dead end", "ssh-j.com": "forward"}
    for name, fault in faults.items():
        relays[name].fault = fault
    monkeypatch.setattr(supervisor, "NEVER_OPENED_WAITS", (0.2,))
    async with online() as host:
        heading, *reasons = host.gateway.warnings
        assert heading.startswith("No relay carries the link or the ssh line")
        assert [reason.partition(":")[0] for reason in reasons] == [
            "srv.us cannot be reached",
            "pinggy.io refused the login.",
            "localhost.run gave an address that does not lead here",
            "ssh-j.com refused to open a tunnel.",
        ]
        assert host.gateway.online.has_failed and host.gateway.links(host.invite) == []
        ssh_user.ssh(host.line, name="Bo")
        await host.seats(1)
        await relays["srv.us"].start()
        await eventually(lambda: carriers(host)[0] == "srv.us")


async def test_a_relay_that_gives_no_address_is_quoted(relays, monkeypatch):
    relays["srv.us"].fault = relays["pinggy.io"].fault = "login"

    async def no_link(visit):
        visit.say("Too many\x1b]0;x\x07 tunnels today\r\n")
        await visit.has_shell.wait()
        asyncio.get_running_loop().call_later(0.1, visit.connection.close)

    monkeypatch.setattr("tests.net.relay.stand_ins.LocalhostRun.rename", no_link)
    monkeypatch.setattr("tests.net.relay.stand_ins.Forward.get_port", lambda _: 80)
    async with online() as host:
        said = host.gateway.warnings[-1]
        assert re.fullmatch('localhost.run gave no address. It said: "Too many.* today"', said)
        assert said.isprintable()


async def test_a_relay_that_never_answers_is_given_up_on(relays, monkeypatch, home):
    monkeypatch.setattr(public, "OPEN_SECONDS", 0.05)
    held = []
    async with await asyncio.start_server(lambda *pair: held.append(pair), "127.0.0.1") as mute:
        port = mute.sockets[0].getsockname()[1]
        (home / "relays.toml").write_text(own_relay("ssh", f"me@127.0.0.1:{port}", "tcp://*"))
        async with online() as host:
            assert host.gateway.warnings[1] == "mine cannot be reached: it did not answer."
        for _, writer in held:
            writer.close()


async def test_after_a_drop_the_same_link_and_line_return_and_a_join_guest_with_them(relays):
    async def trust(_):
        return True

    async with online(limits=Limits(wrong_invites_a_minute=1)) as host:
        before = (host.link, host.line)
        async with await join(f"{host.line} Bo", trust) as bo:
            await bo.request(Sit("Bo"))
            await host.seats(1)
            with pytest.raises(Refused):  # a stranger uses up the relay's wrong invites
                await join(parse_target(host.line).line("a-wild-guess"), trust)
            for name in ("srv.us", "ssh-j.com"):
                await relays[name].stop()
            await eventually(lambda: carriers(host) == [None, None])
            assert host.gateway.links(host.invite) == [] and " -J " not in host.line
            await host.seats(1, "away")
            for name in ("srv.us", "ssh-j.com"):
                await relays[name].start()
            await host.seats(1)
            await eventually(lambda: all(carriers(host)))
            assert (host.link, host.line) == before and host.gateway.warnings == []
            assert host.gateway.policy.wrong_invites.count("relay ssh-j.com") == 1
            assert relays["pinggy.io"].logins == 0


async def test_a_relay_that_stays_away_is_replaced_and_the_host_is_told(relays, monkeypatch):
    monkeypatch.setattr(supervisor, "SAME_RELAY_SECONDS", 0.1)
    async with online(web=False) as host:
        await relays["ssh-j.com"].stop()
        await eventually(lambda: carriers(host) == [None, "pinggy.io"])
        assert host.gateway.warnings[0].startswith("The ssh line has moved to 127.0.0.1:")
        assert relays["srv.us"].logins == 0


async def test_an_address_that_stops_working_is_withdrawn_but_its_guests_play_on(
    relays, monkeypatch
):
    monkeypatch.setattr(public, "RECHECK_SECONDS", 0.2)
    async with online() as host, browsing(host.link, "Bo") as page:
        await host.seats(1)
        relays["srv.us"].fault = "dead end"
        await eventually(lambda: carriers(host)[0] is None)
        await (await page.ping())
        assert host.presence(1) == "here"


async def test_the_same_port_gets_the_same_addresses_and_another_game_gets_its_own(relays):
    async with online() as first, online() as second:
        port, saved = first.listener.port, first.gateway.hosting.last_routes
        assert not set(saved.values()) & set(second.gateway.hosting.last_routes.values())
    await eventually(lambda: not relays["ssh-j.com"].visits)
    relays["srv.us"].fault = "forward"
    async with online(port=port, last_routes=saved) as resumed:
        assert resumed.gateway.hosting.last_routes["ssh"] == saved["ssh"]
        [moved] = resumed.gateway.warnings
        assert moved.startswith("The link has moved")


async def test_each_guests_line_back_follows_the_way_that_they_came(relays, ssh_user):
    async with online(2) as host:
        far = ssh_user.ssh(host.line, "-T", name="Bo")
        back = (await far.shows(r"To get your seat back: (.*)\n"))[1].strip()
        assert re.fullmatch(r"ssh -T -J \S+ -p 22 [a-z2-7]{21}@\w+", back)
        direct = host.listener.lines(host.invite)[0]
        near = ssh_user.ssh(direct, size=WINDOW, name="Cy", term="dumb")
        await near.shows(r"back: ssh -T -p \d+ (\w+-){4}\w+@127.0.0.1")
        far.kill()
        await host.seats(1, "away")
        ssh_user.ssh(back)
        await host.seats(1)


async def test_a_relay_whose_key_has_changed_is_refused(relays, home):
    async with online(web=False):
        pass
    await relays["ssh-j.com"].stop()
    relays["ssh-j.com"].key = asyncssh.generate_private_key("ssh-ed25519")
    await relays["ssh-j.com"].start()
    relays["pinggy.io"].fault = "login"
    async with online(web=False) as host:
        assert re.match(r"ssh-j.com has a new key .*known_relays", host.gateway.warnings[1])
    (home / "known_relays").unlink()
    async with online(web=False) as host:
        assert carriers(host)[1] == "ssh-j.com"


async def test_a_relay_must_have_the_key_that_its_list_names(relays, home):
    pinggy = relays["pinggy.io"]
    server, page = f"tcp@127.0.0.1:{pinggy.port}", 'status_page = "localhost:4300/urls"'
    for key, carrier in ((relays["srv.us"].key, None), (pinggy.key, "mine")):
        more = f'{page}\nhost_key = "{key.get_fingerprint()}"'
        (home / "relays.toml").write_text(own_relay("ssh", server, "tcp://*", more))
        async with online() as host:
            assert carriers(host)[1] == carrier


async def test_an_address_that_leads_to_another_game_of_ours_is_not_shown(relays, home):
    async with hosting() as other:
        server = f"tcp@127.0.0.1:{relays['pinggy.io'].port}"
        address = f"tcp://127.0.0.1:{other.listener.port}"
        (home / "relays.toml").write_text(own_relay("ssh", server, address))
        async with online() as host:
            assert host.gateway.warnings[1].endswith("another server answers there.")


async def test_a_faulty_list_is_named_and_the_shipped_one_is_not_used_instead(home):
    home.mkdir()
    (home / "relays.toml").write_text("[[link]]\nname = 'mine'\n")
    async with online() as host:
        assert "relays.toml: link[0] (mine).server: It is missing" in host.gateway.warnings[1]


def own_relay(kind, server, address, more=""):
    keys = f'server = "{server}"\nforward = "localhost:0"\naddress = "{address}"'
    return f'[[{kind}]]\nname = "mine"\n{keys}\n{more}\n'


@pytest.mark.skipif(not SSHD, reason="OpenSSH's server is not installed")
async def test_a_real_sshd_carries_the_link_and_the_line(ssh_user, home, monkeypatch):
    key = ssh_user.key("relay")
    monkeypatch.setattr(RelayLogin, "_key", lambda *_: asyncssh.read_private_key(key))
    ssh_user.config.write_text(f"IdentityFile {key}\n{ssh_user.config.read_text()}")
    async with sshd(ssh_user, key) as server:
        home.mkdir()
        (home / "relays.toml").write_text(
            own_relay("link", server, "http://127.0.0.1:{port}")
            + own_relay("ssh", server, "tcp://127.0.0.1:{port}", "jump = true")
        )
        async with online(2) as host:
            assert carriers(host) == ["mine", "mine"]
            await both_get_in(host, ssh_user)
