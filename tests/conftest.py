import os
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from running import ROOT, Ran
from unhurried import put_off_deadlines

import rushsolve
from rushsolve.cli.app import make_app
from rushsolve.engine.buffers import COMPILED

# Every run tries the same examples, and none is timed. Hypothesis would also draw on the literals
# in whichever modules happen to be loaded, and has no setting for that.
settings.register_profile(
    "alike", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("alike")
providers._get_local_constants = lambda: providers._local_constants
put_off_deadlines()

TEST_NUMBERS = count()


def pytest_configure(config):
    config.addinivalue_line("markers", "compiled: too slow for the uncompiled build")
    # A compiled module shadows its source, so after an edit the tests would run old code.
    for source in Path(rushsolve.__file__).parent.rglob("*.p[yx]*"):
        built = source.with_suffix(EXTENSION_SUFFIXES[0])
        in_checkout = source.suffix in (".py", ".pxd") and "site-packages" not in built.parts
        if in_checkout and built.exists() and built.stat().st_mtime < source.stat().st_mtime:
            raise pytest.UsageError(f"{built.name} is stale; run scripts/test to build it again")


def pytest_runtest_setup(item):
    if not COMPILED and item.get_closest_marker("compiled"):
        pytest.skip("too slow for the uncompiled build")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test sees the user's progress, or that of another test."""
    # Only a name: to make a folder, pytest lists all the earlier ones, which is slow under Wine.
    folder = tmp_path_factory.getbasetemp() / f"data-{next(TEST_NUMBERS)}"
    for name in "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def steady_clock(monkeypatch):
    """Each look at a search's clock finds it 5 ms on, so a time limit ends every run alike."""
    monkeypatch.setattr("rushsolve.engine.budget.perf_counter", count(0, 0.005).__next__)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, which is far quicker than starting one."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "80")

    def invoke(*args):
        with pytest.raises(SystemExit) as ended:
            make_app(args[0])(list(map(str, args)), prog_name="rushsolve")
        return Ran(ended.value.code, *capsys.readouterr())

    return invoke
