"""What a booklet tells its reader of each family."""

from rushsolve.drawing.exercise import Guide

GUIDES = {
    "rushhour": Guide(
        "Rush Hour",
        "Drive the {target} car to the exit at the arrows. A vehicle slides only along its length, "
        "and never over another or a wall. A slide of any length is one move.",
        "B+2 slides B two squares right or down, and B-1 one square left or up.",
    ),
    "tiles": Guide(
        "Sliding tiles",
        "Slide one tile at a time into the empty square, until all lie as in the goal.",
        "A move is written as the number of the tile that slides.",
    ),
    "gravebox": Guide(
        "Grave box",
        "Make the middle row look like the goal. A move takes two tiles that lie side by side, "
        "and shifts both by one square, into empty squares.",
        "r2c3D takes the pair whose left tile is in row 2, column 3 down; "
        "U is up, L left and R right.",
        numbered=True,
    ),
    "blocks": Guide(
        "Sliding blocks",
        "Slide the pieces through empty squares, without turning them, until those shown in the "
        "goal are in their places. One piece along any path is one move.",
        "G:DDL takes G two squares down and then one left; U is up and R right.",
    ),
    "pegs": Guide(
        "Peg triangle",
        "A peg jumps over its neighbour into an empty hole, and the neighbour is taken away. "
        "Leave just one peg.",
        "4-1 jumps from hole 4 to hole 1. A hole's number is below it.",
    ),
    "sudoku": Guide(
        "Sudoku",
        "Fill the grid so that every row, every column and every box holds the digits 1 to 9.",
        filled_in=True,
    ),
}


def guide_to(kind: str) -> Guide:
    """Nothing is known of the rules of a model."""
    return GUIDES.get(kind) or Guide("Puzzle" if kind == "model" else kind.capitalize())
