"""Prints every figure of docs/performance.md. It takes some minutes, and wants a quiet machine.

python -m tests.bench [NAME...]
"""

import platform
import subprocess
import sys

from passgo.ai.arena.workers import cores

BENCHMARKS = (
    "simulate_speed",
    "launch",
    "dialogs",
    "ssh_keys",
    "ssh_guests",
    "ssh_churn",
    "web_guests",
    "many_tables",
    "long_game",
    "turning_points",
    "idle_games",
    "records",
    "kills",
    "aimed_kills",
)


def main(names):
    if unknown := set(names).difference(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"Python {platform.python_version()}, {platform.platform()}, {cores()} cores")
    failed = []
    for name in names or BENCHMARKS:
        print(f"\n{name}", flush=True)
        # A process each, so that none inherits another's heap or caches.
        if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
