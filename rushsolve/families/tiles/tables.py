"""Gets the pattern databases: from this process, from the user's cache, or by building them."""

import os
import sys
from contextlib import nullcontext
from math import factorial

from rushsolve import cache
from rushsolve.engine.budget import Budget, LimitReachedError, Progress
from rushsolve.engine.buffers import zeros
from rushsolve.families.tiles.groups import LARGE_GROUP, SMALL_GROUP, views
from rushsolve.families.tiles.patterns import Placings, TableBuilder
from rushsolve.notes import Note

VERSION = 2  # Raise it when the tables' contents change, so that old cache files are not read.

_loaded: dict[str, "Tables"] = {}  # Only the most recently used tables stay in memory.


def group_size() -> int:
    """Large tables take long to build, so they have to be asked for."""
    return LARGE_GROUP if os.environ.get("RUSHSOLVE_TABLES") == "large" else SMALL_GROUP


class Tables:
    """The tables of all groups, one after another. A build stopped by a limit can be resumed."""

    def __init__(self, name: str, height: int, width: int, blank: int, size: int) -> None:
        self.name = name
        self.blank = blank
        self.views = views(height, width, blank, size)
        groups = sorted({*self.views[0], *self.views[1]})
        self.placings = Placings(height, width, {group.bit_count() for group in groups})
        self.starts: dict[int, int] = {}  # The offset of each group's table, in words.
        self.length = 0
        for group in groups:
            self.starts[group] = self.length
            self.length += self.placings.table_words(group)
        # The checksum covers this too, so a file of other tables is never mistaken for these.
        self.contents = f"{name} {self.starts} {sys.byteorder}"

        self.words = zeros("Q", 0)
        self.unbuilt = groups
        self.builder: TableBuilder | None = None
        self.found = 0
        sizes = [group.bit_count() for group in groups]
        self.total = sum(len(self.placings.shapes[size]) * factorial(size) for size in sizes)

    def load(self) -> bool:
        words = zeros("Q", self.length)
        if cache.read(self.name, self.contents, words):
            self.words, self.unbuilt = words, []
        return not self.unbuilt

    def build(self, effort: int) -> bool:
        if self.builder is None:
            group = self.unbuilt[0]
            out = self.words[self.starts[group] :][: self.placings.table_words(group)]
            self.builder = TableBuilder(self.placings, group, self.blank, out)
        if self.builder.run(effort):
            self.found += self.builder.found
            self.builder = None
            del self.unbuilt[0]
        return not self.unbuilt

    def progress(self, seconds: float) -> Progress:
        found = self.found + (self.builder.found if self.builder else 0)
        task = "building pattern tables (first time only)"
        return Progress(seconds, found, task=task, done=found / self.total)


def pattern_tables(height: int, width: int, blank: int, budget: Budget, size: int = 0) -> Tables:
    size = size or group_size()
    name = f"tiles-{height}x{width}-blank{blank}-groups{size}-v{VERSION}.bin"
    if name not in _loaded:
        _loaded.clear()
        tables = Tables(name, height, width, blank, size)
        budget.claim(8 * tables.length)
        if not tables.load():
            largest = max(map(tables.placings.table_words, tables.unbuilt))
            budget.claim(8 * (tables.length + 2 * largest))  # The builder needs two work arrays.
            tables.words = zeros("Q", tables.length)
        _loaded[name] = tables
    tables = _loaded[name]
    if tables.unbuilt:
        try:
            # Within a time limit, large tables would hardly ever be finished.
            with budget.clock_stopped() if size == LARGE_GROUP else nullcontext():
                budget.spend(tables.build, tables.progress)
        except LimitReachedError:
            sentence = (
                "a limit was reached while the pattern tables were being built; run once with "
                "higher limits, so that they can be finished and saved"
            )
            budget.notes.append(Note("no-tables", sentence))
            raise
        except BaseException:  # Ctrl-C may come in mid-step, so the build can't be resumed.
            _loaded.clear()
            raise
        if error := cache.write(name, tables.contents, tables.words):
            sentence = f"the pattern tables were built, but could not be saved: {error}"
            budget.notes.append(Note("tables-not-kept", sentence))
    return tables
