"""Makes a puzzle of what the reader saw, or raises an error that holds the best guesses."""

from string import ascii_uppercase
from typing import Any, NamedTuple, cast

import numpy as np

from rushsolve.engine.settings import make_settings
from rushsolve.engine.solver import solve_problem
from rushsolve.errors import PuzzleError, UnclearPictureError, first_few
from rushsolve.families.rushhour.family import RUSH_HOUR
from rushsolve.families.rushhour.rules import RushHourRules, Side, Vehicle
from rushsolve.families.rushhour.target import RIGHT, THIRD_ROW, Exit, find_exit, find_target
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.reading.settings import PuzzleSettings
from rushsolve.screenshots.load import load_picture
from rushsolve.screenshots.naming import colour_of
from rushsolve.screenshots.reader import read_board
from rushsolve.screenshots.reading import NoReading, Reading, RowCol, SeenVehicle

OTHER_LABELS = ascii_uppercase[1:] + "abcdefghijklmnpqrstuvwyz"  # In text, o and x are marks.
MAX_DOUBTS_SHOWN = 2
MAX_CHOICES = 6
MAX_STATES = 50_000
FROM_A_PICTURE = Note("picture", "the board was read from a picture")
REFUSALS = {
    NoReading.NO_BOARD: (
        "no Rush Hour board was found in the picture; take it from straight above, with the "
        "whole board in view, or type the board out"
    ),
    NoReading.SEVERAL_BOARDS: (
        "the picture shows several boards; give a picture of just one, with all of its frame"
    ),
}


class Choice(NamedTuple):
    """A vehicle that may be the target, by its index, and the side by which it would leave."""

    target: int
    exit: Side


def read_screenshot(source: str | bytes, settings: PuzzleSettings) -> Puzzle[Any]:
    """`source` is a file's path, or its contents."""
    if (kind := settings.get("kind")) not in (None, RUSH_HOUR.kind):
        raise PuzzleError(f"a picture can be read only as Rush Hour, and not as {kind}")
    reading = read_board(load_picture(source), settings.size())
    if isinstance(reading, NoReading):
        raise PuzzleError(REFUSALS[reading])
    return puzzle_of(reading, settings)


def puzzle_of(reading: Reading, settings: PuzzleSettings) -> Puzzle[Any]:
    vehicles, notes = _labelled(reading), list[str]([FROM_A_PICTURE])
    given_exit = find_exit(settings).side if settings.get("exit") is not None else None
    guesses: list[Note] = []  # Likely enough to go on with.
    open_questions: list[Note] = []  # The doubts that --target and --exit can settle.

    if (name := settings.get("target")) is not None:
        targets = [find_target(name, vehicles, RIGHT, (reading.height, reading.width), notes)]
    else:
        targets, is_sure = _possible_targets(reading, given_exit)
        if not is_sure:
            open_questions.append(_doubt("target", "it is not clear which vehicle is the target"))
        elif reading.target_reason:
            guess = f"A was taken as the target: it {reading.target_reason}"
            guesses.append(Note("target", f"{guess}; if not, use --target"))

    exits = {at: [given_exit] if given_exit else _possible_exits(reading, at) for at in targets}
    choices = [Choice(at, side) for at in targets for side in exits[at]][:MAX_CHOICES]
    target, exit = choices[0]
    if len(exits[target]) > 1:
        open_questions.append(_doubt("exit", "no exit can be seen"))
    elif not (given_exit or reading.vehicles[target].exit):
        guess = "no exit is marked, so it was taken to be on the right"
        guesses.append(Note("exit", f"{guess}; if not, use --exit"))
    elif not given_exit and exit != "right":
        notes.append(Note("exit", f"the exit seems to be at the {exit}; if not, use --exit"))

    boards = [_puzzle(reading, vehicles, choice) for choice in choices]
    board, doubts = boards[0], _doubts_on_layout(reading, boards[0], settings)
    if doubts or open_questions:
        raise _unclear(doubts, open_questions, boards)
    if _is_unsolvable(board):
        # Apps have no unsolvable levels, so accept one only if nothing about it was guessed.
        warning = "as read, the board has no solution, so it may be misread"
        if guesses:
            raise _unclear([_doubt("unsolvable", warning)], [], boards)
        notes.append(Note("picture", warning))
    elif board.solved:
        notes.append(Note("picture", "as read, the target is at the exit already; check the board"))
    board.notes = (*notes, *guesses)
    return board


def _labelled(reading: Reading) -> list[Vehicle]:
    """Labels don't depend on --target or --exit, so the user can name one seen in a guess."""
    others = iter(OTHER_LABELS)
    return [
        Vehicle("A" if at == reading.targets[0] else next(others), *car[:4])
        for at, car in enumerate(reading.vehicles)
    ]


