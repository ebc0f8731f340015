"""Playing, without a screen: the game, its coach, the pack, saved progress and line mode."""

import io
import json
import multiprocessing
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest
from running import EASY, LOCK, ROOT, STUCK, started

import rushsolve
from rushsolve.drawing.colouring import distinct_colours
from rushsolve.engine.settings import make_settings
from rushsolve.game.draft import Draft, blank_board
from rushsolve.game.levels import Level, bundled
from rushsolve.game.progress import SavedGame, SavedGames, Score
from rushsolve.game.session import Session
from rushsolve.game.state import Game
from rushsolve.game.steering import Steering

BLOCKS = "kind: blocks; start: A../.../.B.; goal: .../.../A.."
PEGS = "./xx/xxx/xxxx/xxxxx"


def puzzle_of(text):
    return rushsolve.parse(text)[0]


@pytest.fixture
def play(cli, monkeypatch):
    def run(typed, *args):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return cli("play", *args)

    return run


@pytest.fixture
def progress_file():
    return SavedGames().path


@pytest.mark.parametrize(
    "text, metric, steps, moves, count",
    [
        (EASY, "moves", "B+1 B+1 B+1", "B+3", 1),
        (EASY, "steps", "B+1 B+1 B+1", "B+1 B+1 B+1", 3),
        (EASY, "moves", "B+1 B+1 B-1 B-1", "", 0),
        (BLOCKS, "moves", "A:R A:R A:D", "A:DRR", 1),
        (BLOCKS, "slides", "A:R A:D A:R", "A:R A:D A:R", 3),
        (BLOCKS, "slides", "A:D A:R A:R", "A:D A:RR", 2),
        ("start: 1 2 3 4 0; goal: 3 4 1 2 0", "moves", "r2c1U r1c1R", "r2c1U r1c1R", 2),
    ],
)
def test_moves_count_as_the_metric_counts_them(text, metric, steps, moves, count):
    game = Game(puzzle_of(text), metric)
    for step in steps.split():
        game.slide(step)
    assert (game.moves, game.count) == (moves.split(), count)


def test_an_arrow_takes_no_block_round_a_corner():
    steering = Steering(Game(puzzle_of("kind: blocks; start: AB./.../...; goal: .../.../..A")))
    steering.type("a")
    assert (steering.push(0, 1), steering.push(1, 0).move) == (None, "A:D")


def test_a_second_arrow_decides_between_two_jumps():
    steering = Steering(Game(puzzle_of("x/xx/.x./xxxx/xxxxx")))
    steering.type("1")
    steering.type("3")
    assert steering.push(-1, 0) is None
    assert steering.push(0, 1).move == "13-6"


def test_touching_vehicles_never_share_a_colour():
    puzzle = rushsolve.load(Path(__file__).with_name("crowded") / "16x16.csv")[0]
    game, chance, colours = Game(puzzle), random.Random(1), {}

    def clashes(state, colours):
        rows = puzzle.look.rows(state)
        pairs = {pair for line in (*rows, *zip(*rows, strict=True)) for pair in pairwise(line)}
        return [(a, b) for a, b in pairs if a != b and colours.get(a, a) == colours.get(b, b)]

    for _ in range(60):
        game.play(chance.choice(list(puzzle.notation.legal(game.now.state))))
        colours = distinct_colours([game.now.scene], colours, game.now.scene.moved)
        named = {puzzle.rules.vehicles[key].label: colour for key, colour in colours.items()}
        assert not clashes(game.now.state, named)
    for turn, scene in zip(game.turns, puzzle.look.scenes(game.moves), strict=True):
        assert not clashes(turn.state, {p.label: p.colour for p in scene.pieces.values()})


@pytest.mark.compiled
def test_the_pars_of_the_pack_are_right():
    levels = bundled()
    results = [rushsolve.solve(level.puzzle, max_states=10**8) for level in levels]
    assert [result.optimal and result.moves for result in results] == [each.par for each in levels]
    pars = [level.par for level in bundled("pack:rushhour")]
    assert len(pars) >= 60 and pars == sorted(pars) and pars[-1] >= 45
    assert len({level.puzzle for level in levels}) == len(levels)
    assert len({level.puzzle.kind for level in levels}) == 6


def test_a_reply_goes_only_to_the_game_that_asked():
    with Session([Level(puzzle_of(EASY))], make_settings(), "moves", print) as session:
        session.open(0)
        session.coach.work(session.game.turns)
        other = session.coach_for(Game(puzzle_of(STUCK)))
        while session.searcher.job is not other.job:
            other.work(other.game.turns, wait=None)
        assert session.coach.wait(session.game.now).solution == ["B+3", "A+4"]
    assert not multiprocessing.active_children()


