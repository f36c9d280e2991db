"""Kills a lobby server 1,000 times in the middle of its writes, and counts the moves lost.

python -m tests.bench.aimed_kills [KILLS]

The aims and the method are in tests/net/aimed_kills.py. The other counts show where the kills fell.
"""

import asyncio
import os
import sys
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.net.aimed_kills import kill_with_aim


def main(kills: int = 1000) -> None:
    with TemporaryDirectory() as home, patch.dict(os.environ, PASSGO_HOME=home):
        tallies = asyncio.run(kill_with_aim(kills, seed=2))
    for aim, tally in tallies.items():
        shown = (each for each in tally.items() if each[1] or each[0] == "lost a move")
        print(f"{aim}: {'; '.join(f'{name}: {count}' for name, count in shown)}")
    if any(tally["lost a move"] for tally in tallies.values()):
        sys.exit("A move was lost.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
