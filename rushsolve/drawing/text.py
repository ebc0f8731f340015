"""Users' text, made harmless to show."""


def printable(text: str) -> str:
    r"""The text on one line, with what a terminal would obey or choke on spelled out: `\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
