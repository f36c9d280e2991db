"""The link and the relays on the command line: `host`, `resume`, `serve` and `relays`."""

# ruff: noqa: F811 (imported fixtures)

import re
import socket

import pytest

from passgo.net.server.invites import ANY_NAME
from passgo.tui.cli.headless.settings import ServerSettings, load_settings
from tests.net.relay.conftest import relays, ssh_user  # noqa: F401
from tests.net.relay.test_online import browsing
from tests.net.ssh.hosts import PASSGO, hosting, serving
from tests.net.ssh.openssh import free_port
from tests.tui.cli.test_playing import LOOPBACK, QUICK, login, run  # noqa: F401


@pytest.fixture(autouse=True)
def usual_port(monkeypatch):
    monkeypatch.setattr("passgo.net.gateway.DEFAULT_WEB_PORT", port := free_port())
    return port


@pytest.fixture
def link_from(run):
    def link_from(command, *options):
        status, out, error = run(command, *QUICK, *LOOPBACK, *map(str, options))
        assert status == 0, error
        return next(iter(re.findall(r"http://\S+", out)), "")

    return link_from


def test_a_new_game_has_a_link_that_stays_the_same_until_it_is_turned_off(link_from, usual_port):
    link = link_from("host")
    assert re.fullmatch(rf"http://127.0.0.1:{usual_port}/#[a-z2-7]{{20}}", link)
    assert link_from("resume") == link
    assert link_from("resume", "--no-web") == link_from("resume") == ""
    assert link_from("resume", "--web") == link


def test_invite_prints_the_message_to_forward(run):
    out = run("host", *QUICK, *LOOPBACK, typed=["invite"])[1]
    message = out.partition("Send your friends this message:")[2]
    assert re.search(r"(?ms)^http://\S+$.*^ssh -p \S+ \S+$.*plain mode", message)
    assert re.search(r"passgo resume \w+ --plain$", out)


def test_a_busy_default_port_is_passed_over_and_the_new_one_is_kept(link_from, usual_port):
    with socket.create_server(("127.0.0.1", usual_port)):
        link = link_from("host")
    assert link and f":{usual_port}/" not in link
    assert link_from("resume") == link


def test_the_host_is_told_when_a_resumed_link_has_to_move(link_from, run, usual_port):
    link_from("host")
    with socket.create_server(("127.0.0.1", usual_port)):
        assert f"Port {usual_port} is in use, so the link has moved" in run("resume", *QUICK)[1]


def test_a_named_port_must_be_had(link_from, run):
    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        status, _, error = run("host", *QUICK, *LOOPBACK, "--web-port", str(port))
    assert status == 1 and "choose another with --web-port" in error
    assert f"//game.test:{port}/" in link_from("host", "--web-port", port, "--address", "game.test")


def test_a_game_that_was_never_hosted_with_a_link_needs_web_for_one(link_from, run):
    run("play", *QUICK)
    assert "ssh -p" not in run("resume", *QUICK, "--offline", "--no-web")[1]
    assert link_from("resume") == ""
    assert link_from("resume", "--web-port", 0)


@pytest.mark.parametrize("command", ["host", "resume"])
@pytest.mark.parametrize("options", [(), ("--web",)])
def test_a_link_never_goes_through_via_unasked(link_from, monkeypatch, command, options):
    async def no_tunnel(gateway, login):
        pass

    link_from("host")
    monkeypatch.setattr("passgo.net.gateway.Gateway._open_via", no_tunnel)
    assert bool(link_from(command, "--via", "me@127.0.0.1", *options)) == bool(options)


@pytest.mark.parametrize("command", ["host", "resume", "serve"])
@pytest.mark.parametrize(
    ("options", "reason"),
    [(("--no-web", "--web-port", "1"), "leave out --web-port"), (("--address", "a:1"), "no port")],
)
def test_options_that_cannot_be_meant_are_refused(run, command, options, reason):
    status, _, error = run(command, *options)
    assert status == 2 and reason in error


def test_a_server_has_a_link_only_when_asked(tmp_path):
    assert not ServerSettings().hosting.web and not ServerSettings().hosting.online
    (file := tmp_path / "serve.toml").write_text("web_port = 8000\n")
    assert load_settings(file).hosting.web
    assert not load_settings(file, web=False).hosting.web


async def test_a_lobby_of_authorized_keys_shows_no_link(ssh_user, tmp_path):
    keys = ssh_user.key("bo").with_suffix(".pub")
    async with hosting(authorized_keys=keys, web=True, web_port=0) as host:
        assert host.gateway.links(ANY_NAME) == [] and host.link


async def test_a_server_that_goes_online_prints_a_link_to_its_lobby(relays, ssh_user, tmp_path):
    server, _ = await serving(ssh_user, "--online", SSL_CERT_FILE=str(tmp_path / "relay.pem"))
    link = (await server.shows(r"(https://\S+)\n"))[1]
    await server.shows("srv.us carries the link")
    async with browsing(link):
        await server.shows(r"relay srv.us \(a browser\) came to the lobby")
    assert "http://" not in server.text


async def test_a_resumed_game_goes_online_again_until_told_not_to(relays, ssh_user, tmp_path):
    async def shown(*arguments, pattern=r"(https://\S+)\n"):
        certificates = str(tmp_path / "relay.pem")
        host = ssh_user.run([*PASSGO, *arguments, *QUICK], SSL_CERT_FILE=certificates)
        found = await host.shows(pattern)
        host.end_input()
        assert await host.exits() == 0 and "Traceback" not in host.text
        return found[1]

    where = ("--bind", "127.0.0.1", "--port", str(free_port()), "--web-port", "0")
    assert await shown("host", "--online", *where) == await shown("resume")
    logins = relays["srv.us"].logins
    await shown("resume", "--offline", pattern="(http://)")
    assert relays["srv.us"].logins == logins


async def test_relays_lists_without_contact_and_checks_each(relays, ssh_user, tmp_path):
    def passgo(*arguments):
        return ssh_user.run([*PASSGO, *arguments], SSL_CERT_FILE=str(tmp_path / "relay.pem"))

    listing = passgo("relays")
    assert await listing.exits() == 0 and "localhost.run" in listing.text
    assert not any(relay.logins for relay in relays.values())
    relays["localhost.run"].fault = "login"
    check = passgo("relays", "--check")
    assert await check.exits() == 1
    assert re.findall("works|failed", check.text) == ["works", "works", "failed", "works", "works"]
    assert "localhost.run refused the login" in check.text
