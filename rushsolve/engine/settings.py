"""What a user may ask of a search, checked once for the command line and for Python alike."""

import math
import re
from typing import NamedTuple

from rushsolve.engine.budget import Budget, Watcher
from rushsolve.engine.expressions import parse_expression
from rushsolve.engine.functions import ScoreFunction
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.errors import OptionError, quoted, unknown

AUTO_SECONDS = 30.0

_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?) ?(?:([KMGT])I?)?B?", re.I | re.A)


class Settings(NamedTuple):
    algorithm: str
    scorer: str | ScoreFunction | None
    seconds: float  # 0 is no limit.
    memory: int | None

    def budget(self, watcher: Watcher | None = None) -> Budget:
        return Budget(self.seconds, self.memory, watcher)


def make_settings(
    algorithm: str | None = None,
    scorer: str | ScoreFunction | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Settings:
    algorithm = algorithm or ("auto" if scorer is None else "best-first")
    if algorithm not in ALGORITHMS:
        raise OptionError(unknown("algorithm", algorithm, ALGORITHMS))
    if scorer is not None and algorithm != "best-first":
        raise OptionError(
            f"{algorithm} takes no scorer; leave out the algorithm, or use best-first"
        )
    if isinstance(scorer, str):
        parse_expression(scorer)
    if time_limit is None:
        time_limit = AUTO_SECONDS if algorithm == "auto" else 0
    if math.isnan(time_limit) or time_limit < 0:
        raise OptionError(f"the time limit is {time_limit:g}; give seconds, or 0 for none")
    memory = None if memory_limit is None else read_size(str(memory_limit))
    return Settings(algorithm, scorer, time_limit, memory)


def read_size(text: str) -> int:
    match = _SIZE.fullmatch(text.strip())
    size = match and int(float(match[1]) * 1024 ** " KMGT".index((match[2] or " ").upper()))
    if not size or size < 1 << 20:
        raise OptionError(
            f"the memory limit is {quoted(text)}; give 1M or more with a unit, as in 500M or 2G"
        )
    return size
