"""What holds for the puzzles of one input: where they come from, and the settings in force."""

from collections.abc import Sequence

from rushsolve.errors import PuzzleError
from rushsolve.reading import telling
from rushsolve.reading.cells import DELIMITERS
from rushsolve.reading.entry import Entry
from rushsolve.reading.fields import read_fields
from rushsolve.reading.format import Fit
from rushsolve.reading.limits import MAX_PUZZLE_TEXT
from rushsolve.reading.lines import Line
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.sheet import Sheet

Block = list[Line]

TOO_LONG = f"this is longer than any puzzle, at over {MAX_PUZZLE_TEXT:,} characters"


class Context:
    """Tries how some lines would read here, and makes entries of those that are settled."""

    def __init__(self, options: ReadOptions, source: str | None) -> None:
        self.options = options
        self.source = source
        self.ready: list[Entry] = []
        self.listing = False  # Whether one-line puzzles stand next to the lines at hand.
        self.standing: dict[str, str] | None = None  # Settings for the puzzles to come.
        self.unclaimed: Block = []  # Their lines, until a puzzle has come.
        self.goal_may_follow = False  # Whether the last puzzle came without a goal.

    def sheet(self, block: Sequence[Line], bare: bool = False) -> Sheet:
        return Sheet(block, self.options, self.standing, self.source, bare)

    def fit(self, block: Block, bare: bool = False) -> Fit:
        return telling.fit(self.sheet(block, bare))

    def is_whole(self, block: Block) -> bool:
        sheet = self.sheet(block)
        awaits_goal = sheet.labelled and not sheet.fields.get("goal")
        return not awaits_goal and telling.fit(sheet) is Fit.WHOLE

    def reads(self, block: Block, cleanly: bool = False, bare: bool = False) -> bool:
        """Whether the lines are a valid puzzle; `cleanly`, with nothing assumed."""
        sheet = self.sheet(block, bare)
        try:
            telling.read(sheet)
        except PuzzleError:
            return False
        return not (cleanly and sheet.notes)

    def emit_line(self, line: Line) -> None:
        """A line that is a puzzle and nothing else."""
        self.ready.append(Entry(self.source, line[0], (line,), self.options, self.standing, True))
        self.listing, self.unclaimed = True, []

    def emit_record(self, line: int, block: Block) -> None:
        """Lines that say all there is to say of their puzzle."""
        if sum(len(text) for _, text in block) > MAX_PUZZLE_TEXT:
            self.emit_fault(line, TOO_LONG)
        else:
            self.ready.append(Entry(self.source, line, tuple(block), self.options))

    def emit_fault(self, line: int | None, fault: str) -> None:
        self.ready.append(Entry(self.source, line, fault=fault))

    def emit(self, block: Block) -> None:
        """A puzzle with its titles and settings, or lines that have turned out to be none."""
        sheet = self.sheet(block)
        rows = [line for line in sheet.lines if line[1].strip(DELIMITERS + " ")]
        fields = [line for line in block if read_fields(line[1])]
        if sheet.labelled or (rows and (not self.listing or telling.fit(sheet) > Fit.NO)):
            first = min(rows[:1] + fields[:1])[0]
            self.ready.append(Entry(self.source, first, tuple(block), self.options, self.standing))
            self.listing, self.unclaimed = len(rows) == 1, []
            self.goal_may_follow = sheet.peek("goal") is None
            if not sheet.labelled and fields and fields[0] < rows[0]:
                self.standing = self.sheet(block[: block.index(rows[0])]).fields
            return
        strays = sheet.titles + rows
        for line in strays if self.listing else strays[:1]:
            self.emit_record(line[0], [line])
        if fields:
            self.unclaimed = [line for line in block if line not in strays]
            if self.goal_may_follow and sheet.fields.get("goal", "")[:1].isdigit():
                self.emit_unclaimed()
            else:
                self.standing = sheet.fields

    def emit_unclaimed(self) -> None:
        """Settings that belong to the puzzle before them, if to any."""
        if block := [line for line in self.unclaimed if line[1].strip()]:
            self.ready.append(Entry(self.source, block[0][0], tuple(block), late=True))
        self.unclaimed, self.goal_may_follow = [], False
