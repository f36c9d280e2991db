"""Kills a hosted game 100 times with SIGKILL, and counts the kills that lost a move.

python -m tests.bench.kills
"""

import asyncio
import os
from dataclasses import asdict
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.net.killing import kill_repeatedly


def measure() -> dict[str, float]:
    with TemporaryDirectory() as home:
        scratch = {"HOME": home, "PASSGO_HOME": home, "SSH_AUTH_SOCK": ""}
        with patch.dict(os.environ, scratch):
            return asdict(asyncio.run(kill_repeatedly(100, seed=2)))


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name}: {value:g}")
