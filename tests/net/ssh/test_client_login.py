"""`join` and `--via` log in wherever `ssh` does."""

import os
import shutil
import subprocess
import sys
import tempfile

import asyncssh
import pytest

from passgo.engine.errors import Refused
from passgo.net.ssh.client_login import SshLogin
from passgo.net.ssh.join import join
from passgo.net.ssh.keys import AuthorizedKeys
from passgo.net.ssh.known_hosts import KnownHost
from passgo.net.ssh.ssh_config import SshConfig
from passgo.net.ssh.target import Hop, parse_hop
from tests.net.ssh.hosts import hosting
from tests.net.ssh.openssh import SSHD, sshd
from tests.net.ssh.test_join import Person

needs_sshd = pytest.mark.skipif(not SSHD, reason="OpenSSH's server is not installed")


@pytest.fixture
async def add_to_agent(ssh_user, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        monkeypatch.setenv("SSH_AUTH_SOCK", f"{folder}/agent")
        await ssh_user.run(["ssh-agent", "-d", "-a", f"{folder}/agent"]).shows("Agent pid")

        async def add(key):
            async with asyncssh.connect_agent() as agent:
                await agent.add_keys([key])

        yield add


async def log_in(server, secret=None):
    (await SshLogin(parse_hop(server), Person(), secret).connect()).close()


@pytest.mark.parametrize(
    "setting",
    [
        "ServerAliveInterval 60 # note",
        "ServerAliveInterval 1m",
        "RemoteCommand tmux",
        "RequestTTY force\nForwardX11 yes\nControlMaster auto\nControlPath ~/.ssh/%C",
        "UseKeychain yes",
    ],
)
async def test_join_works_with_settings_that_ssh_accepts(host, dot_ssh, setting):
    (dot_ssh / "config").write_text(f"Host *\n{setting}\n")
    async with await join(host.line, Person()) as client:
        assert client.at_table


async def test_a_mistake_in_the_settings_is_named_by_its_line(host, dot_ssh):
    (dot_ssh / "config").write_text("Host *\nCompression perhaps\n")
    with pytest.raises(Refused, match=r"settings cannot be read: .*line 2"):
        await join(host.line, Person())


async def test_a_proxy_command_carries_the_connection(host, dot_ssh, tmp_path):
    proxy = tmp_path / "proxy.py"
    proxy.write_text(
        "import os, select, socket, sys\n"
        "far = socket.create_connection(('127.0.0.1', int(sys.argv[1])))\n"
        "while True:\n"
        "    source = select.select([0, far.fileno()], [], [])[0][0]\n"
        "    if not (data := os.read(source, 65536)): break\n"
        "    os.write(1 if source else far.fileno(), data)\n"
    )
    port = host.listener.port
    (dot_ssh / "config").write_text(f"ProxyCommand {sys.executable} {proxy} {port} # not %p\n")
    async with await join(f"{host.invite}@127.0.0.1:1", Person()) as client:
        assert client.at_table


def test_without_ssh_installed_the_settings_are_still_read(dot_ssh, monkeypatch):
    (dot_ssh / "config").write_text("Host club\n HostName 127.0.0.9\n Port 99\n User ann\n")
    with_ssh = SshConfig(Hop("club"))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    for config in (with_ssh, SshConfig(Hop("club"))):
        assert (config.hostname, config.port, config.user) == ("127.0.0.9", 99, "ann")
        assert config.files("UserKnownHostsFile")[0] == dot_ssh / "known_hosts"
        assert dot_ssh / "id_ed25519" in config.files("IdentityFile")


@needs_sshd
@pytest.mark.parametrize(
    "settings",
    [
        "IdentityFile {key}",
        "IdentitiesOnly yes\nIdentityFile {key}.pub",
        "IdentityAgent SSH_AUTH_SOCK\nIdentityFile {key}",
        "IdentityAgent $SSH_AUTH_SOCK\nIdentityFile {key}",
    ],
)
async def test_a_named_key_goes_first_though_it_is_last_of_eight_in_the_agent(
    ssh_user, dot_ssh, add_to_agent, settings
):
    key = ssh_user.key("mine")
    for _ in range(7):
        await add_to_agent(asyncssh.generate_private_key("ssh-ed25519"))
    await add_to_agent(asyncssh.read_private_key(key))
    encrypt = ["ssh-keygen", "-p", "-a1", "-N", "sesame", "-f", key]
    subprocess.run(encrypt, check=True, capture_output=True)
    (dot_ssh / "config").write_text(settings.format(key=key))
    secret = Person(None)
    async with sshd(ssh_user, key) as server:
        await log_in(server, secret)
    assert secret.questions == []


@needs_sshd
@pytest.mark.parametrize("setting", ["IdentitiesOnly yes", "IdentityAgent none"])
async def test_the_agents_other_keys_can_be_withheld(ssh_user, dot_ssh, add_to_agent, setting):
    key = ssh_user.key("mine")
    await add_to_agent(asyncssh.read_private_key(key))
    async with sshd(ssh_user, key) as server:
        await log_in(server)
        (dot_ssh / "config").write_text(setting)
        with pytest.raises(Refused, match="accepted none of your keys"):
            await log_in(server)


@needs_sshd
async def test_a_certificate_beside_a_key_is_offered(ssh_user, dot_ssh):
    key, authority = ssh_user.key(str(dot_ssh / "id_ed25519")), ssh_user.key("authority")
    async with sshd(ssh_user, ssh_user.key("other"), f"TrustedUserCAKeys {authority}.pub") as to:
        sign = ["ssh-keygen", "-q", "-s", authority, "-I", "id", "-n", parse_hop(to).user]
        subprocess.run([*sign, f"{key}.pub"], check=True)
        await log_in(to)


async def test_a_passphrase_is_asked_for_only_where_the_key_is_what_lets_us_in(ssh_user, dot_ssh):
    key = ssh_user.key(str(dot_ssh / "id_ed25519"), passphrase="sesame")
    secret = Person("sesame")
    async with hosting() as host:
        async with await join(host.line, Person(), secret) as client:
            assert client.at_table
        with pytest.raises(Refused, match="invite"):
            await join(f"wrong@127.0.0.1:{host.listener.port}", Person(), secret)
    assert secret.questions == []
    async with hosting(authorized_keys=key.with_suffix(".pub")) as host:
        lobby = f"me@127.0.0.1:{host.listener.port}"
        async with await join(lobby, Person(), secret) as client:
            assert client.has_lobby
        assert secret.questions == [f"Passphrase for {key}: "]
        with pytest.raises(Refused, match="authorized"):
            await join(lobby, Person(), Person(None))


@pytest.mark.parametrize(
    "hosts", ["CLUB.Example", "other,", ",", "other,club.example,", "*.EXAMPLE", "*,!CLUB.example"]
)
def test_known_hosts_match_as_ssh_keygen_finds_them(ssh_user, dot_ssh, hosts):
    records = dot_ssh / "known_hosts"
    records.write_text(f"{hosts} {ssh_user.key('host').with_suffix('.pub').read_text()}")
    find = ["ssh-keygen", "-F", "club.example", "-f", records]
    found = subprocess.run(find, stdout=subprocess.DEVNULL).returncode == os.EX_OK
    assert bool(KnownHost(SshConfig(Hop("Club.example"))).keys) == found


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ('From="10.0.0.0/8"', ["10.0.0.7"]),
        ('No-Pty,COMMAND="a \\" b",FROM="10.0.0.0/8"', ["10.0.0.7"]),
        ("CERT-AUTHORITY", []),
        ('Expiry-Time="20010101"', []),
        ('expiry-time="soon"', []),
        ('expiry-time="299901011200Z"', ["10.0.0.7", "192.168.0.7"]),
    ],
)
def test_an_authorized_keys_options_hold_in_any_letter_case(tmp_path, options, admitted):
    key = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
    (tmp_path / "keys").write_text(f"{options} {key.export_public_key().decode()}")
    keys = AuthorizedKeys(tmp_path / "keys")
    assert [place for place in ("10.0.0.7", "192.168.0.7") if keys.lists(key, place)] == admitted
