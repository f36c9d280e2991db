import pytest

from tests.net.harness import ServerHarness
from tests.net.lobby_harness import lobby_server
from tests.net.quick_clock import quick_clock


@pytest.fixture
async def harness(tmp_path):
    """A server on loopback, whose waits take no time."""
    with quick_clock():
        async with ServerHarness(tmp_path) as harness:
            yield harness


@pytest.fixture
async def lobby():
    """A lobby server, whose waits take no time."""
    async with lobby_server() as lobby:
        yield lobby
