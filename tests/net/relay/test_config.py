"""The list of relays, and finding an address in what a relay says."""

import re
from pathlib import Path

import pytest

from passgo.engine.errors import BadInput
from passgo.net.relay.addresses import addresses_in
from passgo.net.relay.config import load_relays

GOOD = {"name": "a", "server": "me@host", "forward": "localhost:80", "address": "https://*.host"}


def write(home, kind="link", brackets="[[{}]]", **changes):
    home.mkdir(exist_ok=True)
    keys = [f'{key} = "{value}"' for key, value in (GOOD | changes).items()]
    (home / "relays.toml").write_text("\n".join([brackets.format(kind), *keys]))


@pytest.mark.parametrize(
    ("kind", "name", "said", "address"),
    [
        ("link", "srv.us", "1: https://qp556ma7.srv.us/\r\n", "https://qp556ma7.srv.us"),
        (
            "link",
            "localhost.run",
            "See https://admin.localhost.run/ or https://localhost.run/docs/.\n"
            "ab.lhr.life tunneled with tls termination, \x1b[32mhttps://ab.lhr.life\x1b[0m\n",
            "https://ab.lhr.life",
        ),
        (
            "link",
            "pinggy.io",
            '{"urls":["http://r-1.free.pinggy.link","https://r-1.free.pinggy.link"]}',
            "https://r-1.free.pinggy.link",
        ),
        ("ssh", "pinggy.io", '{"urls":["tcp://r.pinggy.link:40123"]}', "tcp://r.pinggy.link:40123"),
    ],
)
def test_each_shipped_pattern_finds_the_address_in_its_relays_own_words(kind, name, said, address):
    [relay] = [relay for relay in load_relays().of(kind) if relay.name == name]
    assert addresses_in(said, relay.address) == [address]


@pytest.mark.parametrize("said", ["tcp://host", "tcp://host:99999", "tcp://-oProxyCommand=x:22"])
def test_an_address_that_would_make_a_bad_ssh_line_is_ignored(said):
    assert addresses_in(said, "tcp://*") == []


def test_the_users_list_replaces_the_shipped_one_however_loosely_it_is_written(home):
    write(home, "Link", "[{}]", address="HTTPS://*.Host/", Stable="yes")
    relays = load_relays()
    assert [(r.address, r.stable) for r in relays.link + relays.ssh] == [("https://*.host", True)]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"server": "host"}, "server: .* has no user"),
        ({"server": "me@host:0"}, "server: A port is a number"),
        ({"forward": "80"}, "forward: .* is not HOST:PORT"),
        ({"forward": "localhost:70000"}, "forward: .* is not HOST:PORT"),
        ({"address": "example.org"}, "address: .* Write it like https://"),
        ({"address": "https://{name}.host"}, "address: .* cannot be used"),
        ({"kind": "ssh", "address": "tcp://host"}, "address: .* Write it like tcp://"),
        ({"status_page": "/urls"}, "status_page: .* HOST:PORT/PATH"),
        ({"jump": "true"}, "jump: A browser cannot jump"),
        ({"host_key": "ssh-ed25519 AAAA"}, "host_key: It is not a fingerprint"),
        ({"adress": "x"}, 'Did you mean "address"'),
        ({"kind": "links"}, 'Did you mean "link"'),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(home, changes, problem):
    write(home, **changes)
    with pytest.raises(BadInput, match=f"relays.toml: .*{problem}"):
        load_relays()


def test_the_manuals_example_is_a_good_list(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "relays.md").read_text(encoding="utf-8")
    (tmp_path / "relays.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", manual)[1])
    assert load_relays(tmp_path / "relays.toml").ssh[0].address == "tcp://example.org:2222"
