import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.stores", "tests.support.mail", "tests.support.web"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared_data():
    """Other people's policies, sites and laws, which the project may not hold."""
    if not SHARED.is_dir():
        pytest.skip("needs the evaluation data in ../shared")
    return SHARED / "data"


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith("MARSAD_") or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
