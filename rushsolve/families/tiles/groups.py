"""Which tiles share a pattern table.

A board is looked at in two *views*, each with its own groups, and the higher estimate counts. A
table sees how its own tiles get in each other's way, so those of a group should lie close together.
"""

SMALL, LARGE = 6, 8  # The most tiles in a group.

# For the 15-puzzle: the best of two dozen that were tried on random boards. The blank's goal is
# among the a's.
FIFTEEN = {
    SMALL: ("aaaa", "aaac", "bbbc", "bbbc"),
    LARGE: ("aaaa", "aaaa", "bbbb", "bbbb"),
}


def is_symmetric(height: int, width: int, blank: int) -> bool:
    """If so, the second view is the board mirrored in its diagonal, and needs no other tables."""
    return height == width and blank // width == blank % width


def views(height: int, width: int, blank: int, size: int) -> tuple[list[int], list[int]]:
    """The groups of each view, as masks of goal cells. The board is at least as wide as high, and
    the blank's goal is towards the top left."""
    tiles = [cell for cell in range(height * width) if cell != blank]
    if height == width == 4:
        letters = FIFTEEN[size]
        first = _masks({tile: letters[tile // 4][tile % 4] for tile in tiles})
        second = _masks({tile: letters[tile % 4][tile // 4] for tile in tiles})
    else:  # Whole columns as far as possible, from the right and from the left.
        tiles.sort(key=lambda tile: tile % width)
        first = _masks({tile: index // size for index, tile in enumerate(reversed(tiles))})
        second = _masks({tile: index // size for index, tile in enumerate(tiles)})
    return first, first if is_symmetric(height, width, blank) else second


def _masks(group_of: dict[int, object]) -> list[int]:
    masks = dict.fromkeys(group_of.values(), 0)
    for tile, group in group_of.items():
        masks[group] |= 1 << tile
    return list(masks.values())
