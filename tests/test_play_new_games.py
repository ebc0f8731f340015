"""New games, tiers, stars, help and blank boards in `play`, and the progress of version 1.1."""

# ruff: noqa: F811 (the fixture `play` is imported)
import multiprocessing
import pickle
import shutil

import pytest
from running import EASY, ROOT
from test_game import play  # noqa: F401
from test_play_screen import brisk_pilot, piloted, playing, puzzle_of  # noqa: F401

import rushsolve
from rushsolve.drawing.colours import NAMED_COLOURS, colour_named
from rushsolve.engine.settings import make_settings
from rushsolve.game import words
from rushsolve.game.draft import Draft, blank_board
from rushsolve.game.levels import bundled
from rushsolve.game.new_game import KINDS, make_level, pars_of
from rushsolve.game.progress import SavedGames
from rushsolve.game.session import Session
from rushsolve.tiers import TIERS, tier_of

FOUR_MOVES = "pack:rushhour/3", "E-1 F-1 D+2 A+1"


def test_the_progress_of_version_1_1_stays_with_its_levels():
    """That version wrote the file. Level N was won at par with N hints, and then begun again."""
    shutil.copy(ROOT / "tests/stored/progress-1.1.0.json", SavedGames().path)
    levels = bundled()[:80]
    with Session(levels, make_settings(), "moves", print) as session:
        assert session.first() == 79
        for number, level in enumerate(levels):
            session.open(number)
            best = session.entry(number).best
            assert (best.length, best.hints) == (level.par, number + 1)
            assert words.stars(best, level.par) == "★★☆"
            assert (len(session.game.moves), session.game.hints) == (1, 1)
        session.save()
    assert len(SavedGames().entries) == 80


@pytest.mark.parametrize(
    ("typed", "stars"),
    [
        ("E-1 F-1 D+2 A+1", "3 stars"),
        ("hint\nE-1 F-1 D+2 A+1", "2 stars"),
        ("hint\nE-1\nhint\nF-1\nhint\nD+2\nhint\nA+1", "1 star"),
        ("hint\nhint\nhint\nE-1 F-1 D+2 A+1", "1 star"),
    ],
)
def test_a_game_played_by_hints_earns_one_star(play, typed, stars):
    assert f"That earns {stars} of 3." in play(typed, FOUR_MOVES[0]).out


def test_hints_are_remembered_when_a_game_goes_on(play):
    play("hint\nE-1\nhint\nF-1\nhint\nD+2", FOUR_MOVES[0])
    assert "That earns 1 star of 3." in play("A+1", FOUR_MOVES[0]).out


def test_a_game_by_hints_never_replaces_the_players_own(play):
    play("B+1 B+2 A+4", EASY)
    play("hint\nhint\nhint\nB+3 A+4", EASY)
    assert SavedGames().entry(EASY).best == (3, 0, False)


@pytest.mark.parametrize("kind", KINDS)
def test_the_pars_of_new_games_lie_in_their_tiers(kind):
    puzzle = rushsolve.load(f"pack:{kind}/1")[0]
    for tier in TIERS:
        assert {tier_of(puzzle, par) for par in pars_of(kind, tier)} == {tier}


@pytest.mark.compiled
@pytest.mark.parametrize("kind", KINDS)
def test_a_new_game_has_its_kind_tier_and_par(kind):
    level = make_level(kind, "beginner")
    assert (level.puzzle.kind, level.tier) == (kind, "beginner")
    assert rushsolve.solve(level.puzzle).moves == level.par


def test_a_new_game_in_line_mode_is_kept_for_next_time(play):
    ran = play("new easy\nnew tiles beginner\nnew\nhelp")
    assert "Unknown tier or kind 'easy'" in ran.out and "new expert tiles" in ran.out
    assert ran.out.count("New game: Sliding tiles 3x3 (beginner): par") == 2
    first = play("\n".join("12345678"), "--new", "beginner", "--kind", "tiles").out
    again = play("").out
    assert "Your game goes on" in again and again.splitlines()[0] == first.splitlines()[0]
    assert play("", "--new", "expert", "--kind", "pegs").refuses("choose from rushhour")
    assert play("", "--new", "expert", EASY).refuses("other than --kind")


@pytest.mark.compiled
@piloted
async def test_a_new_game_on_screen_can_be_stopped_or_played():
    async with playing(puzzle_of(EASY)) as player:
        workers = len(multiprocessing.active_children())
        await player.press("n left enter")
        await player.see("Making your puzzle")
        await player.press("escape")
        assert len(multiprocessing.active_children()) == workers
        await player.press("right down enter")
        await player.see("New game: Sliding tiles 3x3 (beginner)")
        await player.press("?")
        await player.see("which way")
        await player.press("? ? end p")
        await player.see("★☆☆ Solved")
        await player.press("enter")
        await player.see("[5-9 moves]")


