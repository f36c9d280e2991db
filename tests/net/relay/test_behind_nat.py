"""A host behind NAT is joined through a relay, by real programs in network namespaces."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.net.relay.namespaces import NETWORK, address, inside, networks, why_not
from tests.net.ssh.hosts import PASSGO
from tests.net.web import chromium

SCENARIO = 'players = ["Bo", "Cy", "Ann"]\ndice = [4, 6, 4, 6, 4, 6, 4, 6, 4, 6]\n'
REPOSITORY = Path(__file__).parents[3]


@pytest.fixture
def network(tmp_path, monkeypatch):
    """With Chromium on the friends' machine."""
    if reason := why_not():
        pytest.skip(reason)
    browser = tmp_path / "chromium"
    browser.write_text(f'#!/bin/sh\nexec {shlex.join([*inside("friend"), chromium.CHROMIUM])} "$@"')
    browser.chmod(0o755)
    monkeypatch.setattr(chromium, "CHROMIUM", str(browser))
    rules = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {address('relay')}"
    monkeypatch.setattr(chromium, "FLAGS", [*chromium.FLAGS, rules])
    with networks():
        yield


@chromium.needs_chromium
async def test_friends_join_a_host_behind_nat_and_keep_their_seats_when_the_relay_is_killed(
    network, ssh_user, tmp_path, home
):
    def run(machine, *command, **environ):
        return ssh_user.run([*inside(machine), *command], PASSGO_TEST_NETWORK=NETWORK, **environ)

    def ssh(line, *name):
        return run("friend", "ssh", "-F", ssh_user.config, *shlex.split(line)[1:], *name)

    async def start_relay():
        module = ("-m", "tests.net.relay.stand_ins", home, address("relay"))
        relay = run("relay", sys.executable, *module, PYTHONPATH=str(REPOSITORY))
        await relay.shows("ready")
        return relay

    async def positions():
        ann.output.clear()
        await ann.type("state\n")
        players = json.loads((await ann.shows(r"(?m)^(\{.*\})\n"))[1])["players"]
        return [player["at"] for player in players.values()]

    home.mkdir()
    (tmp_path / "game.toml").write_text(SCENARIO)
    relay = await start_relay()
    game = ("--from", tmp_path / "game.toml", "--player", "Ann", "--open", "2")
    options = ("--online", "--plain", "--pace", "instant", *game)
    ann = run("host", *PASSGO, "host", *options, SSL_CERT_FILE=str(home / "relay.pem"))
    direct = ssh((await ann.shows(rf"ssh -p 2222 \S+@{address('host')}"))[0])
    assert await direct.exits() == 255 and "connect to host" in direct.text
    line = (await ann.shows(r"(ssh -J .*)\n"))[1]
    link = (await ann.shows(r"(https://\S+#\w+)\n"))[1]

    async with chromium.visiting(ignore_https_errors=True) as bo:
        await bo.sit_down(link, "Bo")
        cy = ssh(line, "Cy")
        way_back = (await cy.shows(r"seat back: (.*)\n"))[1]
        await bo.has_title("Your turn")
        await bo.choose("Space", "Roll")
        await bo.choose("Space", "End turn")
        await cy.shows("Cy, .*roll")
        await cy.type("roll\nend\n")
        await ann.shows("Ann, .*roll")
        assert await positions() == [10, 10, 0]

        relay.kill()
        assert await cy.exits() == 255
        await ann.shows("No relay carries")
        ann.output.clear()
        await start_relay()
        await ann.shows("ssh-j.com carries ssh")
        cy = ssh(way_back)
        await cy.type("say back again\n")
        await bo.sees("back again")

        await ann.type("roll\nend\n")
        await bo.has_title("Your turn")
        await bo.choose("Space", "Roll")
        await bo.choose("Space", "End turn")
        await cy.shows("Cy, .*roll")
        await cy.type("roll\nend\n")
        await cy.shows("Cy.*Free Parking")
        assert await positions() == [20, 20, 10]
