"""This machine's IP addresses, read from its interfaces. No host is contacted."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

# Bridges to containers and virtual machines, which no friend is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "podman")


def addresses(bound: Iterable[str]) -> list[str]:
    """For sockets bound to these addresses, the ones to give out: the likeliest to work first."""
    found: dict[IPv4Address | IPv6Address, bool] = {}
    for address in map(ip_address, bound):
        if not address.is_unspecified:
            found[address] = False
            continue
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                own = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
                if own.version == address.version and not own.is_link_local:
                    found[own] = adapter.nice_name.lower().startswith(_VIRTUAL)
    ranked = sorted(found, key=lambda ip: (ip.is_loopback, found[ip], ip.version, not ip.is_global))
    useful = [ip for ip in ranked if not (ip.is_loopback or found[ip])]
    return [str(ip) for ip in useful or ranked[:1]] or ["localhost"]
