"""Stand-ins for the public relays, each with the quirks that its source or manual describes.

They differ from the real ones in one way: every name has a port of its own at the stand-in's
address, where the services have a host name each, since no test may look a name up.

    python -m tests.net.relay.stand_ins FOLDER ADDRESS    runs them all until it is killed
"""

import asyncio
import base64
import datetime
import hashlib
import ipaddress
import json
import secrets
import ssl
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import asyncssh
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from msgspec.structs import asdict, replace

from passgo.config import SHIPPED
from passgo.net.relay import public, supervisor
from passgo.net.relay.config import KINDS, load_relays
from passgo.net.ssh.target import parse_hop


def certificate(folder: Path, address: str) -> Path:
    """A self-signed certificate with its key, for SSL_CERT_FILE and for the stand-ins."""
    path = folder / "relay.pem"
    if not path.exists():
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "stand-in")])
        now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
        names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        signed = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
        pem = serialization.Encoding.PEM
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        path.write_bytes(signed.public_bytes(pem) + private)
    return path


class StandIn:
    """One relay's machine. Its subclasses say how it treats a connection."""

    def __init__(self, visit: type["Visit"], folder: Path, address="127.0.0.1", port=0):
        self.address, self.port = address, port
        self.visits: list[Visit] = []  # those that are connected
        self.logins = 0
        self.fault = ""  # "login", "forward", "silent" or "dead end"
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate(folder, address))
        self._visit = visit
        self._server = None

    async def start(self):
        self._server = await asyncssh.listen(
            self.address,
            self.port,
            server_factory=lambda: self._visit(self),
            server_host_keys=[self.key],
            encoding=None,
            gss_host=None,
        )
        self.port = self._server.get_port()

    def drop_tunnels(self):
        for visit in list(self.visits):
            visit.connection.abort()

    async def stop(self):
        self._server.close()
        self.drop_tunnels()
        while self.visits:
            await asyncio.sleep(0)


class Visit(asyncssh.SSHServer):
    """One SSH connection to a relay. Any login passes, and a shell is given."""

    def __init__(self, relay: StandIn):
        self.relay = relay
        self.user = self.url = ""
        self.forward = None
        self.shell = None
        self.has_shell = asyncio.Event()
        self._front = None
        self._tasks = set()

    def connection_made(self, conn):
        self.connection = conn
        self.relay.visits.append(self)
        self.relay.logins += 1

    def connection_lost(self, exc):
        self.relay.visits.remove(self)
        self.close()

    def begin_auth(self, username):
        self.user = username
        return self.relay.fault == "login"

    def session_requested(self):
        return Shell(self)

    def shell_started(self):
        self.has_shell.set()

    async def server_requested(self, listen_host, listen_port):
        if self.relay.fault == "forward" or not await self.grant(listen_host, listen_port):
            return False
        self.forward = (listen_host, listen_port)
        return Forward(self)

    async def grant(self, host, port) -> bool:
        raise NotImplementedError

    def close(self):
        """Stop taking visitors."""
        self.forward = None
        if self._front:
            self._front.close()

    def say(self, text: str):
        async def say():
            await self.has_shell.wait()
            if self.relay.fault != "silent":
                with suppress(OSError):
                    for start in range(0, len(text), 7):  # an address may be split over packets
                        self.shell.write(text[start : start + 7].encode())

        self._tasks.add(asyncio.create_task(say()))

    async def publish(self, name: bytes, scheme: str, reported, origin=None):
        """Take visitors on a port that follows from the name."""

        async def visitor(reader, writer):
            with suppress(OSError, asyncssh.Error):
                if self.relay.fault != "dead end":
                    source = origin or writer.get_extra_info("peername")[0]
                    far = await self.connection.open_connection(*reported, source, 1234)
                    await asyncio.gather(_copy(reader, far[1]), _copy(far[0], writer))
            writer.close()

        if self._front:
            self._front.close()
        tls = self.relay.tls if scheme == "https" else None
        first = 20000 + int.from_bytes(hashlib.sha256(name).digest()[:4]) % 10000
        for port in range(first, first + 50):
            with suppress(OSError):
                self._front = await asyncio.start_server(visitor, self.relay.address, port, ssl=tls)
                break
        self.url = f"{scheme}://{self.relay.address}:{port}"


async def _copy(reader, writer):
    with suppress(OSError, asyncssh.Error):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()
    writer.close()


class Forward(asyncssh.SSHListener):
    def __init__(self, visit: Visit):
        super().__init__()
        self._visit = visit

    def get_port(self):
        return int(self._visit.url.rpartition(":")[2])

    def close(self):
        self._visit.close()

    async def wait_closed(self):
        pass


class Shell(asyncssh.SSHServerSession):
    """It refuses a command."""

    def __init__(self, visit: Visit):
        self._visit = visit

    def connection_made(self, chan):
        self._visit.shell = chan

    def shell_requested(self):
        return True

    def session_started(self):
        self._visit.shell_started()


