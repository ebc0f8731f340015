"""Any text is a scorer that a search can run with, or is refused with our own error."""

import sys

import atheris

with atheris.instrument_imports(include=["rushsolve.engine.expressions"]):
    from rushsolve.engine.expressions import parse_expression

from rushsolve import OptionError, parse, solve

(PUZZLE,) = parse("..B./AAB./..../....")


def score(data: bytes) -> None:
    text = data.decode(errors="replace")
    try:
        parse_expression(text)  # First, so that no text is run as FILE.py:FUNCTION.
        result = solve(PUZZLE, scorer=text)
    except OptionError:
        return
    assert result.status == "solved"


if __name__ == "__main__":
    atheris.Setup(sys.argv, score)
    atheris.Fuzz()
