"""Numbers and cells in messages."""

from collections.abc import Sequence


def format_number(number: float) -> str:
    return f"{number:,}" if isinstance(number, int) else f"{number:,.10g}"


def counted(number: float, noun: str) -> str:
    return f"{format_number(number)} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def rough_duration(seconds: float) -> str:
    """An estimate with two significant digits, in the largest unit that gives a number over 1."""
    units = {"year": 31_557_600, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
    unit = next((unit for unit, size in units.items() if seconds >= 2 * size), "second")
    return counted(max(1, round(float(f"{seconds / units[unit]:.2g}"))), unit)


def amount(number: float, measure: str) -> str:
    """A number of `moves` or `steps`, or an amount of `cost`, in words."""
    return (
        f"a cost of {format_number(number)}" if measure == "cost" else counted(number, measure[:-1])
    )


def cell_name(cell: int, width: int) -> str:
    """A cell as messages name it, counted from 1."""
    return f"row {cell // width + 1}, column {cell % width + 1}"


def listed(names: Sequence[str], last_joint: str = "and") -> str:
    """As in `a, b and c`."""
    return f" {last_joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
