import os
import runpy
import subprocess
from functools import wraps
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

GUARD = Path(__file__).parent / "guard"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def _guard_the_network():
    """In this process, and in every Python that it starts with whatever environment."""
    runpy.run_path(str(GUARD / "sitecustomize.py"))
    start = subprocess.Popen.__init__

    @wraps(start)
    def start_guarded(self, *args, env=None, **options):
        env = dict(os.environ if env is None else env)
        folders = [str(GUARD), *env.get("PYTHONPATH", "").split(os.pathsep)]
        env["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, folders)))
        start(self, *args, env=env, **options)

    subprocess.Popen.__init__ = start_guarded


_guard_the_network()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own PASSGO_HOME, so none touches a real save or setting."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PASSGO_HOME", str(folder))
    return folder
