"""The census: against its definitions, in shares, and across a kill."""

import json
import os
import re
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest
from naive_census import Board
from running import children_of, finish, posix, run, started

import rushsolve
from rushsolve.api.census import plan_census, run_parts
from rushsolve.cli.census_file import CensusFile
from rushsolve.engine.budget import Budget
from rushsolve.errors import ClusterError
from rushsolve.families.rushhour.census.finder import PuzzleFinder
from rushsolve.families.rushhour.census.layouts import groups_of
from rushsolve.wording import rough_duration

compiled = pytest.mark.compiled


def as_naive(found):
    cells = {}
    for r, row in enumerate(found.puzzle.position.rows):
        for c, label in enumerate(row):
            cells.setdefault(label, []).append((r, c))
    walls, _ = frozenset(cells.pop("#", ())), cells.pop(".")
    return found.moves, frozenset(map(tuple, cells.values())), walls, found.states


@pytest.mark.parametrize("height, width, walls", [(4, 4, 0), (5, 3, 1), (3, 5, 0)])
def test_it_finds_what_the_definitions_give(height, width, walls):
    found = Counter(map(as_naive, rushsolve.census((height, width), walls=walls)))
    assert found and found == Counter(Board(height, width).census(walls))


@compiled
def test_the_puzzles_of_5x5():
    found = list(rushsolve.census(5))
    assert (len(found), max(each.moves for each in found)) == (1730, 20)
    for each in found[::40]:
        analysis = rushsolve.analyze(each.puzzle)
        assert (analysis.moves, analysis.states) == (each.moves, each.states)
        assert analysis.hardest["moves"] == each.moves == len(each.solution)