def test_line_mode_gives_hints_in_grades(play):
    ran = play("hint\n?\nHINT\nB+3\nA right 4\n", EASY)
    assert "Move vehicle B.\nNext: truck B down 3 (B+3).\nThe rest: B+3 A+4.\n" in ran.out
    assert "Solved in 2 moves with 3 hints: that is par." in ran.out
    assert (ran.code, ran.err) == (0, "")


def test_line_mode_answers_bad_moves_and_ends_unsolved(play):
    ran = play("B+3 A+9 B-1\nundo\nB+3 A+4\nundo\nquit\nA+4\n", EASY)
    assert "Not played: move 2, 'A+9'" in ran.out and "nothing to undo" in ran.out
    assert ran.out.endswith("Not solved, after 1 move.\n") and ran.code == 1


def test_it_tells_of_a_move_away_and_of_a_dead_end(play):
    assert "2 left. That move led away" in play("B+3\nB-1\n", EASY, "--moves-left").out
    ran = play("2-7\nhint\n", "./xx/x../....", "--moves-left")
    assert "unreachable" in ran.out and "can't be reached from here" in ran.out


def test_par_is_only_ever_proved(play):
    ran = play("hint\n", LOCK, "--max-states", 5)
    assert "no par" in ran.out and "No hint: no solution was found" in ran.out
    assert "unsolvable." in play("", STUCK).out


def test_a_model_counts_its_costs(play):
    ran = play("hint\nhint\n", "--model", "puzzles/models/romania.py")
    rest = ran.out.partition("The rest: ")[2].partition(".")[0]
    ran = play(rest, "--model", "puzzles/models/romania.py")
    assert "Solved in a cost of 418 with 2 hints: that is par" in ran.out


def test_a_hint_is_not_taken_from_a_mirror_image(play, tmp_path):
    (tmp_path / "walk.py").write_text(
        "initial = 0\n"
        "def moves(at): return ['east', 'west']\n"
        "def apply(at, move): return at + (1 if move == 'east' else -1)\n"
        "def key(at): return abs(at)\n"
        "def is_goal(at): return abs(at) == 3\n"
    )
    for way in "east", "west":
        assert (
            f"Next: {way}."
            in play(f"{way}\nhint\n", "--model", tmp_path / "walk.py", "--fresh").out
        )


def test_a_script_goes_on_with_a_saved_game_unless_it_is_fresh(play):
    assert [play(typed, EASY).code for typed in ("B+3", "A+4", "B+3")] == [1, 0, 1]
    assert play("B+3 A+4", EASY, "--fresh").code == 0


def test_no_command_has_the_name_of_a_direction(play):
    assert "Played tile 4 right" in play("left\n", "1 2 3/4 0 6/7 5 8").out


@pytest.mark.parametrize(
    "args, words",
    [
        (["puzzles/sudoku/minimal.txt"], "sudoku can't be played"),
        (["-"], "reads its moves from standard input"),
        (["--edit"], "needs a terminal"),
        (["--level", 999], "the last puzzle is"),
        (["--size", 7], "only --kind"),
    ],
)
def test_what_can_not_be_played_is_refused(play, args, words):
    assert play("", *args).refuses(words)


def test_the_pack_opens_where_it_was_left_or_at_the_first_unsolved(play):
    first, _, third = (level.puzzle for level in bundled()[:3])
    assert play(" ".join(rushsolve.solve(first).solution), str(first)).code == 0
    assert play("").out.startswith("2/")
    play(third.legal_moves()[0], "--level", 3)
    assert play("").out.startswith("3/")


@pytest.mark.compiled
def test_a_killed_game_goes_on_with_its_history(play, progress_file):
    with started("play", EASY) as game:
        game.stdin.write(b"B+1\nB+2\nA+1\nundo\n")
        while not progress_file.exists() or '"undone": ["A+1"]' not in progress_file.read_text():
            assert game.poll() is None
            time.sleep(0.01)
        game.kill()
    ran = play("redo\nA+3\n", str(puzzle_of(EASY)))
    assert "goes on after B+1 B+2." in ran.out and "Solved in 4 moves: 2 over par." in ran.out
    assert "A new best!" in play("B+3 A+4", EASY).out


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "la',
        b"\xff\xfe\0",
        b"[]",
        b'{"version": 1, "last": "", "puzzles": {"x": 3}}',
        b'{"version": 1, "last": "", "puzzles": '
        b'{"x": {"best": [NaN, 0], "moves": [], "undone": [], "hints": 0}}}',
    ],
)
def test_a_damaged_file_is_set_aside(play, progress_file, damage):
    for number in 1, 2:
        progress_file.write_bytes(damage)
        assert "damaged" in play("B+3 A+4", EASY).err
        assert progress_file.with_name(f"progress-damaged-{number}.json").read_bytes() == damage
    assert json.loads(progress_file.read_text())["puzzles"][EASY]["best"] == [2, 0]