def _possible_targets(reading: Reading, given_exit: Side | None) -> tuple[list[int], bool]:
    """The likeliest first, and whether that one is beyond doubt. --exit alone never makes it so."""
    targets, cars = list(reading.targets), reading.vehicles
    first = cars[targets[0]]
    is_sure = all(doubt.code != "target" for doubt in reading.doubts)
    if reading.target_reason:  # It is not the red one, so the picture's exit has to bear it out.
        is_borne_out = given_exit in (None, first.exit) if first.exit else first.horizontal
        is_sure = is_sure and is_borne_out
    if given_exit is None:
        return targets, is_sure
    suitable = [at for at, car in enumerate(cars) if _can_leave_by(car, given_exit)]
    if not suitable:
        raise PuzzleError(f"no vehicle in the picture can slide to an exit at the {given_exit}")
    likely = [at for at in targets if at in suitable]
    return likely or suitable, is_sure and bool(likely)


def _can_leave_by(car: SeenVehicle, side: Side) -> bool:
    return Exit(side).suits(Vehicle("", *car[:4]))


def _possible_exits(reading: Reading, target: int) -> list[Side]:
    """The likeliest first. Where none shows, the board may have been photographed from any side."""
    car = reading.vehicles[target]
    if car.exit:
        return [car.exit]
    if not car.horizontal:
        is_high = car.row <= reading.height - car.row - car.length
        return ["bottom", "top"] if is_high else ["top", "bottom"]
    room_on_the_right = reading.width - car.col - car.length
    is_usual = car.row == THIRD_ROW or room_on_the_right >= car.col
    return ["right"] if is_usual else ["left", "right"]


def _puzzle(reading: Reading, vehicles: list[Vehicle], choice: Choice) -> Puzzle[Any]:
    walls = [row * reading.width + col for row, col in reading.walls]
    board = Puzzle(
        RushHourRules(reading.height, reading.width, vehicles, *choice, walls), RUSH_HOUR
    )
    board.notes = (FROM_A_PICTURE,)
    board.notation.seen_colours = {
        vehicle.label: colour_of(np.array(seen.colour))
        for vehicle, seen in zip(vehicles, reading.vehicles, strict=True)
    }
    return board


def _doubt(code: str, sentence: str, cells: tuple[RowCol, ...] = ()) -> Note:
    return Note(code, sentence, cells=cells)


def _doubts_on_layout(reading: Reading, board: Puzzle[Any], settings: PuzzleSettings) -> list[Note]:
    doubts = [_doubt(*doubt) for doubt in reading.doubts if doubt.code != "target"]
    size = reading.height, reading.width
    if (given := settings.size()) and given != size:
        sentence = "the board has {}x{} cells, not {}x{}".format(*size, *given)
        doubts.insert(0, _doubt("extent", sentence))
    rules = cast(RushHourRules, board.rules)
    if rules.walls == (rules.exit_cell(),):
        sentence = "what stands before the exit may be a wall, or a sign for the exit"
        doubts.append(_doubt("cells", sentence, reading.walls))
    return doubts


def _is_unsolvable(board: Puzzle[Any]) -> bool:
    quick_search = make_settings("bfs", max_states=MAX_STATES)
    return solve_problem(board.problem("moves"), quick_search).status == "unsolvable"


def _unclear(
    doubts: list[Note], open_questions: list[Note], boards: list[Puzzle[Any]]
) -> UnclearPictureError:
    """Options are advised only if they settle everything, and then never the exit alone."""
    everything = [*doubts, *open_questions]
    reason = f"the picture is unclear: {first_few([*everything], MAX_DOUBTS_SHOWN)}. "
    if any(doubt.code == "cut-off" for doubt in doubts):
        reason += "Take it again with the whole board in view, or correct"
    elif doubts:
        reason += "Correct"
    else:
        meanings = ", ".join(dict.fromkeys(map(_describe_target, boards)))
        reason += f"Give both --target and --exit ({meanings}), or correct"
    guess = boards[0]
    line = guess.forms.line(guess.rules.start)
    reason += " this best guess with `play --edit`, or as text to give in place of the picture"
    return UnclearPictureError(f"{reason}: {line}", guess, everything, boards)


def _describe_target(board: Puzzle[Any]) -> str:
    rules = cast(RushHourRules, board.rules)
    label, row, col, _, _ = rules.vehicles[rules.target]
    colour = board.notation.seen_colours[label].name
    return f"{label} is the {colour} vehicle at row {row + 1}, column {col + 1}"
