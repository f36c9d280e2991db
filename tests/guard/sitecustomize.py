"""Keeps a Python process from looking up or connecting to any other machine.

conftest.py loads this, and puts its folder on the PYTHONPATH of every process that a test starts.
So no test can reach a real relay, whatever its options and settings.
"""

import os
import sys

NETWORK_VARIABLE = "PASSGO_TEST_NETWORK"  # a network made of a test's own namespaces
_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def _is_allowed(host) -> bool:
    import ipaddress
    import socket

    host = host.decode() if isinstance(host, bytes) else host
    if host in (None, "", "localhost", socket.gethostname()):
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    network = os.environ.get(NETWORK_VARIABLE)
    if address.is_loopback or (network and address in ipaddress.ip_network(network)):
        return True
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    with socket.socket(family) as sock:
        try:
            sock.bind((host, 0))  # only this machine's own addresses can be bound
        except OSError:
            return False
    return True


def _audit(event, arguments):
    if event in _LOOK_UPS:
        import socket

        if not _is_allowed(arguments[0]):
            raise socket.gaierror(socket.EAI_NONAME, f"Tests may not look up {arguments[0]}")
    elif event == "socket.connect":
        import socket

        sock, address = arguments
        # Connecting a datagram socket sends nothing, and is how Dask learns its own address.
        is_tcp = isinstance(address, tuple) and sock.type == socket.SOCK_STREAM
        if is_tcp and not _is_allowed(address[0]):
            raise ConnectionRefusedError(f"Tests may not connect to {address[0]}")


sys.addaudithook(_audit)
