"""Who gets in, and as whom."""

import asyncssh
import pytest

from passgo.engine.errors import BadInput, PassgoError
from passgo.net.client.client import Client
from passgo.net.protocol.framing import StreamLink
from passgo.net.protocol.messages import NewInvite
from passgo.net.server.access import Limits
from passgo.net.server.auth_policy import WrongInvites
from passgo.net.ssh.keys import AuthorizedKeys, host_key
from tests.net.ssh.hosts import hosting
from tests.waiting import eventually


async def answers(ssh_user, line, *options, name="Bo", say="state\n"):
    """Go in with no terminal, say something and leave. Gives the exit status and all that came."""
    guest = ssh_user.ssh(line, "-T", *options, name=name)
    await guest.type(say)
    guest.end_input()
    return await guest.exits(), guest.text


async def test_the_invite_alone_lets_a_friend_in_in_any_letter_case(host, ssh_user):
    status, text = await answers(ssh_user, host.line.replace(host.invite, host.invite.upper()))
    assert status == 0 and '"waiting"' in text


@pytest.mark.parametrize("options", [(), ("-o", "BatchMode=yes")])
async def test_a_wrong_invite_is_refused_with_a_sentence_key_or_no_key(host, ssh_user, options):
    line = host.listener.lines("wrong-word")[0]
    status, text = await answers(ssh_user, line, "-i", ssh_user.key("bo"), *options)
    assert status == 255 and "invite" in text and '"waiting"' not in text
    assert host.presence(1) == "open"


async def test_an_empty_user_name_is_refused(host):
    with pytest.raises(asyncssh.Error):
        await log_in(host, "", None)


async def test_past_the_limit_of_wrong_invites_even_the_right_one_must_wait(ssh_user):
    async with hosting(limits=Limits(wrong_invites_a_minute=2)) as host:
        for word in ("wrong-one", "wrong-two"):
            assert "limit" not in (await answers(ssh_user, host.listener.lines(word)[0]))[1]
        status, text = await answers(ssh_user, host.line)
        assert status == 255 and "limit is 2 wrong invites a minute" in text


def test_wrong_invites_are_counted_by_address_and_forgotten_after_a_minute():
    now = 0
    wrong_invites = WrongInvites(lambda: now)
    for address in ("10.0.0.1", "::ffff:10.0.0.1", "2001:db8::1", "2001:db8::2"):
        wrong_invites.add(address)
    now = 59
    assert [wrong_invites.count(a) for a in ("10.0.0.1", "10.0.0.2", "2001:db8::9")] == [2, 0, 2]
    now = 60
    assert wrong_invites.count("10.0.0.1") == 0


async def test_a_full_server_names_its_limit_and_has_room_again_when_someone_leaves(ssh_user):
    async with hosting(limits=Limits(connections=1)) as host:
        first = ssh_user.ssh(host.line, "-T", name="Bo")
        await host.seats(1)
        status, text = await answers(ssh_user, host.line)
        assert status != 0 and "its limit is 1 connection" in text
        first.kill()
        await host.seats(1, "away")
        assert (await answers(ssh_user, host.line, name="Cy"))[0] == 0


async def test_a_player_gets_back_in_to_a_server_that_spectators_have_filled(ssh_user):
    async with hosting(limits=Limits(connections=1)) as host:
        key = ("-i", ssh_user.key("bo"))
        await answers(ssh_user, host.line, *key)
        await host.seats(1, "away")
        spectator = ssh_user.ssh(host.line, "-T", name="Cy")
        await eventually(lambda: host.ann.table.spectators)
        ssh_user.ssh(host.line, "-T", *key)
        await host.seats(1)
        await spectator.exits()


async def test_a_key_gets_its_seat_back_even_after_the_invite_has_changed(host, ssh_user):
    line, key = host.line, ("-i", ssh_user.key("bo"))
    await answers(ssh_user, line, *key)
    await host.seats(1, "away")
    await host.ann.request(NewInvite())
    assert (await answers(ssh_user, line, "-i", ssh_user.key("stranger")))[0] == 255
    ssh_user.ssh(line, "-T", *key)
    await host.seats(1)