@pytest.mark.compiled
@piloted
async def test_f1_gives_help_that_fits_on_every_page():
    async with playing(*rushsolve.load("pack:blocks")) as player:
        for keys, last_words in ("u", "only one"), ("p", "on its par"), ("escape n", "came from"):
            await player.press(f"{keys} f1")
            await player.see(last_words)
            assert "scroll" not in player.text
            await player.press("escape")
        await player.press("escape ctrl+e f1")
        await player.see("Lay out a board")


@pytest.mark.parametrize("kind", ["rushhour", "tiles", "gravebox", "blocks", "pegs"])
def test_the_editor_starts_from_a_blank_board_of_any_kind(kind):
    for size in None, "4":
        board = blank_board(kind, size)
        assert (board.kind, board.notes) == (kind, ())
        assert Draft(board).puzzle() == board
    assert board.look.size()[1] == 4
    with pytest.raises(rushsolve.RushsolveError, match="--size is '17'"):
        blank_board(kind, "17")


@pytest.mark.parametrize("board", [EASY, "pack:blocks/1"])
def test_every_colour_of_the_editor_is_saved_and_read_back(board):
    puzzle = rushsolve.load(board)[0] if board.startswith("pack:") else puzzle_of(board)
    draft = Draft(puzzle)
    places = {label: at for at, label in draft.sketch.cells.items() if label in "AB"}
    for colour in NAMED_COLOURS:
        for at in places.values():  # The target too, and two pieces in one colour.
            draft.paint(at, colour)
        (saved,) = rushsolve.parse(draft.puzzle().forms.grid())
        assert saved == draft.puzzle() and not saved.notes
        assert [colour_named(saved.position.rows[r][c]).name for r, c in places.values()] == [
            colour
        ] * 2
    assert rushsolve.solve(saved).moves == rushsolve.solve(puzzle).moves
    draft.paint(places["A"], "")
    assert draft.sketch.cells[places["A"]] == "A"


@pytest.mark.compiled
@piloted
async def test_a_colour_is_chosen_on_screen():
    async with playing(puzzle_of(EASY), edit=True) as player:
        await player.press("c")
        await player.see("First put the cursor on the piece")
        await player.press("right right c b enter p")
        await player.press("?")
        await player.see("blue")
        pieces = player.stage.page.game.now.scene.pieces.values()
        assert NAMED_COLOURS["blue"].rgb in {piece.colour.rgb for piece in pieces}


def test_a_hint_and_a_dead_end_give_their_reasons(play, monkeypatch):
    notation = type(puzzle_of(EASY).notation)
    monkeypatch.setattr(notation, "hint", lambda _, state, moves: (moves[0], "It is in the way."))
    assert "(B+3). It is in the way." in play("hint\nhint", EASY).out
    assert "proved to be unsolvable. No series of slides" in play("hint", "2 1 3/4 5 6/7 8 0").out


def test_a_hint_names_a_peg_by_its_place_where_rows_have_numbers(play):
    assert "Move the peg in row 2 column 1." in play("hint", "kind: pegs; start: .../xx.").out


@pytest.mark.compiled
def test_the_editor_keeps_the_colours_of_a_picture(tmp_path):
    rushsolve.render(puzzle_of("BB.O../...O../XX.O../....../FF..../......"), tmp_path / "a.png")
    (read,) = rushsolve.load(tmp_path / "a.png")
    draft = Draft(read)
    draft.paint((4, 0), "white")
    draft.press((5, 0))
    draft.drag((5, 1))
    draft.release()
    edited = pickle.loads(pickle.dumps(draft.puzzle()))
    colours = [piece.colour.name for piece in edited.look.scenes()[0].pieces.values()]
    assert sorted(filter(None, colours)) == ["orange", "white", "yellow"]


def test_colouring_one_of_the_toys_cars_leaves_the_others_their_colours():
    draft = Draft(puzzle_of("AA.O../...O../XX.O../....../FF..../......"))
    draft.paint((0, 0), "white")
    pieces = draft.puzzle().look.scenes()[0].pieces.values()
    colours = {piece.label: piece.colour.name for piece in pieces if piece.shape == "vehicle"}
    assert colours == {"white": "white", "O": "yellow", "F": "green"}


@pytest.mark.parametrize(("label", "said"), [("O", "yellow vehicle O"), ("blue", "blue vehicle")])
def test_a_hint_names_a_vehicles_colour(play, label, said):
    rows = [". . . . . ."] * 3
    rows = [f". . . {label} . ."] * 2 + [f"X X . {label} . .", *rows]
    assert f"Move the {said}." in play("hint", "/".join(rows)).out
