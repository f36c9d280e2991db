import pytest

from tests.net.web.hosts import web_hosting


@pytest.fixture
async def host():
    async with web_hosting() as host:
        yield host
