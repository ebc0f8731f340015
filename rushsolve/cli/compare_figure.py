"""`compare --save`: keeps the runs as they come, and draws them at the end."""

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

from rushsolve.api.compare import for_chart
from rushsolve.cli.comparing import Comparison, RunTrials, TrialResult
from rushsolve.cli.output import complain, tell
from rushsolve.cli.records import Record
from rushsolve.cli.supervision import run_supervised
from rushsolve.drawing.themes import LIGHT, theme_named
from rushsolve.errors import OptionError
from rushsolve.page import is_page
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.wording import duration

if TYPE_CHECKING:
    from rushsolve.graphs.search_trails import Attempt


class ComparisonFigure:
    def __init__(self, path: str, theme: str | None) -> None:
        from rushsolve.graphs.figures import check_figure
        from rushsolve.page.document import check_page

        if is_page(path):
            check_page(path, theme)
        else:
            check_figure(path)
        self.path, self.theme = path, theme
        self.rows: list[dict[str, Record]] = []  # For each puzzle, how each search did.
        self.latest: dict[str, Record] = {}  # Each search's latest record, in full.

    def check_many(self) -> None:
        if is_page(self.path):
            raise OptionError(
                "an .html page can only replay the searches of one puzzle; "
                "for a chart of many puzzles, save a .png"
            )

    def watch(self, run: RunTrials, take: Callable[[TrialResult], object], send: Send) -> int:
        """Does what `run` does."""

        def keep(result: TrialResult) -> None:
            if result.searches:
                if result.record["search"] == result.searches[0]:
                    self.rows.append({})
                self.rows[-1][result.record["search"]] = for_chart(result.record)
                self.latest[result.record["search"]] = result.record
            take(result)

        return run(keep, send)

    def save(self, comparison: Comparison, only: Entry | None) -> None:
        """`only` is the puzzle, if there is just one."""
        if not self.rows:
            complain("no search could be run, so nothing was saved")
            return
        began = perf_counter()
        if only is None:
            from rushsolve.graphs.chart import save_chart

            save_chart(self.rows, comparison.metric, self.path, theme_named(self.theme, LIGHT))
        else:
            from rushsolve.graphs.search_trails import Attempt

            attempts = [
                Attempt(name, comparison.task(name).settings, run)
                for name, run in self.latest.items()
            ]
            run_supervised(_save_searches, only, comparison.metric, attempts, self.path, self.theme)
        tell(f"Saved as {self.path}")
        if 0 < (comparison.limits.time_limit or 0) < (seconds := perf_counter() - began):
            tell(
                f"Note: drawing took {duration(seconds)}; "
                "--time-limit stops each search, but not the drawing"
            )


def _save_searches(
    entry: Entry, metric: str, attempts: "list[Attempt]", path: str, theme: str | None
) -> None:
    if is_page(path):
        from rushsolve.page.document import save_replay
        from rushsolve.page.searches import page_searches

        save_replay(page_searches(entry.puzzle(), metric, attempts), path, theme)
    else:
        from rushsolve.graphs.search_figure import save_searches

        save_searches(entry.puzzle(), metric, attempts, path, theme_named(theme, LIGHT))
