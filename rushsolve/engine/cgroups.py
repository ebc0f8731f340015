"""The limits that Docker, Kubernetes, Slurm or systemd set through Linux's control groups.

No maintained library reads these. psutil and `os.process_cpu_count` know nothing of them, and loky
reads only the CPU quota of the top group, which misses that of a Slurm job or a systemd service.
It also takes 60 ms to import, where a whole run may take 200.
"""

import math
import os
from collections.abc import Iterator

_MEMORY_FILES = "memory.max", "memory.high", "memory.limit_in_bytes"  # The last is version 1's.


def memory_limit(root: str = "") -> float:
    """In bytes, or infinite. `root` is a prefix for every path."""
    limits = []
    for group in _groups("memory", root):
        limits += [read_text(f"{group}/{name}") for name in _MEMORY_FILES]
        if limits[-1]:  # Version 1 also tells the limit of groups that a container can't see.
            figures = read_text(f"{group}/memory.stat")
            limits += figures.partition("hierarchical_memory_limit")[2].split()[:1]
    return min((int(limit) for limit in limits if limit.isdigit()), default=math.inf)


def cpu_limit(root: str = "") -> float:
    """In cores, perhaps a fraction of one, or infinite."""
    limits = []
    for group in _groups("cpu", root):
        quota, _, period = read_text(f"{group}/cpu.max").partition(" ")
        quota = quota or read_text(f"{group}/cpu.cfs_quota_us")
        period = period or read_text(f"{group}/cpu.cfs_period_us")
        if quota.isdigit() and period.isdigit():
            limits.append(int(quota) / int(period))
    return min(limits, default=math.inf)


def _groups(controller: str, root: str) -> Iterator[str]:
    """The folders of this process's group and of the groups above it, whose limits all apply."""
    paths: dict[str, str] = {}  # By controller. Version 2 has one tree for all, which has no name.
    for line in read_text(f"{root}/proc/self/cgroup").splitlines():
        names, _, path = line.partition(":")[2].partition(":")
        paths |= dict.fromkeys(names.split(","), path)
    name = controller if controller in paths else ""
    for top, folder in _mounts(name, root):
        yield folder
        # A container may be shown just its own part of the tree.
        path = paths.get(name, "")
        if f"{path}/".startswith(f"{top}/") and "/.." not in path:
            for part in path.removeprefix(top).split("/"):
                if part:
                    yield (folder := f"{folder}/{part}")


def _mounts(controller: str, root: str) -> Iterator[tuple[str, str]]:
    """For each mount of a controller's tree: the group at its top, and that group's folder."""
    for line in read_text(f"{root}/proc/self/mountinfo").split("\n"):
        mount, _, system = line.partition(" - cgroup " if controller else " - cgroup2 ")
        if system and (not controller or controller in system.split()[-1].split(",")):
            top, folder = map(_unescaped, mount.split(" ")[3:5])
            yield top.rstrip("/"), root + folder


def _unescaped(path: str) -> str:
    first, *rest = path.split("\\")  # Each of the rest begins with three octal digits.
    return first + "".join(chr(int(part[:3], 8)) + part[3:] for part in rest)


def read_text(path: str) -> str:
    """Reads one of the kernel's files. A missing file counts as empty."""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read().strip())
    except OSError:
        return ""
