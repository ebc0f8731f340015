"""Gets the pattern databases: from this process, from the user's cache, or by building them."""

import os
from contextlib import nullcontext
from math import perm

from rushsolve import cache
from rushsolve.engine.budget import Budget, LimitReachedError, Progress
from rushsolve.engine.buffers import zeros
from rushsolve.families.tiles.patterns import LARGE, SMALL, TableBuilder, groups, table_size

VERSION = 1  # Of the tables' contents. A new one gets new files.

_held: dict[str, "Tables"] = {}  # Just the last ones used.


def group_size() -> int:
    """Large tables take 537 MB, and a minute and 2 GB to build, so they have to be asked for."""
    return LARGE if os.environ.get("RUSHSOLVE_TABLES") == "large" else SMALL


class Tables:
    """The tables of all groups, one after another. A build that a limit cuts short can go on."""

    def __init__(self, height: int, width: int, blank: int, size: int, budget: Budget) -> None:
        self.shape = height, width, blank
        self.groups = groups(height, width, blank, size)  # Those that are still to be built.
        self.placings = sum(perm(height * width, len(group)) for group in self.groups)
        length = sum(map(table_size, self.groups))
        budget.claim(length)
        self.bytes = zeros("B", length)
        self.builder: TableBuilder | None = None
        self.offset = self.found = 0

    def build(self, effort: int) -> bool:
        end = self.offset + table_size(self.groups[0])
        if self.builder is None:
            self.builder = TableBuilder(*self.shape, self.groups[0], self.bytes[self.offset : end])
        if self.builder.run(effort):
            self.offset, self.found = end, self.found + self.builder.found
            self.builder = None
            del self.groups[0]
        return not self.groups

    def progress(self, seconds: float) -> Progress:
        found = self.found + (self.builder.found if self.builder else 0)
        task = "building pattern tables, once"
        return Progress(seconds, found, task=task, done=found / self.placings)


def pattern_tables(height: int, width: int, blank: int, size: int, budget: Budget) -> memoryview:
    name = f"tiles-{height}x{width}-blank{blank}-groups{size}-v{VERSION}.bin"
    if name not in _held:
        _held.clear()
        fresh = Tables(height, width, blank, size, budget)
        if cache.read_into(name, fresh.bytes):
            fresh.groups.clear()
        else:
            fresh.bytes = zeros("B", len(fresh.bytes))
        _held[name] = fresh
    tables = _held[name]
    if tables.groups:
        try:
            # Within a time limit, large tables would hardly ever be finished.
            with budget.clock_stopped() if size == LARGE else nullcontext():
                budget.spend(tables.build, tables.progress)
        except LimitReachedError:
            budget.notes.append("the pattern tables are not built yet; run once with wider limits")
            raise
        except BaseException:  # Ctrl-C may strike in mid-step, so the build can't go on.
            _held.clear()
            raise
        if fault := cache.write(name, tables.bytes):
            budget.notes.append(f"the pattern tables were built, but not kept: {fault}")
    return tables.bytes
