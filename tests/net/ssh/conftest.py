import pytest

from tests.net.ssh.hosts import hosting
from tests.net.ssh.openssh import SshUser


@pytest.fixture(autouse=True)
def dot_ssh(tmp_path, monkeypatch):
    """An empty ~/.ssh and no agent, for what logs in from this process."""
    folder = tmp_path / "user" / ".ssh"
    folder.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(folder.parent))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    return folder


@pytest.fixture
async def ssh_user(tmp_path):
    async with SshUser(tmp_path) as ssh_user:
        yield ssh_user


@pytest.fixture
async def host():
    async with hosting() as host:
        yield host
