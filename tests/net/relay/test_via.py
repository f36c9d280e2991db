"""`--via`, through a real sshd."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

import asyncssh
import pytest

from passgo.engine.errors import PassgoError
from passgo.net.ssh.join import join
from passgo.net.ssh.target import parse_hop, parse_target
from tests.net.relay.test_online import browsing
from tests.net.ssh.hosts import WINDOW, hosting, sit_down
from tests.net.ssh.openssh import SSHD, free_port, sshd
from tests.net.ssh.test_join import Person
from tests.waiting import eventually

ELSEWHERE = "127.0.0.2"  # still loopback, but not where sshd binds a tunnel

needs_sshd = pytest.mark.skipif(not SSHD, reason="OpenSSH's server is not installed")


@pytest.fixture
def key(ssh_user, dot_ssh):
    key = ssh_user.key(str(dot_ssh / "id_ed25519"))
    ssh_user.config.write_text(f"IdentityFile {key}\n{ssh_user.config.read_text()}")
    return key


@pytest.fixture
def elsewhere():
    try:
        socket.create_server((ELSEWHERE, 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    return ELSEWHERE


@needs_sshd
async def test_through_a_stock_sshd_the_line_has_a_jump_and_it_works(ssh_user, key):
    async with sshd(ssh_user, key) as relay, hosting(2, via=relay, trust=Person()) as host:
        assert host.line.startswith(f"ssh -J {relay} ")
        assert parse_target(host.line).port != host.listener.port  # so only the tunnel leads there
        assert "GatewayPorts" in host.gateway.notes[0]
        await sit_down(ssh_user.ssh(host.line, size=WINDOW), "Bo")
        await host.seats(1)
        async with await join(host.line, Person()) as client:
            assert client.table.seats[1].name == "Bo"


@needs_sshd
async def test_a_stock_sshd_is_found_out_by_trying_its_outside_address(ssh_user, key, elsewhere):
    async with (
        sshd(ssh_user, key, address=elsewhere) as relay,
        hosting(via=relay, trust=Person()) as host,
    ):
        assert host.line.startswith(f"ssh -J {relay} ")


@needs_sshd
async def test_a_tunnel_that_drops_comes_back_with_the_same_line(ssh_user, key, caplog):
    caplog.set_level("INFO", "passgo")
    async with AsyncExitStack() as first:
        relay = await first.enter_async_context(sshd(ssh_user, key))
        host = await ssh_user.enter_async_context(hosting(via=relay, trust=Person()))
        line = host.line
        await first.aclose()
        async with sshd(ssh_user, key, port=parse_hop(relay).port):
            await eventually(lambda: "open again" in caplog.text)
            ssh_user.ssh(line, name="Bo")
            await host.seats(1)


@needs_sshd
async def test_a_relay_that_forwards_nothing_or_refuses_us_is_named(ssh_user, key):
    async with sshd(ssh_user, key, "AllowTcpForwarding no") as relay:
        with pytest.raises(PassgoError, match="needs AllowTcpForwarding"):
            await ssh_user.enter_async_context(hosting(via=relay, trust=Person()))
        with pytest.raises(PassgoError, match="SSH server, but not passgo's"):
            await join(relay)
        key.unlink()
        with pytest.raises(PassgoError, match="accepted none of your keys"):
            await ssh_user.enter_async_context(hosting(via=relay))


@needs_sshd
async def test_a_locked_key_is_unlocked_by_its_passphrase(ssh_user, dot_ssh):
    key = ssh_user.key(str(dot_ssh / "id_ed25519"), passphrase="sesame")
    secret = Person("sesame")
    async with sshd(ssh_user, key) as relay, hosting(via=relay, trust=Person(), secret=secret):
        assert secret.questions == [f"Passphrase for {key}: "]


async def test_a_relay_that_is_not_there_is_named():
    with pytest.raises(PassgoError, match="cannot be reached: nothing answers"):
        async with hosting(via=f"me@127.0.0.1:{free_port()}"):
            pass


@asynccontextmanager
async def open_relay(address):
    """Binds a tunnel to its outside address. sshd's GatewayPorts would bind to every real one."""

    class Relay(asyncssh.SSHServer):
        def connection_made(self, conn):
            self.connection = conn

        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            return password == "sesame"

        async def server_requested(self, listen_host, listen_port):
            return await self.connection.forward_local_port(address, listen_port, "", listen_port)

    key = asyncssh.generate_private_key("ssh-ed25519")
    relay = await asyncssh.listen(address, 0, server_factory=Relay, server_host_keys=[key])
    yield f"me@{address}:{relay.get_port()}"
    relay.close()
    await asyncio.sleep(0)


async def test_through_a_relay_that_opens_its_port_the_line_is_a_plain_one(ssh_user, elsewhere):
    async with (
        open_relay(elsewhere) as relay,
        hosting(via=relay, trust=Person(), secret=Person("sesame")) as host,
    ):
        assert host.line == f"ssh -p {host.listener.port} {host.invite}@{elsewhere}"
        assert host.gateway.notes == []
        ssh_user.ssh(host.line, name="Bo")
        await host.seats(1)


async def test_with_web_a_relay_that_opens_its_port_carries_the_link_too(elsewhere):
    async with (
        open_relay(elsewhere) as relay,
        hosting(via=relay, web=True, web_port=0, trust=Person(), secret=Person("sesame")) as host,
    ):
        await eventually(lambda: elsewhere in host.link, lambda: str(host.gateway.warnings))
        async with browsing(host.link, "Bo"):
            await host.seats(1)


@needs_sshd
async def test_a_stock_sshd_carries_no_link_and_the_host_is_told_how_it_could(
    ssh_user, key, elsewhere
):
    async with (
        sshd(ssh_user, key, address=elsewhere) as relay,
        hosting(via=relay, web=True, web_port=0, trust=Person()) as host,
    ):
        [warning] = await eventually(lambda: host.gateway.warnings)
        assert "carries no link" in warning and "GatewayPorts" in warning
        assert elsewhere not in host.link and host.invite not in host.line
