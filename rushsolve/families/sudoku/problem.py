"""Sudoku as a search problem."""

from functools import partial

from rushsolve.engine.budget import Budget
from rushsolve.engine.presets import begin
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.run import Run
from rushsolve.engine.space import Space
from rushsolve.families.sudoku.rules import SudokuCells, SudokuRules
from rushsolve.families.sudoku.space import SudokuSpace


class SudokuProblem(Problem):
    """With `other_than`, that filled grid does not count as a solution."""

    plan = Plan("dfs")
    default_comparison = "dfs", "bfs", "idastar"
    equally_long = True
    all_moves = False

    def __init__(self, rules: SudokuRules, other_than: SudokuCells | None = None) -> None:
        self.arguments = rules, other_than
        self.rules, self.other_than = rules, other_than

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return SudokuSpace(self.rules.start, self.other_than)

    def other_solution(self, solution: list[str]) -> Problem:
        filled = list(self.rules.start)
        for cell, digit in map(self.rules.read_move, solution):
            filled[cell] = digit
        return SudokuProblem(self.rules, tuple(filled))

    def diagnose(self, budget: Budget) -> list[str]:
        from rushsolve.families.sudoku.mistakes import digits_to_check

        return [digits_to_check(self.rules, partial(self._count_solutions, budget))]

    def _count_solutions(self, budget: Budget, cells: SudokuCells, enough: int) -> int:
        """Counts up to `enough`, which is 1 or 2."""
        problem: Problem = SudokuProblem(self.rules.at(cells))
        for count in range(enough):
            run = Run(problem, budget, "dfs")
            run.advance(begin("dfs", problem, budget))
            if run.solution is None:
                return count
            problem = problem.other_solution(run.solution) or problem
        return enough
