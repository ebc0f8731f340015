"""When to give up. It goes by the attempts in their order, and never by the clock."""

from rushsolve.generating.maker import Attempts

FEWEST_FAILURES = 8
HOPELESS = 10  # With nothing near the length wanted, patience is so many times shorter.
MOST_REPEATS = 300
FORGIVEN = 20  # Repeats, for each new puzzle.
FIRST_REPEATS = 40  # In version 1.0: old boards in a row, for each one made.


class Patience:
    def __init__(self, attempts: Attempts, least: int) -> None:
        self.attempts, self.least = attempts, least
        self.longest = 0  # The most moves of any attempt.
        self.new = self.repeats = 0
        self.failures = self.work = 0  # Since the last new puzzle.

    def note(self, moves: int, work: int, is_new: bool, is_repeat: bool) -> None:
        self.longest = max(self.longest, moves)
        self.new += is_new
        self.repeats += is_repeat
        self.failures += 1
        self.work += work
        if is_new:
            self.failures = self.work = 0
            self.repeats = 0 if self.attempts.is_first_edition else max(self.repeats - FORGIVEN, 0)

    def has_run_out(self) -> bool:
        patience = self.attempts.patience
        if self.attempts.is_first_edition:
            return self.repeats >= FIRST_REPEATS * max(self.new, 5) or self.work > patience
        if 3 * self.longest < 2 * self.least:
            patience //= HOPELESS
        is_tired = self.failures >= FEWEST_FAILURES and self.work > patience
        return is_tired or self.repeats >= MOST_REPEATS
