"""The Towers of Hanoi: move the tower from peg A to peg C. Four discs take 15 moves.

Try: rushsolve animate --model puzzles/models/hanoi.py
"""

DISCS = 4
PEGS = "ABC"

initial = "A" * DISCS  # The peg of each disc, from the smallest up.
goal = "C" * DISCS  # This also says that every move can be undone.


def moves(state):
    for peg in PEGS:
        if peg in state:
            smaller = state[: state.index(peg)]
            yield from (peg + to for to in PEGS if to != peg and to not in smaller)


def apply(state, move):
    return state.replace(move[0], move[1], 1)


def is_goal(state):
    return state == goal


def show(state):
    towers = ["".join(str(n) for n, on in enumerate(state, 1) if on == peg) for peg in PEGS]
    columns = [tower.rjust(DISCS, ".") for tower in towers]
    return "\n".join(" ".join(row) for row in zip(*columns, strict=True))