class KeyboardInteractive(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


def log_in(host, word, keys):
    return asyncssh.connect(
        "127.0.0.1",
        host.listener.port,
        username=word,
        client_keys=keys,
        client_factory=KeyboardInteractive,
        known_hosts=None,
    )


async def test_a_public_key_without_its_private_half_does_not_get_that_keys_seat(host, ssh_user):
    key = ssh_user.key("bo")
    await answers(ssh_user, host.line, "-i", key)
    await host.seats(1, "away")

    async def seats_for(keypair):
        async with log_in(host, host.invite, [keypair]) as connection:

            async def dial(_):
                writer, reader, _ = await connection.open_session(subsystem="passgo", encoding=None)
                return StreamLink(reader, writer)

            async with await Client.connect(dial) as client:
                return client.seats

    [genuine], [forged] = map(asyncssh.load_keypairs, (key, ssh_user.key("other")))
    forged.public_data = genuine.public_data  # it signs with one key, and shows another
    assert await seats_for(forged) == ()
    assert await seats_for(genuine) == (1,)

    # Stock ssh offers a lone public key, cannot sign, and falls back on having no key.
    key.unlink()
    status, text = await answers(ssh_user, host.line, "-i", f"{key}.pub", name="Cy", say="resign\n")
    assert status == 0 and not host.ann.view.players[1].out, text


async def test_an_authorized_key_needs_no_invite_and_an_edit_counts_at_once(ssh_user, tmp_path):
    bo, cy = ssh_user.key("bo"), ssh_user.key("cy")
    keys = tmp_path / "keys"
    keys.write_text(f"# friends\n\n{bo.with_suffix('.pub').read_text()}")
    async with hosting(limits=Limits(wrong_invites_a_minute=3), authorized_keys=keys) as host:
        line = host.listener.lines("whoever")[0]
        for _ in range(4):  # more than the limit: a good key's user name is no wrong invite
            assert (await answers(ssh_user, line, "-i", bo, say=""))[0] == 0
        status, text = await answers(ssh_user, line, "-i", cy)
        assert status == 255 and "none of your keys is authorized" in text
        keys.write_text(cy.with_suffix(".pub").read_text())
        assert (await answers(ssh_user, line, "-i", cy, say=""))[0] == 0
        assert (await answers(ssh_user, host.line))[0] == 0  # a table's own invite still works
        assert (await answers(ssh_user, line, "-i", bo))[0] == 255


async def test_an_authorized_key_gets_in_though_nine_others_are_tried_first(ssh_user):
    keys = [ssh_user.key(f"key{number}") for number in range(10)]
    async with hosting(authorized_keys=keys[-1].with_suffix(".pub")) as host:
        options = [word for key in keys for word in ("-i", key)]
        line = host.listener.lines("whoever")[0]
        assert (await answers(ssh_user, line, *options, say=""))[0] == 0


def test_authorized_keys_may_be_saved_on_windows_and_may_limit_a_key_to_an_address(
    ssh_user, tmp_path
):
    key = asyncssh.read_public_key(f"{ssh_user.key('bo')}.pub")
    path = tmp_path / "keys"
    path.write_text(f'from="10.0.0.*" {key.export_public_key().decode()}\r\n', encoding="utf-16")
    keys = AuthorizedKeys(path)
    assert keys.lists(key, "10.0.0.7") and not keys.lists(key, "10.0.1.7")
    assert not keys.lists(key, "relay 10.0.0.7")
    path.unlink()
    assert not keys.lists(key, "10.0.0.7")


def test_a_private_key_given_as_authorized_keys_is_refused_by_line(ssh_user):
    with pytest.raises(BadInput, match="line 1 is not a public key"):
        AuthorizedKeys(ssh_user.key("bo"))


async def test_a_public_server_lets_anyone_in_but_stops_looking_up_guesses(ssh_user):
    async with hosting(limits=Limits(wrong_invites_a_minute=1), public=True) as host:
        for word in ("play", "guess", host.invite):
            assert (await answers(ssh_user, host.listener.lines(word)[0], say=""))[0] == 0
        assert host.presence(1) == "open"


def test_the_host_key_is_made_once_and_kept_private(home):
    first = host_key()
    [path] = home.iterdir()
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    assert host_key() == first
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_damaged_host_key_is_reported_and_left_alone(home):
    home.mkdir()
    (home / "ssh_host_key").write_text("half a key")
    with pytest.raises(PassgoError, match="is damaged"):
        host_key()
    assert (home / "ssh_host_key").read_text() == "half a key"


async def test_a_busy_port_is_refused_with_a_sentence(host):
    with pytest.raises(PassgoError, match=f"Port {host.listener.port} is already in use"):
        async with hosting(port=host.listener.port):
            pass
