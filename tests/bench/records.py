"""Opening the records over 2,000 finished games.

python -m tests.bench.records [GAMES]

The games are copies of one that four bots played to its end, each with four of twelve names, a
winner among them and one of three editions' titles. `passgo records` is timed from its launch to
its exit: first with no index, as after an upgrade, and then with the index that this left. The
title screen's page is timed from its key to its first names.
"""

import asyncio
import os
import random
import resource
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from passgo.ai.arena.match import arrange
from passgo.net.saves.catalog import games_folder, path_of
from passgo.net.saves.database import with_checksum
from passgo.net.saves.file import SaveReader
from passgo.net.saves.recording import saving_to
from passgo.net.saves.records import ROW_NAMES, GameSummary, Seat, Seating
from tests.bench.crowd import report
from tests.tui.screens.harness import at_title

NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
PASSGO = [sys.executable, "-c", "from passgo.tui.cli import main; main()"]


def make_games(scratch: Path, games: int) -> None:
    series = saving_to(scratch / "first", arrange("us", ["normal"] * 4, "records"), 1)
    series.play(range(1))
    with closing(SaveReader(series.path(0))) as save:
        summary, seating = save.read(GameSummary), save.read(Seating)
    games_folder().mkdir(parents=True)
    rng = random.Random(1)
    for number in range(games):
        names, edition = tuple(rng.sample(NAMES, 4)), rng.choice(["US", "UK", "Island"])
        changed = (
            replace(summary, names=names, edition=edition, winners=(rng.randrange(4),)),
            replace(seating, seats=[Seat(kind="person", name=name) for name in names]),
        )
        shutil.copy(series.path(0), path := path_of(f"{number:06}"))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            rows = [(with_checksum(record), ROW_NAMES[type(record)]) for record in changed]
            db.executemany("UPDATE records SET data = ? WHERE name = ?", rows)


def command_ms(games: int) -> tuple[float, float]:
    """By the clock, and of CPU."""
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run([*PASSGO, "records"], capture_output=True, text=True).stdout
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert f"All editions: {games} games" in printed
    return 1000 * seconds, 1000 * (sum(after[:2]) - sum(before[:2]))


async def page_ms(games: int) -> tuple[float, float]:
    async with at_title() as person:
        await person.sees("wins: ")
        began, cpu = time.perf_counter(), time.process_time()
        await person.press("r")
        await person.sees(f"All editions: {games} games")
        return 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - cpu)


def run(games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PASSGO_HOME"] = scratch
        make_games(Path(scratch), games)
        time.sleep(2)  # the index reads a save again if it had only just been changed
        runs = {
            "the command, with no index": [command_ms(games)],
            "the command": [command_ms(games) for _ in range(5)],
            "the title screen's page": [asyncio.run(page_ms(games))],
        }
    return {
        f"{name} ({unit})": statistics.median(figures)
        for name, results in runs.items()
        for unit, figures in zip(("ms", "CPU ms"), zip(*results, strict=True), strict=True)
    }


if __name__ == "__main__":
    report(run(int(sys.argv[1]) if sys.argv[1:] else 2000))
