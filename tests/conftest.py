import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from benchmarks.store_durability import own_schema

# Shrinking a long game takes minutes, and the failing lines are printed anyway.
settings.register_profile(
    "quick",
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "deep", settings.get_profile("quick"), derandomize=False, max_examples=1500
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test touches the user's campaigns or history."""
    monkeypatch.setenv("DANTIAN_DB", str(tmp_path / "dantian.db"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def postgres():
    server = os.environ.get("DANTIAN_TEST_POSTGRES")
    if not server:
        pytest.skip("PostgreSQL is not tested: set DANTIAN_TEST_POSTGRES, or use .ci/run")
    with own_schema(server) as url:
        yield url