def test_a_newer_file_is_left_alone(play, progress_file):
    progress_file.write_text('{"version": 2}')
    ran = play("B+3 A+4", EASY)
    assert ran.code == 0 and "newer" in ran.err
    assert progress_file.read_text() == '{"version": 2}'


def test_a_game_goes_on_where_nothing_can_be_saved(play, own_data_folder):
    own_data_folder.write_text("a file, where the folder should be")
    ran = play("B+3 A+4", EASY)
    assert ran.code == 0 and "progress is not saved" in ran.err


def test_progress_is_read_where_it_can_not_be_locked(play, progress_file):
    play("B+3 A+4", EASY)
    progress_file.with_suffix(".lock").unlink(missing_ok=True)
    progress_file.with_suffix(".lock").mkdir()
    assert SavedGames().entry(EASY).best == Score(2, 0)


def test_games_at_once_lose_nothing():
    games = [SavedGames() for _ in range(3)]

    def win(number):
        for level in range(5):
            games[number].save(f"{number} {level}", SavedGame(Score(level, 0)))
            games[number].save("shared", SavedGame(Score(9 + number, 0)))
        games[number].close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(win, range(3)))
    entries = SavedGames().entries
    assert len(entries) == 16 and entries["shared"].best == Score(9, 0)


def stroke(draft, *places):
    draft.press(places[0])
    for place in places[1:]:
        draft.drag(place)
    draft.release()


def test_a_draft_of_rush_hour():
    draft = Draft(blank_board("rushhour", "6"))
    stroke(draft, (0, 3), (2, 3))
    stroke(draft, (5, 5))  # Too short for a vehicle.
    stroke(draft, (1, 3), (1, 2), (1, 1))  # It stops short of the target.
    assert draft.puzzle() == puzzle_of(EASY)
    draft.toggle_wall((5, 0))
    draft.remove((2, 0))
    with pytest.raises(rushsolve.PuzzleError, match="no target"):
        draft.puzzle()
    assert len(draft.plain_scene().pieces) == 2
    draft.make_target((0, 2))
    assert draft.puzzle().look.describe().endswith("target B, exit bottom")
    for _ in range(3):
        draft.undo()
    assert draft.puzzle() == puzzle_of(EASY)


@pytest.mark.parametrize(
    "before, places, after",
    [
        ("1 2 3/4 5 6/7 8 0", [(0, 0), (1, 1), (2, 2)], "0 2 3/4 5 6/7 8 1"),
        (PEGS, [(4, 4), (0, 0)], "x/xx/xxx/xxxx/xxxx."),
        (BLOCKS, [(0, 1), (0, 2), (1, 2)], BLOCKS.replace("A../.../", "ACC/..C/")),
        ("start: 1 2 3 0; goal: 3 1 2 0", [(1, 0), (1, 3)], "start: 0 2 3 1; goal: 3 1 2 0"),
    ],
)
def test_a_draft_of_any_other_family(before, places, after):
    draft = Draft(puzzle_of(before))
    stroke(draft, *places)
    assert draft.puzzle() == puzzle_of(after)


def test_an_untouched_draft_is_the_puzzle_itself():
    crowded = rushsolve.load(Path(__file__).with_name("crowded"))
    samples = rushsolve.load(ROOT / "puzzles")
    for puzzle in (*crowded, *(each for each in samples if each.kind != "sudoku")):
        assert Draft(puzzle).puzzle() == puzzle


@pytest.mark.compiled
def test_line_mode_loads_no_textual_and_solve_no_game():
    code = "import sys, rushsolve.cli.app as app; app.run(); print(*sys.modules)"
    for command, unwanted in ("play", "textual"), ("solve", "rushsolve.game"):
        ran = subprocess.run(
            [sys.executable, "-c", code, command, EASY], input=b"", capture_output=True
        )
        modules = ran.stdout.decode().split()
        assert "rushsolve.puzzle" in modules and unwanted not in modules
