"""What scripts rely on. Add to these lists, and never take from them."""

import json
import sys

import pytest
from running import BENT, EASY, ROOT, lines, posix, run, shell
from typer.main import get_command

import rushsolve
from rushsolve.cli import exits
from rushsolve.cli.app import make_app

READING = "--kind --target --exit --size --goal --encoding --strict"
LIMITS = "--time-limit --memory-limit --max-states --model"
SEARCHING = f"--algorithm -a --scorer -s --heuristic --beam-width --seed --metric {LIMITS}"
BATCH = "--format --json --output -o --jobs -j"
FLAGS = {
    "solve": f"--all --count --trace --words --cluster {SEARCHING} {BATCH} {READING}",
    "play": f"--level --new --edit --moves-left --fresh --lines --metric {LIMITS} {READING}",
    "animate": f"--solution --speed --save --theme --paused --stay --words {SEARCHING} {READING}",
    "hint": f"--after --words --metric {LIMITS} {BATCH} {READING}",
    "show": f"--as --json --output -o --save --theme {READING} --solutions --title --paper "
    "--model --per-page --time-limit --memory-limit --max-states --jobs -j",
    "verify": f"--lenient --directions --metric {LIMITS} {BATCH} {READING}",
    "compare": f"--runs --save --theme --format --json --output -o --jobs -j {SEARCHING} {READING}",
    "analyze": f"--states --save --theme --metric {LIMITS} {BATCH} {READING}",
    "audit": f"--scorer -s --heuristic --metric {LIMITS} {BATCH} {READING}",
    "census": "--size --walls --shard --json --output -o --time-limit --memory-limit --jobs -j "
    "--cluster",
    "generate": "--moves --count --seed --walls --time-limit --jobs -j --output -o "
    "--kind --size --each --exclude --json --minimal --toy",
}
SOLVED = (
    "status moves steps optimal lower_bound metric solution final algorithm scorer expanded "
    "stored seconds"
)
KEYS = {
    "solve": SOLVED,
    "compare": SOLVED,
    "verify": "verdict moves steps best at",
    "hint": "status move remaining optimal",
    "analyze": "status states goal_states moves shortest_solutions distances hardest",
    "audit": "status scorer states admissible consistent worst",
    "show": "",
}
LATER_KEYS = {
    "solve": "cost generated heuristic",
    "compare": "cost search generated heuristic name branching spread",
    "verify": "solution_source reason remaining extra cost",
    "hint": "why",
    "audit": "accuracy expanded",
    "analyze": "metric cost reached",
}
STORED = ROOT / "tests" / "stored" / "records.jsonl"  # Written by version 1.0. Never rewrite it.


def test_the_python_names():
    functions = "load parse search solve define load_model solve_all solutions verify hint analyze "
    functions += "audit audit_all census compare generate render state_graph trace __version__"
    types = "Position Puzzle Result SearchResult Analysis Audit Grade Hint Progress Summary Vehicle"
    types += " StateGraph Expansion MinimalPuzzle"
    errors = "OptionError PuzzleError RushsolveError LimitReachedError"
    assert set(rushsolve.__all__) == set(f"{functions} {types} {errors}".split())


def test_the_flags():
    flags = {
        name: {flag for param in command.params for flag in param.opts if flag.startswith("-")}
        for name, command in get_command(make_app()).commands.items()
    }
    assert flags == {name: set(listed.split()) for name, listed in FLAGS.items()}


def test_the_exit_codes():
    assert (exits.OK, exits.FAILED, exits.BAD_INPUT, exits.LIMIT) == (0, 1, 2, 3)
    assert (exits.BUG, exits.INTERRUPTED, exits.CLOSED_PIPE) == (70, 130, 141)


def test_a_bug_is_never_called_unsolvable():
    broken = "import rushsolve.solving as s, rushsolve.cli as c; s.confirm = None; c.main()"
    ran = run("solve", EASY, command=[sys.executable, "-c", broken])
    assert ran.code == 70 and "a bug in rushsolve" in ran.err


@pytest.mark.parametrize("command", KEYS)
def test_the_json_keys_of_a_good_puzzle_and_a_bad_one(command):
    if command == "compare":
        records = [run(command, puzzle, "-a", "bfs", "--json").record for puzzle in (EASY, BENT)]
    else:
        more = ["-", "B+3\nB+3"] if command == "verify" else []
        records = run(command, *more, "--json", stdin=lines(EASY, BENT)).records
    later = LATER_KEYS.get(command, "")
    keys = f"source line kind puzzle {KEYS[command]} error notes {later} assumed".split()
    assert [list(record) for record in records] == [keys, keys]
    assert [record["error"] is None for record in records] == [True, False]


def test_stored_records_read_back_and_verify():
    stored = [json.loads(line) for line in STORED.read_text().splitlines()]
    ran = run("verify", STORED, "--json")
    assert set(ran.column("kind")) == {"rushhour", "gravebox", "tiles", "pegs", "sudoku"}
    assert set(ran.column("verdict")) == {"optimal"}
    assert ran.column("best") == [record["moves"] for record in stored]
    assert rushsolve.load(STORED) == [rushsolve.parse(record["puzzle"])[0] for record in stored]


def test_the_version_names_the_build():
    assert run("--version").out.startswith(f"rushsolve {rushsolve.__version__} (")


@pytest.mark.parametrize(
    "args, nearest",
    [
        (["solv"], "'solve'"),
        (["solve", EASY, "--algoritm", "bfs"], "--algorithm"),
        (["solve", EASY, "-a", "astra"], "mean 'astar'"),
        (["solve", EASY, "-s", "depth+blokers"], "mean 'blockers'"),
        (["solve", EASY, "--format", "jsno"], "mean 'json'"),
    ],
)
def test_a_slip_gets_the_nearest_name(args, nearest):
    ran = run(*args)
    assert (ran.code, ran.out) == (2, "") and nearest in ran.err


@posix
def test_bash_completes_commands_options_and_values(tmp_path):
    ran = shell(
        f"""
        printf '#!/bin/sh\\nexec "$PYTHON" -m rushsolve "$@"' > {tmp_path}/rushsolve
        chmod +x {tmp_path}/rushsolve; PATH={tmp_path}:$PATH
        eval "$(rushsolve --show-completion)"
        read -r _ _ _ _ completer _ < <(complete -p rushsolve)
        for typed in "so" "solve --alg" "solve -a b"; do
            COMP_WORDS=(rushsolve $typed); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            $completer rushsolve; echo "${{COMPREPLY[*]}}"
        done"""
    )
    assert ran.out == "solve\n--algorithm\nbfs bidirectional beam best-first\n"
