import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real files and data sets are not beside the checkout, in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch, tmp_path_factory):
    """Keep the developer's keys, settings and saved games out of every test."""
    for name in list(os.environ):
        if name.startswith(("FOIBLE_", "FABRICATIO_")) or name.endswith(("_API_KEY", "_BASE_URL")):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
