"""Gets the pattern databases: from this process, from the user's cache, or by building them."""

import os
from contextlib import nullcontext
from functools import partial
from math import perm

from rushsolve import cache
from rushsolve.families.tiles.patterns import LARGE, SMALL, TableBuilder, groups, table_size
from rushsolve.search.budget import Budget, Progress
from rushsolve.search.buffers import zeros

VERSION = 1  # Of the tables' contents. A new one gets new files.

_loaded: dict[str, memoryview] = {}  # Just the last one used.


def group_size() -> int:
    """Large tables take 512 MB, and a minute and 2 GB to build, so they have to be asked for."""
    return LARGE if os.environ.get("RUSHSOLVE_TABLES") == "large" else SMALL


def pattern_tables(height: int, width: int, blank: int, size: int, budget: Budget) -> memoryview:
    """The tables of all groups, one after another."""
    name = f"tiles-{height}x{width}-blank{blank}-groups{size}-v{VERSION}.bin"
    if name not in _loaded:
        _loaded.clear()
        parts = groups(height, width, blank, size)
        length = sum(map(table_size, parts))
        budget.claim(length)
        tables = zeros("B", length)
        if not cache.read_into(name, tables):
            tables = zeros("B", length)
            # Within a time limit, large tables would never be finished.
            with budget.clock_stopped() if size == LARGE else nullcontext():
                _build(tables, height, width, blank, parts, budget)
            if fault := cache.write(name, tables):
                budget.notes.append(f"the pattern tables were built, but not kept: {fault}")
        _loaded[name] = tables
    return _loaded[name]


def _build(
    tables: memoryview, height: int, width: int, blank: int, parts: list[list[int]], budget: Budget
) -> None:
    placings = sum(perm(height * width, len(group)) for group in parts)
    offset = done = 0

    def progress(builder: TableBuilder, seconds: float) -> Progress:
        found = done + builder.found
        return Progress(seconds, found, task="building pattern tables, once", done=found / placings)

    for group in parts:
        end = offset + table_size(group)
        builder = TableBuilder(height, width, blank, group, tables[offset:end])
        budget.spend(builder.run, partial(progress, builder))
        offset, done = end, done + builder.found
        del builder  # Before the next one takes as much memory again.
