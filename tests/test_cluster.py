"""`--cluster` and `executor=`, against a real Dask scheduler with real workers."""

import os
import shutil
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain
from multiprocessing import current_process, get_context
from pathlib import Path

import pytest
from clusters import DaskCluster, wait_until
from running import (
    BENT,
    EASY,
    HARDEST,
    ROOT,
    STUCK,
    UNHURRIED,
    finish,
    lines,
    linux,
    posix,
    started,
)

import rushsolve
from rushsolve.cli.comparing import Compare
from rushsolve.engine.memory import default_memory_limit
from rushsolve.parallel import start_batch

MODEL = """\
import os
import rushsolve
from steps import double

def read(text):
    for goal in text.split():
        yield rushsolve.define(1, moves, apply, None, lambda n, goal=goal: is_goal(n, goal))

def moves(number):
    return ["add", "double"]

def apply(number, move):
    return number + 1 if move == "add" else double(number)

def is_goal(number, goal):
    if goal == "crash":
        os._exit(5)
    return number == int(goal)
"""


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """One worker with two threads, which is a daemon process and is restarted when it dies."""
    if os.name != "posix":
        pytest.skip("needs process groups")
    pytest.importorskip("distributed")
    cluster = DaskCluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.add_worker(threads=2, nanny=True)
        cluster.wait_for_threads(2)
        yield cluster
    finally:
        cluster.close()


