import pytest

from tests.net.relay.stand_ins import running
from tests.net.ssh.conftest import dot_ssh, ssh_user  # noqa: F401


@pytest.fixture
async def relays(tmp_path, home, monkeypatch):
    async with running(tmp_path, home, monkeypatch) as stand_ins:
        yield stand_ins
