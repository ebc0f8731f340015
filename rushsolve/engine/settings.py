"""The user's options for a search, checked in one place for the command line and for Python."""

import math
import os
import re
from typing import NamedTuple

from rushsolve.engine.budget import AUTO_SECONDS, Budget, Tracer, Watcher
from rushsolve.engine.expressions import names_estimate, parse_expression
from rushsolve.engine.presets import ALGORITHMS, INFORMED
from rushsolve.engine.run import BEAM_WIDTH, AnyHeuristic, AnyScorer, Tuning
from rushsolve.engine.store import MAX_NODES
from rushsolve.errors import OptionError, quoted, shown, unknown

_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?) ?(?:([KMGT])I?)?B?", re.I | re.A)


class SearchSettings(NamedTuple):
    algorithm: str
    scorer: AnyScorer | None
    seconds: float  # 0 is no limit.
    memory: int | None
    max_states: int | None = None
    trace: Tracer | None = None
    cores: int = 1
    tuning: Tuning = Tuning()
    is_default_time: bool = False  # Whether `seconds` is `auto`'s default, and not the user's.

    def budget(self, watcher: Watcher | None = None) -> Budget:
        limits = self.seconds, self.memory, watcher, self.max_states
        return Budget(*limits, self.trace, self.cores, self.is_default_time)


def make_settings(
    algorithm: str | None = None,
    scorer: AnyScorer | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    trace: Tracer | None = None,
    *,
    heuristic: AnyHeuristic | None = None,
    beam_width: int | None = None,
    seed: int | None = None,
    runs: int | None = None,
) -> SearchSettings:
    """With `max_states`, `auto` has no default time limit, so every machine gives one result."""
    implied = (scorer, "best-first"), (beam_width, "beam"), (heuristic, "astar")
    algorithm = algorithm or next((name for given, name in implied if given is not None), "auto")
    if algorithm not in ALGORITHMS:
        raise OptionError(unknown("algorithm", algorithm, ALGORITHMS))
    if scorer is not None and algorithm != "best-first":
        raise OptionError(
            f"{algorithm} does not use a scorer; leave out the algorithm, or use best-first"
        )
    if isinstance(scorer, str):
        parse_expression(scorer)
    elif scorer is not None and not callable(scorer):
        raise OptionError(f"the scorer must be text or a function, not {shown(scorer)}")
    if heuristic is not None:
        _check_heuristic(heuristic, algorithm, scorer)
    if beam_width is not None and algorithm != "beam":
        raise OptionError(
            f"{algorithm} does not use a beam width; use beam, or leave out the width"
        )
    if seed is not None and not isinstance(seed, int):
        raise OptionError(f"the seed must be a whole number, not {shown(seed)}")
    if seed is None:
        seed = int.from_bytes(os.urandom(3)) if algorithm == "random" else 0
    width = min(_count(beam_width, "the beam width") or BEAM_WIDTH, MAX_NODES)
    tuning = Tuning(heuristic, width, seed, _count(runs, "the number of runs"))
    max_states = _count(max_states, "the limit on states")
    is_default_time = time_limit is None and algorithm == "auto" and max_states is None
    if time_limit is None:
        time_limit = AUTO_SECONDS if is_default_time else 0
    if math.isnan(time_limit) or time_limit < 0:
        raise OptionError(
            f"the time limit is {time_limit:g}; give a number of seconds, or 0 for no limit"
        )
    memory = None if memory_limit is None else read_size(str(memory_limit))
    limits = time_limit, memory, max_states
    return SearchSettings(
        algorithm, scorer, *limits, trace, tuning=tuning, is_default_time=is_default_time
    )


def takes_heuristic(algorithm: str | None, scorer: AnyScorer | None) -> bool:
    if scorer is not None:
        return names_estimate(scorer)
    return algorithm in (*INFORMED, "best-first")


def _check_heuristic(heuristic: AnyHeuristic, algorithm: str, scorer: AnyScorer | None) -> None:
    if isinstance(heuristic, str):
        parse_expression(heuristic, "heuristic")
    elif not callable(heuristic):
        raise OptionError(f"the heuristic must be text or a function, not {shown(heuristic)}")
    if takes_heuristic(algorithm, scorer):
        return
    if scorer is not None:
        raise OptionError(
            "the heuristic replaces the term `estimate` in a scorer, but this scorer has no such "
            "term; leave out the scorer, or write one such as depth+2*estimate"
        )
    raise OptionError(
        f"{algorithm} does not use a heuristic; leave out the algorithm, or use one of "
        f"{', '.join(INFORMED)}"
    )


def _count(number: int | None, name: str) -> int | None:
    if number is not None and (not isinstance(number, (int, float)) or number < 1 or number % 1):
        raise OptionError(f"{name} is {quoted(str(number))}; give a whole number of at least 1")
    return None if number is None else int(number)


def read_size(text: str) -> int:
    match = _SIZE.fullmatch(text.strip())
    size = match and int(float(match[1]) * 1024 ** " KMGT".index((match[2] or " ").upper()))
    if not size or size < 1 << 20:
        raise OptionError(
            f"the memory limit is {quoted(text)}; give at least 1M, with a unit, as in 500M or 2G"
        )
    return size
