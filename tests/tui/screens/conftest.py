import pytest

from passgo.net.server.server import Server


@pytest.fixture(autouse=True)
def login(monkeypatch, tmp_path):
    """Ann is logged in, and her ~/.ssh is not the developer's."""
    monkeypatch.setenv("LOGNAME", "ann")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


@pytest.fixture
async def server(tmp_path):
    async with Server(folder=tmp_path / "served") as server:
        yield server
