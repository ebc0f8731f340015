"""How much memory this process uses, and how much the machine or container has."""

import mmap
import os
import sys
from functools import cache

_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def memory_in_use(process: int | None = None) -> int:
    """Of this process, or of another. One that has ended uses none."""
    if sys.platform == "linux":
        return int(_read(f"/proc/{process or 'self'}/statm", "0 0").split()[1]) * mmap.PAGESIZE
    import psutil

    try:
        return int(psutil.Process(process).memory_info().rss)
    except psutil.Error:
        return 0


@cache
def default_memory_limit() -> int:
    """Half of what there is."""
    if sys.platform == "linux":
        sizes = [os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE]
        limits = [_read(path, "max") for path in (*_CONTAINER_LIMITS, *_group_limits())]
        return min(sizes + [int(limit) for limit in limits if limit.isdigit()]) // 2
    import psutil

    return int(psutil.virtual_memory().total) // 2


def _group_limits() -> list[str]:
    """Slurm and systemd set their limits on this process's control group, or on one above it."""
    for line in _read("/proc/self/cgroup", "").splitlines():
        if line.startswith("0::"):
            parts = line[3:].split("/")
            groups = ("/".join(parts[:end]) for end in range(2, len(parts) + 1))
            return [f"/sys/fs/cgroup{group}/memory.max" for group in groups]
    return []


def _read(path: str, otherwise: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read().strip())
    except OSError:
        return otherwise
