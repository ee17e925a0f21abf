import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, settings

from benchmarks.store_durability import own_schema
from tests.every_rule import EveryRule
from tests.support import ROOT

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


def pytest_addoption(parser):
    parser.addoption("--every-rule", action="store_true", help="fail if a rule is never cited")


def pytest_configure(config):
    published = TemporaryDirectory()
    config.add_cleanup(published.cleanup)
    _publish_example_game(Path(published.name))
    if config.getoption("--every-rule"):
        config.pluginmanager.register(EveryRule())


def _publish_example_game(folder):
    """Gives it its entry point for this run alone, so that it stays out of the user's menus."""
    example = ROOT / "examples" / "push-hands"
    project = tomllib.loads((example / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((name, game),) = project["entry-points"]["dantian.games"].items()
    info = folder / "push_hands-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\n")
    (info / "entry_points.txt").write_text(f"[dantian.games]\n{name} = {game}\n")
    paths = [str(folder), str(example)]
    sys.path[:0] = paths
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*paths, os.getenv("PYTHONPATH")]))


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
