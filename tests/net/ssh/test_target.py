from types import SimpleNamespace

import ifaddr
import pytest

from passgo.engine.errors import BadInput
from passgo.net.ssh.addresses import address_reached, addresses
from passgo.net.ssh.target import Hop, Target, parse_target

THERE = Target("red-fox", "example.org", 2222)


@pytest.mark.parametrize(
    "text, target",
    [
        ("red-fox@example.org", THERE),
        (" red-fox@example.org:2222\n", THERE),
        ("ssh -p 2222 red-fox@example.org", THERE),
        ("ssh red-fox@example.org -p2222", THERE),
        ("ssh -tp 2222 -l red-fox example.org", THERE),
        ("`ssh –p\xa02222 red-fox@example.org`", THERE),
        ("$ Ssh -p 2222\n  red-fox@example.org", THERE),
        ('"ssh -p 2222 red-fox@example.org"', THERE),
        ("passgo join red-fox@example.org", THERE),
        ("ssh://red-fox@example.org:2222", THERE),
        ("ssh red-fox@example.org", THERE._replace(port=22)),
        ("ssh -t -p 2222 red-fox@example.org Mary Lou", THERE._replace(name="Mary Lou")),
        ("a@[2001:db8::1]:99", Target("a", "2001:db8::1", 99)),
        ("a@2001:db8::1", Target("a", "2001:db8::1")),
        ("ssh -J me@relay:8 -p 9 a@b", Target("a", "b", 9, (Hop("relay", "me", 8),))),
    ],
)
def test_a_table_is_found_from_whatever_is_typed_or_pasted(text, target):
    assert parse_target(text) == target
    assert parse_target(target.line()) == target._replace(name="")


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "names no host"),
        ("ssh -p 2222", "names no host"),
        ("example.org", "has no invite"),
        ("a@", "not of the form"),
        ("a@b:", "A port is a number"),
        ("a@b:70000", "A port is a number"),
        ("ssh a@b -p", "A port is a number"),
        ("ssh 'a@b", "never closed"),
        ("a@b\x1b[2J", "not of the form"),
        ("a$(id)@b", "not of the form"),
        ("ssh -oProxyCommand=true a@b", "only -p, -l and -J"),
        ("ssh -J -oProxyCommand=true a@b", "not of the form"),
    ],
)
def test_a_line_that_cannot_be_used_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        parse_target(text)
    assert str(refusal.value).isprintable()


@pytest.fixture
def interfaces(monkeypatch):
    def have(**named):
        adapters = [
            SimpleNamespace(
                nice_name=name,
                ips=[SimpleNamespace(ip=(ip, 0, 0) if ":" in ip else ip) for ip in ips],
            )
            for name, ips in named.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return have


def test_the_addresses_given_out_are_those_that_a_friend_could_use(interfaces):
    interfaces(
        lo=["127.0.0.1", "::1"], docker0=["172.17.0.1"], wlan0=["fe80::1", "fd00::5", "10.0.0.5"]
    )
    assert addresses(["::", "0.0.0.0"]) == ["10.0.0.5", "fd00::5"]
    assert addresses(["0.0.0.0"]) == ["10.0.0.5"]
    assert addresses(["127.0.0.1"]) == ["127.0.0.1"]


def test_with_no_network_the_address_is_loopback(interfaces):
    interfaces(lo=["::1", "127.0.0.1"])
    assert addresses(["::", "0.0.0.0"]) == ["127.0.0.1"]


@pytest.mark.parametrize(
    "name",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "vEthernet (WSL)",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "bridge100",
    ],
)
def test_a_virtual_machines_adapter_is_given_out_only_if_there_is_no_other(interfaces, name):
    interfaces(**{name: ["172.20.0.1"], "Intel(R) Wi-Fi 6 AX201": ["192.168.1.20"]})
    assert addresses(["0.0.0.0"]) == ["192.168.1.20"]
    interfaces(**{"lo": ["127.0.0.1"], name: ["172.20.0.1"]})
    assert addresses(["0.0.0.0"]) == ["172.20.0.1"]


@pytest.mark.parametrize(
    ("own", "peer", "typed"),
    [
        ("100.64.0.3", "100.64.0.9", "100.64.0.3"),
        ("192.168.1.20", "192.168.1.7", "192.168.1.20"),
        ("192.168.1.20", "192.88.99.1", "THE-SAME-ADDRESS"),
    ],
)
def test_a_guests_line_back_has_the_address_that_they_reached_if_we_can_know_it(own, peer, typed):
    assert address_reached(own, peer) == typed


def test_a_link_given_to_join_is_sent_to_a_browser():
    with pytest.raises(BadInput, match="link is for a browser"):
        parse_target("http://192.0.2.7:8222/#abc")


def test_a_vpns_address_comes_after_the_home_networks(interfaces):
    interfaces(utun3=["10.8.0.2"], en0=["192.168.1.20"])
    assert addresses(["0.0.0.0"]) == ["192.168.1.20", "10.8.0.2"]
