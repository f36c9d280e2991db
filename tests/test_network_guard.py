"""No test can reach a real relay. These raise only the audit events, so nothing is ever sent."""

import socket
import subprocess
import sys

import pytest

LOOK_UP = "import sys; sys.audit('socket.getaddrinfo', 'relay.invalid', 22, 0, 0, 0)"


def test_a_test_cannot_look_up_a_name():
    with pytest.raises(socket.gaierror, match="Tests may not look up"):
        exec(LOOK_UP)


def test_a_test_cannot_connect_to_another_machine():
    with socket.socket() as sock:
        sys.audit("socket.connect", sock, ("127.0.0.1", 22))
        with pytest.raises(OSError, match="Tests may not connect"):
            sys.audit("socket.connect", sock, ("relay.invalid", 22))


@pytest.mark.parametrize("environ", [None, {}, {"PYTHONPATH": "elsewhere"}])
def test_nor_can_a_process_that_a_test_starts(environ):
    command = [sys.executable, "-c", LOOK_UP]
    done = subprocess.run(command, env=environ, capture_output=True, text=True)
    assert "Tests may not look up" in done.stderr
