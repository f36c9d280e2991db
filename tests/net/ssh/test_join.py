"""`passgo join`'s transport."""

import subprocess

import pytest

from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.events import Reconnecting
from passgo.net.protocol.messages import NewInvite, Sit
from passgo.net.ssh import client_login
from passgo.net.ssh.join import join
from passgo.net.ssh.keys import host_key
from tests.net.ssh.hosts import listening, play_turn
from tests.net.ssh.openssh import free_port
from tests.waiting import eventually


class Person:
    def __init__(self, answer=True):
        self.answer = answer
        self.questions = []

    async def __call__(self, question):
        self.questions.append(question)
        return self.answer


def record(host, key=None):
    key = key.with_suffix(".pub").read_text() if key else host_key().export_public_key().decode()
    return f"[127.0.0.1]:{host.listener.port} {key}"


async def test_a_new_host_key_is_asked_about_once_and_recorded_where_ssh_finds_it(
    host, ssh_user, dot_ssh
):
    person = Person()
    (dot_ssh / "known_hosts").write_text("a damaged line with no end")
    for _ in range(2):
        async with await join(host.line, person) as client:
            assert client.table.id == host.game
    [question] = person.questions
    assert host.listener.fingerprint in question
    strictly = ["-oStrictHostKeyChecking=yes", f"-oUserKnownHostsFile={dot_ssh}/known_hosts"]
    ssh_user.ssh(host.line, *strictly, name="Bo")
    await host.seats(1)


@pytest.mark.parametrize("person", [Person(False), None])
async def test_a_key_that_is_not_accepted_is_not_used_or_recorded(host, dot_ssh, person):
    with pytest.raises(Refused, match="was not accepted"):
        await join(host.line, person)
    assert not (dot_ssh / "known_hosts").exists()


async def test_a_hashed_record_made_by_ssh_is_understood(host, dot_ssh):
    (dot_ssh / "known_hosts").write_text(record(host))
    subprocess.run(["ssh-keygen", "-Hf", dot_ssh / "known_hosts"], check=True, capture_output=True)
    async with await join(host.line) as client:
        assert client.at_table


async def test_a_changed_key_is_refused_without_asking(host, ssh_user, dot_ssh):
    (dot_ssh / "known_hosts").write_text(record(host, ssh_user.key("old")))
    with pytest.raises(Refused, match=r"not the one on record.*ssh-keygen -R"):
        await join(host.line, Person())


async def test_a_revoked_key_is_refused_without_asking(host, dot_ssh):
    (dot_ssh / "known_hosts").write_text(f"@revoked {record(host)}")
    with pytest.raises(Refused, match="revoked"):
        await join(host.line, Person())


async def test_the_key_of_the_machines_own_sshd_does_not_make_ours_a_changed_one(
    host, ssh_user, dot_ssh
):
    sshds = ssh_user.key("sshd").with_suffix(".pub").read_text()
    (dot_ssh / "known_hosts").write_text(f"127.0.0.1 {sshds}")
    async with await join(host.line, Person()) as client:
        assert client.at_table


async def test_sshs_own_settings_are_followed(host, dot_ssh, tmp_path):
    settings = (
        f"Host club\n HostName 127.0.0.1\n UserKnownHostsFile {tmp_path}/hosts\n"
        " IdentityFile ~/.ssh/missing\n StrictHostKeyChecking "
    )
    target = f"{host.invite}@club:{host.listener.port}"
    (dot_ssh / "config").write_text(f"{settings}yes\n")
    with pytest.raises(Refused, match="StrictHostKeyChecking"):
        await join(target, Person())
    (dot_ssh / "config").write_text(f"{settings}accept-new\n")
    async with await join(target):
        assert (tmp_path / "hosts").read_text() == record(host)


async def test_join_is_the_same_person_as_ssh_with_the_same_key(host, ssh_user, dot_ssh):
    key = ssh_user.key(str(dot_ssh / "id_ed25519"))
    ssh_user.ssh(host.line, "-i", key, name="Bo")
    await host.seats(1)
    async with await join(host.line, Person()) as client:
        assert client.seats == (1,)


async def test_a_wrong_invite_and_a_dead_port_each_get_their_sentence(host):
    with pytest.raises(Refused, match="invite"):
        await join(f"wrong@127.0.0.1:{host.listener.port}", Person())
    with pytest.raises(PassgoError, match="nothing answers there"):
        await join(f"any@127.0.0.1:{free_port()}")


async def test_a_keyless_player_is_redialled_into_their_seat_though_the_invite_changed(host):
    async with await join(host.line, Person()) as bo:
        await bo.request(Sit("Bo"))
        await host.listener.close()
        await eventually(lambda: not bo.connected)
        await host.ann.request(NewInvite())
        await play_turn(host.ann, 0)
        async with listening(host.server, host.listener.port):
            await eventually(lambda: bo.connected)
            assert bo.seats == bo.view.owing == (1,)
            await play_turn(bo, 1)
            await bo.close()


async def test_a_link_that_goes_silent_is_given_up_and_dialled_again(host, monkeypatch):
    monkeypatch.setattr(client_login, "KEEPALIVE_SECONDS", 0.3)
    async with await join(host.line, Person()) as bo:
        await bo.request(Sit("Bo"))
        heard = []
        bo.listen(heard.append)
        [ssh_connection] = [
            ssh_connection
            for ssh_connection in host.listener._connections
            if ssh_connection.is_admitted
        ]
        ssh_connection._connection.data_received = lambda data: None  # as when Wi-Fi drops
        await eventually(lambda: any(isinstance(news, Reconnecting) for news in heard))
        await eventually(lambda: bo.connected)
        assert bo.seats == (1,)