@pytest.fixture
def here(cli, tmp_path, monkeypatch):
    """Relative paths lead to files that the workers can't see."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", sys.path.copy())
    return tmp_path


def untimed(ran):
    return ran.code, [record | {"seconds": None} for record in ran.records]


def answers(job, items, executor):
    with start_batch(job, lambda _, error: str(error), 1, executor) as batch:
        return list(chain.from_iterable(batch.answers(iter(items))))


def test_the_records_are_those_of_a_local_run(dask, cli, here):
    Path("boards.txt").write_text(lines(EASY, STUCK, BENT, HARDEST) * 3)
    Path("empty.txt").touch()
    rushsolve.render(*rushsolve.parse(EASY), "board.png")
    inputs = "boards.txt", "empty.txt", "typo.txt", "board.png", "1 2 3/4 0 6/7 5 8"
    ran = cli("solve", *inputs, "--json", "--cluster", dask.address)
    assert untimed(ran) == untimed(cli("solve", *inputs, "--json", "-j", 1))
    assert ran.column("moves")[-6:] == [None, 51, None, None, 2, 2]
    wait_until(lambda: not dask.helpers())


def test_a_model_is_sent_with_its_imports_and_is_watched(dask, cli, here):
    Path("model.py").write_text(MODEL)
    Path("steps.py").write_text("def double(number):\n    return 2 * number\n")
    Path("guess.py").write_text("def zero(number):\n    return 0\n")
    Path("goals.txt").write_text("10 crash word 6")
    command = "solve", "goals.txt", "--model", "model.py", "--heuristic", "guess.py:zero", "--json"
    ran = cli(*command, "--cluster", dask.address)
    assert ran.column("moves") == [4, None, None, 3]
    assert "model.py:17 ended its process with code 5" in ran.records[1]["error"]
    assert "ValueError at model.py:18" in ran.records[2]["error"]


def test_one_puzzle_is_drawn_for_our_own_terminal(dask, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    there, local = cli("solve", EASY, "--cluster", dask.address), cli("solve", EASY)
    assert there.out.rpartition(",")[0] == local.out.rpartition(",")[0] != ""  # But for the time.


def test_python_sends_lambdas_and_models_to_a_client(dask, here):
    shutil.copy(ROOT / "puzzles/models/jugs.py", "jugs.py")
    puzzles = [rushsolve.load_model("jugs.py"), *rushsolve.parse(EASY)]
    results = rushsolve.solve_all(puzzles, scorer=lambda _, depth: depth, executor=dask.client)
    assert [result.moves for result in results] == [6, 2]
    assert dask.client.status == "running"


def describe_process(folder, send):
    """It returns only once another call is running at the same time."""
    Path(folder, str(os.getpid())).touch()
    wait_until(lambda: len(os.listdir(folder)) == 2)
    is_main = threading.current_thread() is threading.main_thread()
    return is_main, current_process().daemon, default_memory_limit()


def test_each_thread_gets_a_process_and_a_share_of_the_memory(dask, tmp_path):
    described = answers(describe_process, [tmp_path] * 2, dask.client.get_executor())
    assert described == [(True, False, 2_000_000_000 // 2 // 2)] * 2


def deadly_to_workers(item, send):
    """Each item waits for the other, so that the harmless one dies too the first time."""
    folder, is_deadly = item
    Path(folder, str(is_deadly)).touch()
    wait_until(lambda: len(os.listdir(folder)) >= 2)
    if is_deadly:
        os.kill(os.getppid(), signal.SIGKILL)
    if is_deadly or os.getppid() == int(Path(folder, "..", "first").read_text()):
        time.sleep(600)
    return "answered"


# Whether the cluster is ever seen without a worker depends on how fast Dask restarts it.
@pytest.mark.filterwarnings("ignore:the scheduler at .* has no workers")
def test_an_item_that_kills_every_worker_loses_only_itself(dask, tmp_path):
    (folder := tmp_path / "begun").mkdir()
    (tmp_path / "first").write_text(str(*dask.client.run(os.getpid).values()))
    found = answers(deadly_to_workers, [(folder, True), (folder, False)], dask.client)
    assert found == ["its worker process ended each time that it was tried", "answered"]
    dask.wait_for_threads(2)


@pytest.mark.compiled
def test_a_census_loses_nothing_when_one_of_two_workers_is_killed(dask, cli):
    (survivor,) = dask.client.nthreads()
    victim = dask.add_worker()
    dask.wait_for_threads(3)
    (address,) = dask.client.nthreads().keys() - {survivor}

    def kill_it_at_work():
        wait_until(lambda: dask.client.processing()[address])
        dask.kill(victim)

    with ThreadPoolExecutor(1) as background:
        killing = background.submit(kill_it_at_work)
        ran = cli("census", "--size", "4x5", "--cluster", dask.address)
        killing.result()
    assert (ran.code, ran.out) == (0, cli("census", "--size", "4x5", "-j", 1).out)


def wait_for_ever(item, send):
    time.sleep(600)


def test_a_worker_with_another_version_or_none_is_named(dask, cli, tmp_path):
    (tmp_path / "rushsolve").mkdir()
    (tmp_path / "rushsolve/__init__.py").write_text('__version__ = "0.9"')
    (usual,) = dask.client.nthreads()
    try:
        with start_batch(wait_for_ever, print, 1, dask.client) as batch:
            stream = batch.answers(iter(range(9)))
            assert (next(stream), batch.jobs) == ([], 2)
            dask.add_worker(first_on_path=str(tmp_path))
            with pytest.raises(rushsolve.OptionError, match=r"has rushsolve 0\.9, but this is"):
                list(stream)
            assert batch.jobs == 3
        (late,) = dask.client.nthreads().keys() - {usual}
        assert cli("solve", EASY, "--cluster", dask.address).refuses(late, "rushsolve 0.9")
        dask.client.run(exec, "import sys; sys.modules['rushsolve'] = None", {}, workers=[late])
        assert cli("solve", EASY, "--cluster", dask.address).refuses(late, "has no rushsolve")
    finally:
        dask.kill(dask.workers[-1])
        dask.wait_for_threads(2)


def test_ctrl_c_leaves_nothing_running(dask, tmp_path):
    begun, scorer = tmp_path / "begun", tmp_path / "slow.py"
    scorer.write_text(
        f"import time\ndef score(*_):\n    open({str(begun)!r}, 'w')\n    time.sleep(600)\n"
    )
    command = "solve", EASY, "-s", f"{scorer}:score", "--cluster", dask.address
    with started(*command, command=UNHURRIED) as process:
        wait_until(begun.exists)
        assert dask.helpers()
        process.send_signal(signal.SIGINT)
        assert finish(process) == (130, "", "")
    wait_until(lambda: not dask.helpers() and not any(dask.client.processing().values()))


@posix
def test_a_scheduler_without_workers_that_then_goes_away(cli, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    empty, told = DaskCluster(tmp_path), []
    empty.client.close()

    def kill_it_when_told(message):
        told.append(message)
        empty.kill(empty.scheduler)

    monkeypatch.setattr("rushsolve.cli.cluster.complain", kill_it_when_told)
    try:
        ran = cli("solve", EASY, EASY, "--cluster", empty.address)
    finally:
        empty.close()
    assert "has no workers; waiting for one" in told[0]
    assert ran.refuses("lost the connection", empty.address)


@pytest.mark.skipif(
    sys.platform == "win32" and "WINEPREFIX" in os.environ,
    reason="Dask waits for Windows' coarse clock to repeat a time, and Wine's never does",
)
def test_a_scheduler_that_cant_be_reached(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("rushsolve.cli.cluster.CONNECT_SECONDS", 0.1)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        assert cli("solve", EASY, "--cluster", address).refuses("can't reach", address)
    for address in "", "tcp://127.0.0.1:port":
        assert cli("solve", EASY, "--cluster", address).refuses("is not an address")


@pytest.mark.parametrize(
    "options, words",
    [([], '".[cluster]"'), (["-j", 2], "leave out -j"), (["--all"], "leave out --all")],
)
def test_what_is_refused_before_connecting(cli, monkeypatch, options, words):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli("solve", EASY, "--cluster", "unused", *options).refuses(words)


def test_solve_all_takes_the_standard_executors_and_leaves_them_open():
    puzzles = rushsolve.parse(lines(EASY, STUCK, EASY))
    for executor in ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn")):
        with executor:
            for scorer in None, lambda _, depth: depth:
                results = rushsolve.solve_all(puzzles, scorer=scorer, executor=executor)
                assert [result.moves for result in results] == [2, None, 2]
    with pytest.raises(rushsolve.OptionError, match="give a concurrent"):
        list(rushsolve.solve_all(puzzles, executor="tcp://127.0.0.1:8786"))


def test_a_model_in_a_thread_leaves_the_callers_output_alone(tmp_path):
    scorer = tmp_path / "scorer.py"
    scorer.write_text(
        "import sys\ndef score(*_):\n    assert sys.stdout is not sys.stderr\n    return 0\n"
    )
    with ThreadPoolExecutor(1) as executor:
        options = {"scorer": f"{scorer}:score", "executor": executor}
        assert next(rushsolve.solve_all(rushsolve.parse(EASY), **options)).status == "solved"


def test_a_slow_item_does_not_hold_up_the_rest_of_its_chunk(monkeypatch):
    monkeypatch.setattr("rushsolve.parallel.chunks.SLOW_CHUNK_SECONDS", 0)
    with ThreadPoolExecutor(2) as executor:
        assert answers(waits_for_the_next, range(200), executor) == list(range(200))


ANSWERED = set()


def waits_for_the_next(number, send):
    yield
    if number == 100:
        wait_until(lambda: send("still searching") or 101 in ANSWERED)
    yield
    ANSWERED.add(number)
    return number


@linux
def test_compare_fails_if_a_worker_is_killed(cli, monkeypatch):
    """The workers are forked, so they have the patch too."""
    monkeypatch.setattr("rushsolve.parallel.child.can_fork", lambda: True)
    monkeypatch.setattr(Compare, "search", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    ran = cli("compare", EASY, "-a", "bfs", "-a", "dfs", "-j", 2, "--json")
    assert (ran.code, ran.column("status")) == (3, ["limit", "limit"])
