"""One hard puzzle on two cores: the same answer as on one, within the same limits."""

import multiprocessing
import os
import signal
import sys
import threading
import time

import pytest
from running import EASY, LOCK, ROOT, UNPROVABLE, children_of, finish, linux, started

import rushsolve
from rushsolve.engine import second_core
from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.memory import memory_in_use

pytestmark = pytest.mark.compiled
WIDE_BOX = "start: 2 7 11 4 9 12 1 6 3 10 8 5; goal: 1 2 3 4 5 6 7 8 9 10 11 12"
NINE = "start: 9 8 7 6 5 4 3 2 1; goal: 1 2 3 4 5 6 7 8 9"
# The command, made to start its processes at the same points however fast the machine is.
EAGER = [
    sys.executable,
    "-c",
    "import os, rushsolve.engine.budget as budget; budget.FORK_SECONDS = 0;"
    "os.register_at_fork(after_in_parent=lambda: os.write(2, b'forked'));"
    "from rushsolve.cli import main; main()",
]


@pytest.fixture
def children(monkeypatch):
    """Those that were started. None has to wait until the puzzle proves hard."""
    monkeypatch.setattr("rushsolve.engine.budget.FORK_SECONDS", 0)
    monkeypatch.setattr("rushsolve.engine.budget.SPAWN_SECONDS", 0)
    monkeypatch.setattr("rushsolve.engine.auto.FIRST_WIDTHS", (500,))  # Each is a process.
    made = []

    class Child(second_core.Child):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            made.append(self)

    monkeypatch.setattr(second_core, "Child", Child)
    yield made
    assert multiprocessing.active_children() == []


@pytest.fixture(params=["forked", "spawned"])
def any_start(request):
    done = threading.Event()
    thread = threading.Thread(target=done.wait)
    if request.param == "spawned":
        thread.start()
    yield
    done.set()
    if thread.ident:
        thread.join()


@pytest.mark.parametrize("file", ["tests/crowded/12x12.csv", LOCK])
def test_the_moves_are_those_of_one_core(file, children, any_start):
    (puzzle,) = rushsolve.load(ROOT / file)
    alone = rushsolve.solve(puzzle, time_limit=0)
    assert alone.optimal and not children
    shared = rushsolve.solve(puzzle, jobs=2, time_limit=0)
    assert children
    assert (shared.optimal, shared.solution) == (True, alone.solution)


def test_an_easy_puzzle_starts_no_process(children):
    assert rushsolve.solve(*rushsolve.parse(EASY), jobs=2).optimal
    assert not children


def test_a_limit_on_states_keeps_to_one_core(children):
    result = rushsolve.solve(*rushsolve.parse(WIDE_BOX), jobs=2, max_states=50_000)
    assert result.expanded == 50_000 and not children


def test_a_child_that_is_killed_leaves_the_best_so_far(children):
    def kill(progress):
        if children and progress.best:
            children[-1].process.kill()

    (puzzle,) = rushsolve.load(ROOT / UNPROVABLE)
    result = rushsolve.solve(puzzle, jobs=2, time_limit=0, progress=kill)
    assert (result.status, result.optimal) == ("solved", False)
    assert "second core" in result.notes[-1]


def test_where_no_process_can_be_started_one_core_does_it(children, monkeypatch):
    def refuse(*_):
        raise BlockingIOError

    monkeypatch.setattr(second_core, "Child", refuse)
    assert rushsolve.solve(*rushsolve.load(ROOT / LOCK), jobs=2, time_limit=0).moves == 20


def size_of_all(process):
    """The parent may shrink while its child is looked at, so it is measured before and after."""
    before = memory_in_use(process.pid)
    theirs = sum(map(memory_in_use, children_of(process)))
    return min(before, memory_in_use(process.pid)) + theirs


@linux
def test_the_memory_limit_holds_for_the_sum():
    """Only the upper bound rests on samples, and a sample that is missed can't break that."""
    limits = "--memory-limit", "140M", "--time-limit", "0"
    with started("solve", NINE, "--json", "-j", 2, *limits, command=EAGER) as process:
        peak = 0
        while process.poll() is None:
            peak = max(peak, size_of_all(process))
            time.sleep(0.01)
        ran = finish(process)
    assert ran.record["status"] == "solved" and "memory limit" in ran.record["notes"][-1]
    assert "forked" in ran.err and ran.record["stored"] > 1_000_000
    assert peak < 154 << 20


@pytest.fixture
def sizes(monkeypatch):
    """Made-up megabytes in use: by this process under None, and by others under their ids."""
    made_up = {None: 20}
    monkeypatch.setattr("rushsolve.engine.budget.memory_in_use", lambda at=None: made_up[at] << 20)
    return made_up


def test_no_process_is_started_whose_copy_would_use_up_the_limit(sizes, children):
    budget = Budget(memory=120 << 20, cores=2)
    assert budget.has_spare_core(since=0)
    sizes[None] = 45
    assert not budget.has_spare_core(since=0)


def test_two_processes_can_not_both_claim_what_is_left(sizes):
    budget = Budget(memory=120 << 20, cores=2)
    budget.claim(120 << 20)
    budget.partners.add(7)
    sizes[7] = 40
    budget.claim(40 << 20)
    with pytest.raises(LimitReachedError, match="memory limit"):
        budget.claim(41 << 20)


@linux
@pytest.mark.parametrize("sent, code", [(signal.SIGINT, 130), (9, -9)])
def test_no_process_is_left_behind(sent, code):
    with started("solve", UNPROVABLE, "--json", "-j", 2, "--time-limit", "0") as process:
        while process.poll() is None and not children_of(process):
            time.sleep(0.01)
        (os.killpg if sent == signal.SIGINT else os.kill)(process.pid, sent)
        ran = finish(process)
    assert (ran.code, ran.err) == (code, "")
    assert sent == signal.SIGKILL or ran.record["status"] == "solved"
