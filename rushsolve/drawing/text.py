"""Users' text, made harmless to show."""

from unicodedata import east_asian_width


def printable(text: str) -> str:
    r"""The text on one line, with what a terminal would obey or choke on spelled out: `\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def ems(text: str) -> float:
    """About how wide a text is at most, in a bold font of size 1."""
    return sum(1 if char in "MWmw@" or east_asian_width(char) in "WF" else 0.68 for char in text)
