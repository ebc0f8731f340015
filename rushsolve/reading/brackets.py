"""JSON, Python and NumPy lists and objects, read leniently and a line at a time."""

import re
from collections.abc import Iterator
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.reading.limits import MAX_NESTING, MAX_VALUES

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')|(?P<open>[\[({])|(?P<close>[\])}])"""
    r"""|(?P<remark>(?:\# [^\W\d]{2}|//).*)|(?P<word>[^\s,;:\[\](){}]++)"""
)


class Brackets:
    """One outermost list or object. Its values are strings, None, lists and dicts."""

    def __init__(self, remarks: bool = True) -> None:
        self._remarks = remarks
        self._open: list[tuple[str, list[Any]]] = []
        self._count = 0
        self.closed = False
        self.rest = ""  # What follows the last bracket on its line.

    def feed(self, text: str) -> Iterator[Any]:
        """The items of the outermost list, or the outermost object, that this line completes."""
        for token in _TOKEN.finditer(text):
            kind = token.lastgroup
            if kind == "remark" and self._remarks:
                continue
            if kind == "open":
                if len(self._open) == MAX_NESTING:
                    raise PuzzleError(f"the brackets are nested more than {MAX_NESTING} deep")
                self._open.append((token[0], []))
                continue
            value = self._close(token[0]) if kind == "close" else _scalar(token[0], kind)
            if not self._open:
                self.closed, self.rest = True, text[token.end() :]
                yield from [value] if isinstance(value, dict) else []
                return
            if len(self._open) == 1 and self._open[0][0] != "{":
                self._count = 0
                yield value
            else:
                self._add(value)

    def _add(self, value: Any) -> None:
        self._count += 1
        if self._count > MAX_VALUES:
            raise PuzzleError(f"over {MAX_VALUES:,} values in one object; use JSON lines")
        self._open[-1][1].append(value)

    def _close(self, bracket: str) -> Any:
        opening, items = self._open.pop()
        if bracket != _CLOSING[opening]:
            raise PuzzleError(f"{opening} is closed by {bracket}; mend the brackets")
        return (
            dict(zip(map(str, items[::2]), items[1::2], strict=False)) if bracket == "}" else items
        )


def _scalar(text: str, kind: str | None) -> str | None:
    if kind != "string":
        if text[-1] == "." and text[:-1].isdigit() and len(text) < 4:  # NumPy's floats.
            return text[:-1]
        return None if text in ("null", "None") else text
    if "\\" in text:
        import json

        try:
            return str(json.loads(f'"{text[1:-1]}"'))
        except ValueError:
            pass
    return text[1:-1]
