"""Three networks in namespaces of our own: a host behind NAT, a relay, and friends.

    host 198.18.1.2 ── router ── 198.18.2.2 relay
                         └────── 198.18.3.2 friend

The router masquerades the host's connections and admits none to it. Nothing leads outside.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

NETWORK = "198.18.0.0/16"
SUBNETS = {"host": 1, "relay": 2, "friend": 3}


def why_not() -> str:
    """Why namespaces cannot be made here, if they cannot."""
    if os.name != "posix" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    if missing := [name for name in ("ip", "iptables", "unshare") if not shutil.which(name)]:
        return f"{missing[0]} is not installed"
    tried = subprocess.run(["unshare", "--net", "iptables", "-t", "nat", "-S"], capture_output=True)
    return "this system allows no network namespace with NAT" if tried.returncode else ""


def address(machine: str) -> str:
    return f"198.18.{SUBNETS[machine]}.2"


def inside(machine: str) -> list[str]:
    """The start of a command that runs on that machine."""
    return ["ip", "netns", "exec", _name(machine)]


def _name(machine: str) -> str:
    return f"passgo-{os.getpid()}-{machine}"


def _run(machine: str, *commands: str) -> None:
    script = " && ".join(commands)
    subprocess.run([*inside(machine), "sh", "-c", script], check=True)


@contextmanager
def networks():
    with ExitStack() as stack:
        for machine in ("router", *SUBNETS):
            subprocess.run(["ip", "netns", "add", _name(machine)], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", _name(machine)])
        for machine, subnet in SUBNETS.items():
            _run(
                "router",
                f"ip link add {machine} type veth peer name eth0 netns {_name(machine)}",
                f"ip address add 198.18.{subnet}.1/24 dev {machine}",
                f"ip link set {machine} up",
            )
            _run(
                machine,
                "ip link set lo up",
                f"ip address add {address(machine)}/24 dev eth0",
                "ip link set eth0 up",
                f"ip route add {NETWORK} via 198.18.{subnet}.1",
            )
        _run(
            "router",
            "echo 1 > /proc/sys/net/ipv4/ip_forward",
            f"iptables -t nat -A POSTROUTING -s {address('host')} -j MASQUERADE",
            "iptables -A FORWARD -o host -m conntrack --ctstate ESTABLISHED,RELATED -j ACCEPT",
            "iptables -A FORWARD -o host -j REJECT",
        )
        yield