def minimal_puzzles_of_the_fleet_of(puzzle):
    """Their vehicles, moves and states. The size of the board can be far beyond a whole census."""
    board = puzzle.rules
    cars = sorted(board.vehicles, key=lambda car: (car.row, car.col))
    rows = [[c.length for c in cars if c.horizontal and c.row == at] for at in range(board.height)]
    del rows[(board.height - 1) // 2]
    groups = [groups_of(board.width).index(tuple(row)) for row in rows]
    for at in range(board.width):
        column = tuple(c.length for c in cars if not c.horizontal and c.col == at)
        groups.append(groups_of(board.height).index(column))
    walls = sum(1 << 8 * (wall // board.width) + wall % board.width for wall in board.walls)
    found = PuzzleFinder(board.height, board.width).find(groups, walls, Budget())
    return [(sorted(each.vehicles), len(each.path) - 1, each.states) for each in found]


def test_the_hardest_board_with_a_wall_is_the_puzzle_of_its_cluster():
    (puzzle,) = rushsolve.parse("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM")
    vehicles = sorted(vehicle[1:] for vehicle in puzzle.rules.vehicles)
    assert (vehicles, 60, 2332) in minimal_puzzles_of_the_fleet_of(puzzle)


@compiled
def test_lines_of_seven_cells():
    """Among them the longest slides, and three vehicles in a line."""
    checked = []
    for size in ("3x7", "7x3", "4x7"):
        census = rushsolve.census(size, shard="1/1" if "3" in size else "1/60")
        checked += list(census)[:: 1 if "3" in size else 8]
    assert len(checked) > 60
    for each in checked:
        analysis = rushsolve.analyze(each.puzzle)
        assert (analysis.hardest["moves"], analysis.states) == (each.moves, each.states)


@compiled
def test_a_cluster_that_outgrows_the_first_hash_table():
    (puzzle,) = rushsolve.parse("FooIBBFCCIJKoGAAJKoGHDDLEEHooLoooooo")
    analysis = rushsolve.analyze(puzzle)
    vehicles = sorted(vehicle[1:] for vehicle in puzzle.rules.vehicles)
    assert analysis.states > 70_000
    assert (vehicles, analysis.moves, analysis.states) in minimal_puzzles_of_the_fleet_of(puzzle)


def test_shares_are_disjoint_and_keep_the_order(cli):
    whole = cli("census", "--size", "4", "-j", "1").out.splitlines()
    shares = [cli("census", "--size", "4", "--shard", f"{k}/3", "-j", "1").out for k in (1, 2, 3)]
    assert len(whole) == 32 and all(shares)
    assert sorted("".join(shares).splitlines()) == sorted(whole)
    for share in map(str.splitlines, shares):
        assert share == [line for line in whole if line in share]


def test_no_option_changes_the_order(cli):
    alone = cli("census", "--size", "4", "-j", "1").out
    assert run("census", "--size", "4", "-j", "2").out == alone
    records = cli("census", "--size", "4", "--json", "-j", "1").records
    assert rushsolve.parse(alone) == [rushsolve.parse(each["puzzle"])[0] for each in records]
    with ThreadPoolExecutor(3) as threads:
        found = list(rushsolve.census(4, executor=threads))
    assert [each.puzzle for each in found] == rushsolve.parse(alone)


def test_a_share_may_be_empty(cli):
    ran = cli("census", "--size", "3", "--shard", "999/1000", "-j", "1")
    assert (ran.code, ran.out) == (0, "") and "0 minimal puzzles in share 999 of 1000" in ran.err


def test_it_ends_with_a_table_and_the_hardest_puzzle(cli):
    ran = cli("census", "--size", "4", "-j", "1")
    table = [line.split()[:2] for line in ran.err.splitlines()[1:8]]
    lengths = Counter(int(line.split()[0]) for line in ran.out.splitlines())
    assert table == [[str(moves), str(count)] for moves, count in sorted(lengths.items())]
    assert "The hardest puzzle takes 7 moves" in ran.err and "BB.F/AA.F/ECCC/E.DD" in ran.err
    assert ran.err.splitlines()[-1].startswith("32 minimal puzzles")


@pytest.mark.parametrize("size", ["3x3", "4x3", "3x4"])
def test_the_hardest_puzzle_is_drawn_in_its_own_shape(size, cli):
    assert f"size: {size};" in cli("census", "--size", size, "-j", "1").err


@compiled
@pytest.mark.parametrize("size, walls", [("3", 0), ("4", 0), ("4x5", 0), ("5x3", 1), ("3x6", 0)])
def test_what_it_prints_reads_back(size, walls, cli):
    out = cli("census", "--size", size, "--walls", walls, "-j", "1").out
    puzzles = rushsolve.parse(out, strict=True)
    assert puzzles and puzzles == [each.puzzle for each in rushsolve.census(size, walls=walls)]


def test_its_records_are_those_of_generate_and_verify(cli, tmp_path):
    made = cli("generate", "--size", "4", "--moves", "2", "--json", "-j", "1").record
    assert cli("census", "--size", "4", "-o", tmp_path / "all.jsonl", "-j", "1").out == ""
    assert list(json.loads((tmp_path / "all.jsonl").read_text().splitlines()[0])) == list(made)
    assert cli("verify", tmp_path / "all.jsonl", "--json").column("verdict") == ["optimal"] * 32
    assert os.listdir(tmp_path) == ["all.jsonl"]


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--walls 1", "as in --size 5"),
        ("--size 8", "sides of 3 to 7"),
        ("--size 2x6", "sides of 3 to 7"),
        ("--size big", "the size"),
        ("--size 5x", "the size is '5x'; write a whole number such as 6, or rows and columns"),
        ("--size 4 --walls -1", "0 to 13"),
        ("--size 4 --walls 14", "0 to 13"),
        ("--size 4 --shard 0/3", "K from 1 to N"),
        ("--size 4 --shard 4/3", "K from 1 to N"),
        ("--size 4 --shard 2", "K/N"),
        ("--size 4 -o no/such/folder.txt", "can't write no/such/folder.txt"),
    ],
)
def test_bad_options_are_named(options, cause, cli):
    ran = cli("census", *options.split())
    assert (ran.code, ran.out) == (2, "") and cause in ran.err


@compiled
def test_a_census_that_would_take_days_says_so_first():
    ran = run("census", "--size", "7", "--time-limit", "0.4", "-j", "1")
    first = ran.err.splitlines()[0]
    assert ran.code == 3 and re.match(r"Judging by a sample, .* (days|years) on 1 core", first)


@compiled
def test_a_fleet_that_does_not_fit_names_the_memory_limit():
    with pytest.raises(rushsolve.LimitReachedError, match="--memory-limit"):
        list(rushsolve.census(7, memory_limit="1M"))


def test_every_set_of_walls_has_one_number():
    census = plan_census("3x4", 2, None)
    sets = {tuple(census._walls(number)) for number in range(45)}
    assert len(sets) == 45 and {cell for each in sets for cell in each} == set(range(12)) - {6, 7}


def test_rough_durations():
    seconds = 0.2, 119, 754, 3 * 86_400, 1234 * 31_557_600
    words = ["1 second", "120 seconds", "13 minutes", "3 days", "1,200 years"]
    assert list(map(rough_duration, seconds)) == words


@pytest.fixture
def cut_off(cli, tmp_path, monkeypatch):
    """A file of 4x4 puzzles whose run was stopped by Ctrl-C, and the text of a whole run."""
    from rushsolve.cli import census_file

    path, whole = tmp_path / "all.txt", cli("census", "--size", "4", "-j", "1").out
    write = census_file.CensusFile.write

    def write_some(self, text):
        if self.tally.total() > 15:
            raise KeyboardInterrupt
        write(self, text)

    with monkeypatch.context() as patched:
        patched.setattr(census_file, "SAVE_SECONDS", -1)
        patched.setattr(census_file.CensusFile, "write", write_some)
        ran = cli("census", "--size", "4", "-j", "1", "-o", path)
    assert (
        ran.code == 130
        and "same command again" in ran.err
        and 0 < len(path.read_text()) < len(whole)
    )
    return path, whole


def test_a_run_whose_cluster_is_lost_sums_up_and_can_go_on(cli, tmp_path, monkeypatch):
    def some_parts(*arguments):
        yield from islice(run_parts(*arguments), 10)
        raise ClusterError("lost the connection")

    command = "census", "--size", "4", "-j", "1", "-o", tmp_path / "all.txt"
    with monkeypatch.context() as patched:
        patched.setattr("rushsolve.cli.commands.census.run_parts", some_parts)
        ran = cli(*command)
    assert ran.code == 2 and ran.err.startswith("rushsolve: lost the connection")
    assert "Stopped with" in ran.err and "same command again" in ran.err
    ran = cli(*command)
    assert "Going on" in ran.err and "32 minimal puzzles" in ran.err


def test_walls_that_are_no_number_are_shown_as_given():
    with pytest.raises(rushsolve.OptionError, match="--walls is '1';"):
        rushsolve.census(4, walls="1")


def test_a_run_goes_on_after_half_a_line(cut_off, cli):
    path, whole = cut_off
    with path.open("a") as file:
        file.write("03 ooB")
    ran = cli("census", "--size", "4x4", "-j", "1", "-o", path)
    assert ran.code == 0 and "Going on" in ran.err and "32 minimal puzzles" in ran.err
    assert path.read_text() == whole and os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize(
    "other", ["--size 5", "--size 4 --walls 1", "--size 4 --shard 1/2", "--size 4 --json"]
)
def test_another_census_leaves_an_unfinished_file_alone(other, cut_off, cli):
    path, _ = cut_off
    before = path.read_text()
    ran = cli("census", *other.split(), "-o", path)
    assert (
        ran.code == 2 and "unfinished `census --size 4x4`" in ran.err and path.read_text() == before
    )


@pytest.mark.parametrize(
    "suffix, change, cause",
    [
        ("", lambda text: "".join(sorted(text.splitlines(True), reverse=True)), "has been changed"),
        ("", lambda text: text[:-5], "has been changed"),
        (".progress", lambda text: text[:-5], "is damaged"),
        (".progress", lambda text: text.replace('"version": 1', '"version": 2'), "another version"),
    ],
)
def test_a_changed_file_is_not_gone_on_with(suffix, change, cause, cut_off, cli):
    path, _ = cut_off
    changed = path.with_name(path.name + suffix)
    changed.write_bytes(change(changed.read_text()).encode())
    before = path.read_text()
    ran = cli("census", "--size", "4", "-o", path)
    assert ran.code == 2 and cause in ran.err and path.read_text() == before


@posix
@compiled
def test_a_run_survives_kill_9_and_the_loss_of_a_worker(tmp_path):
    path = tmp_path / "all.txt"
    command = "census", "--size", "5", "--walls", "1", "--shard", "1/16", "-j", "2"
    with started(*command, "-o", path) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.01)
        process.kill()
    with started(*command, "-o", path) as process:
        while not (workers := children_of(process)):
            time.sleep(0.01)
        os.kill(workers[0], signal.SIGKILL)
        assert finish(process).code == 0
    assert path.read_text() == run(*command).out


@posix
def test_a_file_that_is_being_written_is_refused_to_a_second_run(cut_off):
    path, whole = cut_off
    command = "census", "--size", "4", "-j", "1", "-o", path
    before = path.read_text()
    with closing(CensusFile(str(path), "census --size 4x4")):
        ran = run(*command)
    assert ran.code == 2 and "another census is still writing" in ran.err
    assert path.read_text() == before
    assert run(*command).code == 0 and path.read_text() == whole
