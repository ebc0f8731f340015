"""Reads scorer expressions such as `depth+2*manhattan,depth`."""

import re
from functools import lru_cache

from rushsolve.engine.problem import Problem
from rushsolve.engine.scorers import DEPTH, ESTIMATE, MAX_TERMS, Expression, Sum
from rushsolve.errors import OptionError, quoted, unknown

MAX_CHARACTERS = 1000
MAX_WEIGHT = 1_000_000
DECIMALS = 3  # Weights are scaled to whole numbers, so that ties are exact.
SCALE: int = 10**DECIMALS

_NAME = re.compile(r"[^\W\d]\w*")
_WEIGHT = re.compile(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?")

NamedSums = tuple[tuple[tuple[int, str], ...], ...]


def compile_expression(text: str, problem: Problem, role: str = "scorer") -> Expression:
    terms = {"depth": DEPTH} | {name: index for index, name in enumerate(problem.terms)}
    terms |= dict.fromkeys(problem.estimate_names, ESTIMATE)
    sums = parse_expression(text, role)
    for name in (name for pairs in sums for _, name in pairs if name not in terms):
        raise OptionError(unknown(f"{role} term", name, terms))
    admissible = _lower_bounds(problem)
    return Expression([[(w, terms[name]) for w, name in pairs] for pairs in sums], admissible)


def compile_heuristic(text: str, problem: Problem) -> tuple[Sum, bool]:
    """The terms of the first sum but `depth`, and whether they add up to a lower bound."""
    first = compile_expression(text, problem, "heuristic").sums[0]
    terms = [(weight, term) for weight, term in first if weight and term != DEPTH]
    return terms, Expression([[(SCALE, DEPTH), *terms]], _lower_bounds(problem)).proves


def _lower_bounds(problem: Problem) -> list[int]:
    return [ESTIMATE, *(index for index, is_one in enumerate(problem.terms.values()) if is_one)]


def names_estimate(scorer: object) -> bool:
    """Whether a scorer is an expression with the term that a heuristic stands for."""
    sums = parse_expression(scorer) if isinstance(scorer, str) else ()
    return any(name == "estimate" for pairs in sums for _, name in pairs)


@lru_cache(maxsize=64)
def parse_expression(text: str, role: str = "scorer") -> NamedSums:
    """Returns the comma-separated sums, each as pairs of a scaled weight and a term's name."""
    if len(text) > MAX_CHARACTERS or text.count("+") + text.count(",") >= MAX_TERMS:
        raise OptionError(
            f"the {role} is too long: it can have at most {MAX_TERMS} terms and "
            f"{MAX_CHARACTERS:,} characters"
        )
    return tuple(
        tuple(_product(term, role) for term in part.split("+")) for part in text.split(",")
    )


def unscaled(number: int) -> float:
    return number / SCALE if number % SCALE else number // SCALE


def _product(text: str, role: str) -> tuple[int, str]:
    factors = [factor.strip() for factor in text.split("*")]
    names = [factor for factor in factors if _NAME.fullmatch(factor)]
    if len(names) != 1 or len(factors) > 2:
        what = f"can't read {quoted(text.strip())}" if text.strip() else "a term is missing"
        form = "joined by + or by commas, as in depth+2*estimate,depth"
        form = form if role == "scorer" else "joined by +, as in 2*estimate"
        raise OptionError(f"{what} in the {role}; write terms {form}, or FILE.py:FUNCTION")
    factors.remove(names[0])
    return _weight(factors[0] if factors else "1"), names[0].lower()


def _weight(text: str) -> int:
    match = _WEIGHT.fullmatch(text)
    if match:
        whole, fraction = match[1], (match[2] or "").rstrip("0")
        scaled = int(whole + fraction.ljust(DECIMALS, "0"))
        if len(fraction) <= DECIMALS and scaled <= MAX_WEIGHT * SCALE:
            return scaled
    raise OptionError(
        f"the weight {quoted(text)} must be a plain number from 0 to {MAX_WEIGHT:,}, "
        f"with at most {DECIMALS} decimals"
    )
