"""Gets the pattern databases: from this process, from the user's cache, or by building them."""

from math import perm

from rushsolve import cache
from rushsolve.families.tiles.patterns import GroupSpace, fill_table, groups, table_size
from rushsolve.search.bfs import Flood
from rushsolve.search.budget import Budget, Progress
from rushsolve.search.buffers import zeros

VERSION = 1  # Of the tables' contents. A new one gets new files.

_loaded: dict[str, memoryview] = {}  # Just the last one used.


def pattern_tables(height: int, width: int, blank: int, budget: Budget) -> memoryview:
    """The tables of all groups, one after another."""
    name = f"tiles-{height}x{width}-blank{blank}-v{VERSION}.bin"
    if name not in _loaded:
        _loaded.clear()
        size = sum(map(table_size, groups(height, width, blank)))
        budget.claim(size)
        tables = zeros("B", size)
        if not cache.read_into(name, tables):
            tables = zeros("B", size)
            _build(tables, height, width, blank, budget)
            if fault := cache.write(name, tables):
                budget.notes.append(f"the pattern tables were built, but not kept: {fault}")
        _loaded[name] = tables
    return _loaded[name]


def _build(tables: memoryview, height: int, width: int, blank: int, budget: Budget) -> None:
    parts = groups(height, width, blank)
    placings = [perm(height * width, len(group)) for group in parts]
    offset = 0
    for index, group in enumerate(parts):
        space = GroupSpace(height, width, blank, group)
        flood = Flood(space, budget, [space.start])

        def progress(seconds: float, flood: Flood = flood, index: int = index) -> Progress:
            # A placing has about one and a half regions that the blank can be in.
            done = sum(placings[:index]) + min(flood.expanded / 1.5, placings[index])
            task = "building pattern tables, once"
            return Progress(seconds, flood.expanded, task=task, done=done / sum(placings))

        budget.spend(flood.run, progress)
        fill_table(tables[offset : offset + table_size(group)], flood)
        offset += table_size(group)
