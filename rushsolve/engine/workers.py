"""How many workers a run gets, and how much memory each."""

import math
import os
import sys

from rushsolve.engine import cgroups
from rushsolve.engine.memory import default_memory_limit, memory_in_use
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import OptionError, quoted

MIN_MEMORY = 8 << 20
MARGIN = 4 << 20  # How much a search may grow between two checks of its memory.
MAX_JOBS = 1024


def usable_cores() -> int:
    if sys.platform == "linux":
        return math.ceil(min(len(os.sched_getaffinity(0)), cgroups.cpu_limit()))
    return os.cpu_count() or 1


def divide_resources(settings: SearchSettings, jobs: int, cores: int = 1) -> SearchSettings:
    """Divides the memory and the cores among `jobs` searches that run at once."""
    processes = 1 if jobs == 1 else jobs + 1
    spare = (settings.memory or default_memory_limit()) - processes * (memory_in_use() + MARGIN)
    return settings._replace(memory=max(spare // jobs, MIN_MEMORY), cores=max(cores // jobs, 1))


def workers_that_fit(jobs: int, settings: SearchSettings) -> int:
    """Reduces the number of workers to what the memory limit has room for."""
    room = (settings.memory or default_memory_limit()) // (memory_in_use() + MIN_MEMORY)
    return max(1, min(jobs, room - 1))


def check_jobs(jobs: int) -> None:
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise OptionError(
            f"the number of jobs is {quoted(str(jobs))}; give a number from 1 to {MAX_JOBS:,}"
        )
