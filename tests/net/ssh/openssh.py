"""The real OpenSSH client and server on loopback, kept away from the user's own keys and files."""

import asyncio
import fcntl
import getpass
import os
import re
import shlex
import shutil
import signal
import socket
import struct
import subprocess
import termios
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import psutil
import pyte
import pytest

from tests.waiting import eventually

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")


class Program:
    """A process that is typed at and watched: on a terminal if it has a size, or else on pipes."""

    def __init__(self, command, size=None, **environ):
        self.output = bytearray()
        self.size = size
        self.on_output = lambda data: None
        self._shown = 0
        self._loop = asyncio.get_running_loop()
        if size:
            self._reading, theirs = os.openpty()
            self._writing = os.dup(self._reading)
            stdin, stdout = theirs, os.dup(theirs)
            self._set_size(size)
            self._screen = pyte.Screen(*size)
            self._stream = pyte.ByteStream(self._screen)
        else:
            (stdin, self._writing), (self._reading, stdout) = os.pipe(), os.pipe()
        kept = ("PATH", "HOME", "PASSGO_HOME", "PYTHONPATH")
        environ = {name: os.environ[name] for name in kept if name in os.environ} | environ
        self.process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=stdout, env=environ, start_new_session=True
        )
        os.close(stdin)
        os.close(stdout)
        os.set_blocking(self._writing, False)
        self._drained = False
        self._loop.add_reader(self._reading, self._read)

    @property
    def text(self) -> str:
        """What is on the screen; or without one, all that was written."""
        if not self.size:
            return self.output.decode(errors="replace")
        self._stream.feed(bytes(self.output[self._shown :]))
        self._shown = len(self.output)
        return "\n".join(self._screen.display)

    async def shows(self, pattern: str) -> re.Match:
        return await eventually(lambda: re.search(pattern, self.text), lambda: self.text)

    async def type(self, keys: str | bytes) -> None:
        data = keys.encode() if isinstance(keys, str) else keys
        while data and self.process.poll() is None:
            try:
                data = data[os.write(self._writing, data) :]
            except BlockingIOError:
                await asyncio.sleep(0.005)
            except OSError:
                return

    def end_input(self) -> None:
        with Path(os.devnull).open("w") as nothing:
            os.dup2(nothing.fileno(), self._writing)

    def resize(self, size) -> None:
        self._set_size(size)
        self._screen.resize(size[1], size[0])
        self.process.send_signal(signal.SIGWINCH)

    async def exits(self) -> int:
        await eventually(
            lambda: self.process.poll() is not None and self._drained, lambda: self.text
        )
        return self.process.returncode

    def kill(self) -> None:
        if self._reading >= 0:
            if self.process.poll() is None:
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self._loop.remove_reader(self._reading)
            os.close(self._reading)
            os.close(self._writing)
            self._reading = -1

    def _set_size(self, size) -> None:
        fcntl.ioctl(self._reading, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

    def _read(self) -> None:
        data = b""
        with suppress(OSError):  # how a terminal says that its program has gone
            data = os.read(self._reading, 1 << 16)
        self.output += data
        self.on_output(data)
        if not data:
            self._drained = True
            self._loop.remove_reader(self._reading)


class SshUser(AsyncExitStack):
    """A friend's machine. Whatever is started on it is ended on leaving."""

    def __init__(self, folder: Path):
        super().__init__()
        self.folder = folder
        self.config = folder / "ssh_config"
        self.config.write_text(
            f"UserKnownHostsFile {folder}/known_hosts\nStrictHostKeyChecking accept-new\n"
            "IdentityAgent none\nIdentitiesOnly yes\nIdentityFile none\nLogLevel INFO\n"
        )

    def run(self, command, size=None, **environ) -> Program:
        program = Program(command, size, **environ)
        self.callback(program.kill)
        return program

    def ssh(self, line: str, *options, size=None, name="", term="xterm-256color", **environ):
        """Run the very line that a host shows."""
        ssh, *rest = shlex.split(line)
        command = [ssh, "-F", str(self.config), *map(str, options), *rest, *[name] * bool(name)]
        return self.run(command, size, TERM=term, **environ)

    def key(self, name: str, passphrase="") -> Path:
        path = self.folder / name
        if not path.exists():
            make = ["ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", str(path)]
            subprocess.run(make, check=True)
        return path


def free_port(address="127.0.0.1") -> int:
    with socket.create_server((address, 0)) as sock:
        return sock.getsockname()[1]


@asynccontextmanager
async def sshd(ssh_user: SshUser, key: Path, *settings: str, address="127.0.0.1", port=0):
    """A server that lets this user in by `key`, with stock forwarding. Gives `USER@HOST:PORT`."""
    port = port or free_port(address)
    config = ssh_user.folder / "sshd_config"
    lines = [
        f"ListenAddress {address}:{port}",
        f"HostKey {ssh_user.key('sshd_key')}",
        f"AuthorizedKeysFile {key}.pub",
        "StrictModes no",  # the keys are under /tmp
        "PidFile none",
        # PAM needs root; and without PAM, root is refused where its password is locked.
        f"UsePAM {'yes' if os.geteuid() == 0 else 'no'}",
        *settings,
    ]
    config.write_text("\n".join(lines) + "\n")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # as root, sshd insists on this empty folder
    server = ssh_user.run([SSHD, "-D", "-e", "-f", str(config)])
    await server.shows("Server listening")
    try:
        yield f"{getpass.getuser()}@{address}:{port}"
    except Exception:
        if "account is locked" in server.text:
            pytest.skip("sshd lets no one in as this user, whose account is locked")
        raise
    finally:
        print(server.text)  # pytest shows it if the test fails
        for child in psutil.Process(server.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
        server.kill()
