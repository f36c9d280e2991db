import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own PASSGO_HOME, so none touches a real save or setting."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PASSGO_HOME", str(folder))
    return folder
