"""Every common SSH client gets in: OpenSSH, Dropbear, PuTTY's plink and paramiko."""

import asyncio
import shutil

import paramiko
import pytest

from passgo.net.ssh import connection
from tests.net.ssh.hosts import WINDOW, hosting, sit_down


def needs(program, package):
    reason = f"{program} is not installed (Debian's {package} has it)"
    return pytest.mark.skipif(not shutil.which(program), reason=reason)


@needs("dbclient", "dropbear-bin")
async def test_dropbear_gets_in(host, ssh_user):
    command = ["dbclient", "-y", "-p", str(host.listener.port), f"{host.invite}@127.0.0.1"]
    await sit_down(ssh_user.run(command, WINDOW, TERM="xterm-256color"), "Bo")
    await host.seats(1)


@needs("plink", "putty-tools")
async def test_plink_gets_in_though_its_user_is_slow_to_press_return(host, ssh_user, monkeypatch):
    monkeypatch.setattr(connection, "IDLE_SECONDS", 0)
    assert connection.FIRST_SESSION_SECONDS >= 60
    options = ["-t", "-hostkey", host.listener.fingerprint, "-P", str(host.listener.port)]
    command = ["plink", *options, f"{host.invite}@127.0.0.1"]
    plink = ssh_user.run(command, WINDOW, TERM="xterm-256color")
    await plink.shows("Press Return")
    await plink.type("\r")
    await sit_down(plink, "Bo")
    await host.seats(1)


async def test_openssh_gets_in_with_any_password(host, ssh_user):
    options = ("-o", "PreferredAuthentications=password")
    askpass = {"SSH_ASKPASS": shutil.which("echo"), "SSH_ASKPASS_REQUIRE": "force"}
    await sit_down(ssh_user.ssh(host.line, *options, size=WINDOW, **askpass), "Bo")
    await host.seats(1)


def log_in_by_password(host, word):
    client = paramiko.SSHClient()
    client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
    try:
        options = {"allow_agent": False, "look_for_keys": False}
        client.connect("127.0.0.1", host.listener.port, word, "anything", **options)
    except BaseException:
        client.close()
        raise
    return client


async def test_paramiko_gets_in_with_any_password(host):
    with await asyncio.to_thread(log_in_by_password, host, host.invite) as client:
        streams = await asyncio.to_thread(client.exec_command, "Bo", get_pty=True)
        await host.seats(1)
        assert host.ann.table.seats[1].name == "Bo" and not streams[1].channel.closed


async def test_a_password_does_not_enter_a_lobby_of_authorized_keys(ssh_user, tmp_path):
    keys = tmp_path / "keys"
    keys.write_text(ssh_user.key("bo").with_suffix(".pub").read_text())
    async with hosting(authorized_keys=keys) as host:
        with pytest.raises(paramiko.SSHException):
            await asyncio.to_thread(log_in_by_password, host, "play")
        (await asyncio.to_thread(log_in_by_password, host, host.invite)).close()