class SrvUs(Visit):
    """It needs a key, which decides the link, and the session and the forward at once."""

    def begin_auth(self, username):
        self.user = username
        return True

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        self.key = key
        return username == "nomatch" and self.relay.fault != "login"

    def shell_started(self):
        super().shell_started()
        asyncio.get_running_loop().call_later(1, lambda: self.url or self.shell.close())

    async def grant(self, host, port):
        await self.has_shell.wait()
        digest = hashlib.sha256(self.key.public_data + b"\0" + str(port).encode()).digest()
        await self.publish(base64.b32encode(digest[:16]), "https", (host, port), origin="srv.us")
        self.say(f"{port}: {self.url}/\r\n")
        return True


class SshJ(Visit):
    """Reached only by a jump under the same user. A name that is held is refused."""

    def session_requested(self):
        return False

    def _holder(self, host, port):
        same = (v for v in self.relay.visits if (v.user, v.forward) == (self.user, (host, port)))
        return next(same, None)

    async def grant(self, host, port):
        return port == 22 and len(host) <= 64 and not self._holder(host, port)

    def connection_requested(self, dest_host, dest_port, orig_host, orig_port):
        holder = self._holder(dest_host, dest_port)
        if not holder or self.relay.fault == "dead end":
            return False

        async def jump(reader, writer):
            with suppress(OSError, asyncssh.Error):
                far = await holder.connection.open_connection(dest_host, dest_port)
                await asyncio.gather(_copy(reader, far[1]), _copy(far[0], writer))
            writer.close()

        return jump


class Pinggy(Visit):
    """The user picks TCP or HTTPS. The address is new each time, and is on a page at port 4300."""

    def begin_auth(self, username):
        self.user = username
        return True

    def password_auth_supported(self):
        return True

    def validate_password(self, username, password):
        return self.relay.fault != "login"

    async def grant(self, host, port):
        scheme = "tcp" if "tcp" in self.user.split("+") else "https"
        await self.publish(secrets.token_bytes(), scheme, ("localhost", 0))
        self.say("You are not authenticated.\nUpgrade at https://dashboard.pinggy.invalid\n")
        return port == 0

    def connection_requested(self, dest_host, dest_port, orig_host, orig_port):
        async def page(reader, writer):
            request = await reader.readuntil(b"\r\n\r\n")
            urls = [self.url.replace("https", "http"), self.url] * (self.relay.fault != "silent")
            body = json.dumps({"urls": urls}) if request.startswith(b"GET /urls ") else "{}"
            writer.write(f"HTTP/1.0 200 OK\r\n\r\n{body}".encode())
            writer.close()

        return (dest_host, dest_port) == ("localhost", 4300) and page


class LocalhostRun(Visit):
    """It needs no key, greets in colour with other URLs, and changes its link as it runs."""

    async def grant(self, host, port):
        self.say("\x1b[1mWelcome!\x1b[0m See https://admin.localhost.invalid/ for more.\r\n")
        await self.rename()
        return self.user == "nokey" and port == 80

    async def rename(self):
        await self.publish(secrets.token_bytes(), "https", ("elsewhere", 443))
        self.say(f"abc tunneled with tls termination, \x1b[32m{self.url}\x1b[0m\r\n")


SERVICES = {"srv.us": SrvUs, "ssh-j.com": SshJ, "pinggy.io": Pinggy, "localhost.run": LocalhostRun}


def relays_toml(stand_ins: dict[str, StandIn]) -> str:
    """The shipped list, with only the servers' and links' names changed."""
    shipped, tables = load_relays(SHIPPED / "relays.toml"), []
    for kind in KINDS:
        for relay in shipped.of(kind):
            stand_in = stand_ins[relay.name]
            server = f"{parse_hop(relay.with_id('ID').server).user}@{stand_in.address}"
            relay = replace(relay, server=f"{server.replace('ID', '{id}')}:{stand_in.port}")
            if "*." in relay.address:
                relay = replace(relay, address=f"https://{stand_in.address}:*")
            keys = [f"{key} = {json.dumps(value)}" for key, value in asdict(relay).items()]
            tables.append("\n".join([f"[[{kind}]]", *keys, ""]))
    return "\n".join(tables)


@asynccontextmanager
async def running(folder: Path, home: Path, monkeypatch):
    """Every stand-in, by name, as the relays of `home`. Retries in this process come quickly."""
    stand_ins = {name: StandIn(visit, folder) for name, visit in SERVICES.items()}
    for stand_in in stand_ins.values():
        await stand_in.start()
    home.mkdir(exist_ok=True)
    (home / "relays.toml").write_text(relays_toml(stand_ins))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(folder, "127.0.0.1")))
    monkeypatch.setattr(supervisor, "RECONNECT_WAITS", (0.05,))
    monkeypatch.setattr(public, "PROOF_WAITS", (0.0, 0.01))
    try:
        yield stand_ins
    finally:
        for stand_in in stand_ins.values():
            await stand_in.stop()


async def _run_all(folder: Path, address: str):
    key = folder / "relay_key"
    if not key.exists():
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(key)
    stand_ins = {}
    for port, (name, visit) in enumerate(SERVICES.items(), 2201):
        stand_ins[name] = StandIn(visit, folder, address, port)
        stand_ins[name].key = asyncssh.read_private_key(key)
        await stand_ins[name].start()
    (folder / "relays.toml").write_text(relays_toml(stand_ins))
    print("ready", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_run_all(Path(sys.argv[1]), sys.argv[2]))
