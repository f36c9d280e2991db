"""Waiting for something that another task or process will do."""

import asyncio
from collections.abc import Callable


async def eventually(condition: Callable[[], object], explain=lambda: "", seconds: float = 60):
    """The condition's value once it is true. The bound is there only to end a hang."""
    deadline = asyncio.get_running_loop().time() + seconds
    while not (value := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"It never happened.\n{explain()}"
        await asyncio.sleep(0.02)
    return value
