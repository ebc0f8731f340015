"""Water jugs: with a tap and jugs of 3 and 5 litres, measure 4 litres. It takes 6 moves.

Try: rushsolve solve --model puzzles/models/jugs.py
"""

SIZES = {"small": 3, "large": 5}

initial = {"small": 0, "large": 0}


def moves(jugs):
    for jug, other in ("small", "large"), ("large", "small"):
        if jugs[jug] < SIZES[jug]:
            yield f"fill-{jug}"
        if jugs[jug]:
            yield f"empty-{jug}"
        if jugs[jug] and jugs[other] < SIZES[other]:
            yield f"pour-{jug}"


def apply(jugs, move):
    action, jug = move.split("-")
    if action != "pour":
        return jugs | {jug: SIZES[jug] if action == "fill" else 0}
    other = "large" if jug == "small" else "small"
    litres = min(jugs[jug], SIZES[other] - jugs[other])
    return {jug: jugs[jug] - litres, other: jugs[other] + litres}


def key(jugs):
    return jugs["small"], jugs["large"]


def is_goal(jugs):
    return 4 in jugs.values()


def show(jugs):
    return f"{jugs['small']} {jugs['large']}"
