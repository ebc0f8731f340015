"""Made-up trees of control groups: the tightest limit is found, and the defaults follow it."""

import os
from functools import partial
from math import inf

import pytest
from running import linux

from rushsolve.engine import cgroups
from rushsolve.engine.memory import default_memory_limit
from rushsolve.engine.workers import usable_cores

pytestmark = linux

TOP = "/sys/fs/cgroup"
V2 = f"30 24 0:26 / {TOP} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
NO_LIMIT = 9223372036854771712  # As version 1 writes it.


def v1(top="/"):
    return "\n".join(
        f"33 25 0:29 {top} {TOP}/{names} rw master:9 - cgroup cgroup rw,{names}"
        for names in ("cpuset", "cpu,cpuacct", "memory")
    )


def quota(group, microseconds):
    folder = f"cpu,cpuacct{group}"
    return {f"{folder}/cpu.cfs_quota_us": microseconds, f"{folder}/cpu.cfs_period_us": 100_000}


# The process's groups, the mounts, the files under TOP, and the memory and cores that they allow.
TREES = {
    "no control groups": ("", "", {}, inf, inf),
    "v2 with no limit": ("0::/a", V2, {"a/memory.max": "max", "a/cpu.max": "max 100000"}, inf, inf),
    "v2 in a container": ("0::/", V2, {"memory.max": 900, "cpu.max": "50000 100000"}, 900, 0.5),
    "v2 nested": (
        "0::/slurm/job:7/step",
        V2,
        {
            "slurm/memory.max": 900,
            "slurm/cpu.max": "150000 100000",
            "slurm/job:7/memory.max": 700,
            "slurm/job:7/step/memory.max": 800,
            "slurm/job:7/step/cpu.max": "40000 10000",
            "slurm/other/memory.max": 1,
        },
        700,
        1.5,
    ),
    "v2 throttled": ("0::/a", V2, {"a/memory.max": 900, "a/memory.high": 600}, 600, inf),
    "v2 mounted elsewhere": (
        "0::/a",
        V2.replace(TOP, rf"{TOP}/my\040tree"),
        {"my tree/a/memory.max": 900},
        900,
        inf,
    ),
    "v1 with no limit": (
        "4:memory:/\n2:cpu,cpuacct:/",
        v1(),
        {"memory/memory.limit_in_bytes": NO_LIMIT} | quota("", -1),
        NO_LIMIT,
        inf,
    ),
    "v1 nested, beside an empty v2": (
        "5:cpuset:/c\n4:memory:/job/step\n2:cpu,cpuacct:/a/b\n0::/",
        v1() + "\n" + V2.replace(TOP, f"{TOP}/unified"),
        {"memory/job/memory.limit_in_bytes": 700, "memory/job/step/memory.limit_in_bytes": NO_LIMIT}
        | quota("/a", 300_000)
        | quota("/a/b", 200_000)
        | quota("/c", 1000),
        700,
        2,
    ),
    "v1 in a container that sees only its own part": (
        "4:memory:/my\\x2dpod/app\n2:cpu,cpuacct:/my\\x2dpod",
        v1(r"/my\134x2dpod"),
        {"memory/memory.limit_in_bytes": 900, "memory/app/memory.limit_in_bytes": 800}
        | quota("", 250_000),
        800,
        2.5,
    ),
    "v1 under a group that is hidden": (
        "4:memory:/pod/app",
        v1("/pod/app"),
        {
            "memory/memory.limit_in_bytes": NO_LIMIT,
            "memory/memory.stat": "cache 1\nhierarchical_memory_limit 500\ntotal_rss 2",
        },
        500,
        inf,
    ),
}


def planted(root, groups, mounts, files):
    files = {f"{TOP}/{name}": text for name, text in files.items()}
    others = "22 1 8:1 / / rw - ext4 /dev/sda1 rw"
    files |= {"/proc/self/cgroup": groups, "/proc/self/mountinfo": f"{others}\n{mounts}"}
    for name, text in files.items():
        path = root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n")
    return str(root)


@pytest.mark.parametrize("name", TREES)
def test_the_tightest_limit_is_found(name, tmp_path):
    *tree, memory, cores = TREES[name]
    root = planted(tmp_path, *tree)
    assert (cgroups.memory_limit(root), cgroups.cpu_limit(root)) == (memory, cores)


@pytest.mark.parametrize("quota, cores", [(10, 1), (250, 3), (9000, 8), ("max", 8)])
def test_the_defaults_follow_the_limits(quota, cores, tmp_path, monkeypatch):
    root = planted(tmp_path, "0::/", V2, {"memory.max": 200 << 20, "cpu.max": f"{quota} 100"})
    for name in "memory_limit", "cpu_limit":
        monkeypatch.setattr(cgroups, name, partial(getattr(cgroups, name), root))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8))
    assert (default_memory_limit.__wrapped__(), usable_cores()) == (100 << 20, cores)
