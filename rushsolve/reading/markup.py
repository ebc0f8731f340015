"""Takes off what YAML, Markdown and programs put round the rows of a grid."""

import re
from collections.abc import Sequence

_ITEM = re.compile(r"\s*+([-*•]) ++(.+)")
_JOINT = re.compile(r"""(?<=["']) ?\+$| \\$|\\n(?=["']$)|\\n\\?$""")
_QUOTED = re.compile(r"""\s*+(["'])(.*?)(?:\\n)?\1""")


def without_bullets(rows: Sequence[str]) -> Sequence[str]:
    if not (first := _ITEM.fullmatch(rows[0])):
        return rows
    bullet, indent = first[1], first.start(2)
    items = [item[2].strip("[]") for item in map(_ITEM.fullmatch, rows) if item]
    if len(items) < len(rows):  # One item may hold all the rows.
        is_aligned = all(len(row) == len(rows[0]) and not row[:indent].strip() for row in rows[1:])
        return [row[indent:] for row in rows] if is_aligned and "." in "".join(rows) else rows
    # Among spaced cells, a dash is an empty cell unless another sign is.
    text = " ".join(items)
    has_empty = not set(".0_o" if rows[1:] else ".0").isdisjoint(re.split("""[ ,"']""", text))
    is_packed = all(" " not in item and len(item) > 2 for item in items)
    return items if bullet not in text and (has_empty or is_packed) else rows


def without_quotes(rows: Sequence[str]) -> Sequence[str]:
    """The rows of a string, which may be written in parts."""
    if rows[1:] and rows[0][:1] == rows[-1][-1:] == '"' and "".join(rows).count('"') == 2:
        return [row.strip('"') for row in rows]
    if not (rows[1:] and all(map(_JOINT.search, rows[:-1]))):
        return rows
    parts = [_JOINT.sub("", row) for row in rows]
    return [quoted[2] if (quoted := _QUOTED.fullmatch(part)) else part for part in parts]
