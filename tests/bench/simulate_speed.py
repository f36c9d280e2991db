"""How fast `simulate` plays, against the fastest public Python simulator that we found.

python -m tests.bench.simulate_speed

That simulator's rate on this machine comes from the yardstick, which is run between the matches so
that both meet the same load. Turns are counted for each CPU second, and jobs by the wall clock.
"""

import subprocess
import sys
import time
from statistics import median

from passgo.ai.arena.match import arrange
from tests.bench import yardstick

GAMES = {"baseline": 150, "normal": 400}
GAMES_FOR_JOBS = 1500
REPEATS = 7


def turns_per_second(level: str, repeat: int) -> float:
    series = arrange("us", [level] * 4, f"measure/speed/{repeat}")
    began = time.process_time()
    return series.play(range(GAMES[level])).turns / (time.process_time() - began)


def seconds_with(jobs: int) -> float:
    command = [sys.executable, "-c", "from passgo.tui.cli import main; main()", "simulate"]
    options = ["--games", str(GAMES_FOR_JOBS), "--seed", "measure/jobs", "--jobs", str(jobs)]
    began = time.perf_counter()
    subprocess.run(command + options, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def rates() -> dict[str, float]:
    figures = {}
    for level in GAMES:
        pairs = [
            (turns_per_second(level, repeat), yardstick.loops_per_second() * yardstick.K)
            for repeat in range(REPEATS)
        ]
        figures[f"{level}: turns per CPU second"] = median(ours for ours, _ in pairs)
        figures[f"{level}: times the public simulator"] = median(a / b for a, b in pairs)
    return figures


def measure() -> dict[str, float]:
    return rates() | {"--jobs 2: times one job": seconds_with(1) / seconds_with(2)}


if __name__ == "__main__":
    for name, figure in measure().items():
        print(f"{name:40} {figure:12,.2f}")
