"""Launch times on a 120x30 terminal, beside a bare Textual app's in the same run.

Each program is started in turn, and timed until its screen shows the words that prove it ready.
Run: python tests/bench/launch.py [RUNS]
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time

import psutil

TIMEOUT_SECONDS = 60
BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Ready")

Bare().run()
"""
PASSGO = "from passgo.tui.cli import main; main()"
PROGRAMS = {
    "bare": ([BARE], b"Ready"),
    "title": ([PASSGO], b"New game"),
    "table": ([PASSGO, "play", "--rule", "first_player=seat"], b"Roll"),
}


def launch(arguments: list[str], ready: bytes, home: str) -> tuple[float, float]:
    """Seconds by the clock, and of CPU, until the words are drawn."""
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 120, 0, 0))
    environ = {**os.environ, "PASSGO_HOME": home, "TERM": "xterm-256color"}
    environ.pop("PYTHONDONTWRITEBYTECODE", None)
    began, shown = time.perf_counter(), b""
    command = [sys.executable, "-c", *arguments]
    with subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environ) as child:
        try:
            while ready not in shown:
                if not select.select([master], [], [], TIMEOUT_SECONDS)[0]:
                    raise RuntimeError(f"{ready!r} never appeared: {shown[-500:]!r}")
                shown += os.read(master, 1 << 16)
            return time.perf_counter() - began, sum(psutil.Process(child.pid).cpu_times()[:2])
        finally:
            child.kill()
            os.close(master)
            os.close(slave)


def measure(runs: int = 11) -> dict[str, float]:
    """Medians, after one launch of each to warm the caches."""
    taken: dict[str, list[tuple[float, float]]] = {name: [] for name in PROGRAMS}
    with tempfile.TemporaryDirectory() as home:
        for _ in range(runs + 1):
            for name, (arguments, ready) in PROGRAMS.items():
                taken[name].append(launch(arguments, ready, home))
    wall = {name: statistics.median(t for t, _ in times[1:]) for name, times in taken.items()}
    cpu = {name: statistics.median(t for _, t in times[1:]) for name, times in taken.items()}
    figures = {f"launch_{name}_ms": 1000 * seconds for name, seconds in wall.items()}
    for name in ("title", "table"):
        figures[f"launch_{name}_times_bare"] = wall[name] / wall["bare"]
        figures[f"launch_{name}_times_bare_cpu"] = cpu[name] / cpu["bare"]
    return figures


if __name__ == "__main__":
    for figure, value in measure(*map(int, sys.argv[1:2])).items():
        print(f"{figure:32}{value:8.2f}")
