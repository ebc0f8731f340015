"""The messages that a game gives its player, on the full screen and in line mode."""

from rushsolve.game.coach import Coach, GameHint, HintLevel, KnownSolution
from rushsolve.game.progress import Score
from rushsolve.game.session import Session
from rushsolve.game.state import Game, PieceGroup, Turn
from rushsolve.notation import with_notation
from rushsolve.wording import amount, counted, format_number

TWO_STARS = 1.25  # A game up to this many times par gets two stars.
STARS_RULE = (
    "Par is the length of a shortest solution. You get three stars for matching par with no "
    "hints, and two for at most 25% over par. You get only one if hints gave most of the moves."
)
NOUNS = {"target": "vehicle", "digit": "the sign"}


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def length(game: Game) -> str:
    return amount(game.count, game.unit)


def objective(turn: Turn) -> str:
    scene = turn.scene
    if any(len(shift.group) == 2 for shift in turn.shifts):
        return "Move two tiles at a time, side by side, until they match the goal."
    if scene.board.exit:
        target = f"the {scene.target_colour} one"
        return f"Slide the vehicles along their length, until {target} can drive out."
    if scene.board.holes:
        left = "the pegs match the goal" if scene.goal else "one is left"
        return f"Jump a peg over its neighbour to take it, until {left}."
    return "Move the pieces until they match the goal." if scene.goal else ""


def rules(game: Game) -> str:
    rules = game.puzzle.look.guide.rules.replace("{target}", game.now.scene.target_colour)
    return rules or "Pick moves until the goal is reached."


def pieces(turn: Turn, group: PieceGroup) -> str:
    """As in `vehicle B`, `the green vehicle F`, or `tiles 2 and 6`."""
    scene = turn.scene
    first = scene.pieces[group[0]]
    if scene.board.numbered and not first.label:  # Its hole's number is hidden under it.
        return f"the {first.shape} in row {first.row + 1:g} column {first.col + 1:g}"
    noun = NOUNS.get(first.shape, first.shape) + "s" * (len(group) > 1)
    names = " and ".join(scene.board.name_of(scene.pieces[key]) for key in group)
    colour = scene.target_colour if first.shape == "target" else first.colour.name
    if not colour:
        return f"{noun} {names}"
    is_named_by_colour = names.replace("_", " ") == colour
    return f"the {colour} {noun}" if is_named_by_colour else f"the {colour} {noun} {names}"


def move(turn: Turn, move: str) -> str:
    """A move in words, followed by its notation if that differs."""
    return with_notation(turn.puzzle.notation.say(turn.state, move), [move])


def par(session: Session) -> str:
    start = session.game.turns[0]
    if session.par is not None:
        return f"par {format_number(session.par)}"
    if session.coach.is_dead_end(start):
        return "unsolvable"
    return "no par proved" if session.coach.is_final(start) else "no par yet"


def moves_left(coach: Coach, turn: Turn) -> str:
    known = coach.known_solution(turn)
    if known is None or known.solution is None:
        return "dead end" if coach.is_dead_end(turn) else "? left"
    left = format_number(coach.game.length(turn, known.solution))
    return f"{left} left" if known.proved else f"at most {left} left"


def last_move(coach: Coach) -> str:
    """A warning if the last move is proved not to have brought the goal nearer."""
    if len(coach.game.turns) < 2:
        return ""
    before, now = coach.game.turns[-2:]
    if coach.is_dead_end(now):
        if coach.known_solution(before) and not coach.is_dead_end(before):
            return "That move made the goal unreachable. Undo it."
        return "The goal can't be reached from here."
    old, new = coach.distance(before), coach.distance(now)
    if old is None or new is None or new < old:
        return ""
    return (
        "That move led away from the goal." if new > old else "You are no nearer to the goal yet."
    )


def hint(hint: GameHint) -> str:
    if hint.level == HintLevel.PIECE:
        text = f"Move {pieces(hint.turn, hint.shift.group)}"
    elif hint.level == HintLevel.MOVE:
        text = f"Next: {move(hint.turn, hint.shift.move)}"
    else:
        text = f"The rest: {' '.join(hint.solution)}"
    why = f" {hint.why}" if hint.why and hint.level == HintLevel.MOVE else ""
    return f"{text}.{why}" + ("" if hint.known.proved else " A shorter solution may exist.")


def why_no_hint(game: Game, known: KnownSolution) -> str:
    if not known.proved:
        return sentence(f"no hint: {known.reason or 'no solution was found within the limits'}")
    if game.moves:
        return "The goal can't be reached from here. Undo some moves, or restart."
    reason = f" {sentence(known.reason)}" if known.reason else ""
    return f"This puzzle is proved to be unsolvable.{reason}"


def caveat(known: KnownSolution) -> str:
    return "" if known.proved else " (not proved shortest)"


def stars(score: Score, par: float | None) -> str:
    """Three stars for par with no hints, two for coming close, and one if hints did the work."""
    if par is None or score.guided or score.length > par * TWO_STARS:
        return "★☆☆"
    return "★★★" if score.length <= par and not score.hints else "★★☆"


def win(session: Session) -> str:
    game, par, before = session.game, session.par, session.best_before
    helped = f" with {counted(game.hints, 'hint')}" if game.hints else ""
    if par is None:
        compared = "par is not known"
    elif over := round(game.count - par, 9):
        compared = f"{format_number(over)} over par"
    else:
        compared = "that is par" if game.hints else "that is par, a perfect game"
    record = " A new best!" if before and game.score.rank()[:2] < before.rank()[:2] else ""
    if game.score.guided:
        record += " Hints gave most of the moves."
    return f"Solved in {length(game)}{helped}: {compared}.{record}"
