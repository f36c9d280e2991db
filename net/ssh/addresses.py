"""This machine's IP addresses, read from its interfaces. No host is contacted."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

# Adapters that lead only to containers and virtual machines, by their names on Linux and macOS,
# then by their descriptions on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|flannel|bridge1\d\d|vnic|vmenet)"
    r"|hyper-v virtual|virtualbox|vmware virtual|wi-fi direct|loopback|\bwsl\b",
    re.IGNORECASE,
)
# A VPN reaches only the friends who are on it too.
_VPN = re.compile(r"^(u?tun|tap|wg|zt|ppp)|tailscale|zerotier|wireguard|vpn|hamachi", re.IGNORECASE)


def addresses(bound: Iterable[str]) -> list[str]:
    """For sockets bound to these addresses, the ones to give out: the likeliest to work first."""
    adapters: dict[IPv4Address | IPv6Address, str] = {}
    for address in map(ip_address, bound):
        if not address.is_unspecified:
            adapters[address] = ""
            continue
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                own = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
                if own.version == address.version and not own.is_link_local:
                    adapters[own] = adapter.nice_name

    def rank(ip: IPv4Address | IPv6Address) -> tuple[int, ...]:
        return ip.is_loopback, bool(_VPN.search(adapters[ip])), ip.version, not ip.is_global

    ranked = sorted(adapters, key=rank)
    useful = [ip for ip in ranked if not (ip.is_loopback or _VIRTUAL.search(adapters[ip]))]
    # Hyper-V's external switch takes over the real adapter, so a virtual one may be all there is.
    fallback = [ip for ip in ranked if not ip.is_loopback] or ranked[:1]
    return [str(ip) for ip in useful or fallback] or ["localhost"]


def address_reached(own: str, peer: str) -> str:
    """What a guest at `peer` typed to reach `own`. A router that forwards a port hides that."""
    if ip_address(peer).is_global and not ip_address(own).is_global:
        return "THE-SAME-ADDRESS"
    return own
