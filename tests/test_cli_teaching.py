"""What a course needs of the commands: grading, comparing, auditing, models, traces, files."""

import csv
import json
import re

import pytest
from running import BENT, EASY, HARDEST, LOCK, STUCK, lines

import rushsolve

CARS = "puzzles/rushhour/01.txt"
ROADS = "--model", "puzzles/models/romania.py"
SMALL_TILES = "4 1 3/0 2 5"


@pytest.fixture
def answers(tmp_path):
    folder = tmp_path / "answers"
    (folder / "late").mkdir(parents=True)
    for name, data in {
        "1-right.txt": b"B+3 A+4",
        "2-powershell.out": "B+1\r\nB+2\r\nA+4\r\n".encode("utf-16"),
        "3-empty": b"",
        "4-binary.docx": b"PK\x03\x04" + bytes(range(32)) * 9,
        "5-log.md": "Löst: B+3, A+4 ✓".encode(),
        "6-record.json": b'{"student": 6, "solution": ["B+1", "A+4"], "moves": 2}',
        "late/7-short.txt": b"B+3",
        ".DS_Store": b"\0",
    }.items():
        (folder / name).write_bytes(data)
    return folder


def test_a_directory_of_answers_gives_a_row_each(cli, answers):
    ran = cli("verify", EASY, answers, "--format", "csv", "--lenient", "-j", 1)
    rows = list(csv.DictReader(ran.out.splitlines()))
    assert [(row["verdict"], row["reason"], row["remaining"]) for row in rows] == [
        ("optimal", "", "0"),
        ("solved", "", "0"),
        ("unfinished", "", "2"),
        ("invalid", "unreadable", ""),
        ("optimal", "", "0"),
        ("illegal", "not-allowed", "2"),
        ("unfinished", "", "1"),
    ]
    assert rows[0]["solution_source"] == str(answers / "1-right.txt")
    assert json.loads(rows[5]["extra"]) == {"student": 6}
    assert ran.code == 2 and "4-binary.docx" in ran.err and "7 solutions" in ran.err


def test_text_names_each_answer_and_a_missing_one_stops_no_other(cli, answers):
    names = [answers / "nobody.txt", answers / "late/7-short.txt"]
    missing, short = cli("verify", EASY, *names, "-j", 1).out.splitlines()
    assert missing.startswith(str(names[0])) and "no such file" in missing
    assert short.startswith(str(names[1])) and short.endswith("1 move from solved")


def test_the_puzzle_and_the_grades_may_lie_among_the_answers(cli, answers):
    (answers / "puzzle.txt").write_text(EASY)
    for _ in range(2):
        cli("verify", answers / "puzzle.txt", answers, "-o", answers / "grades.csv", "-j", 1)
        assert len((answers / "grades.csv").read_text("utf-8").splitlines()) == 1 + 7
    again = cli("verify", answers / "puzzle.txt", answers, "-j", 1).out
    assert len(again.splitlines()) == 7 and "puzzle.txt" not in again


CLASS = [
    {"Student": "Ann", "puzzle": EASY, "solution": "B+3, A+4"},
    {"Student": "Bo", "puzzle": EASY, "solution": "B+1\nA+4"},
    {"Student": "Cy", "puzzle": EASY, "solution": ""},
]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (
            f'Student,puzzle,solution\nAnn,{EASY},"B+3, A+4"\nBo,{EASY},"B+1\nA+4"\nCy,{EASY},',
            [2, 3, 5],
        ),
        (f"Student,Puzzle,Answer\nAnn,{EASY},B+3,A+4\nBo,{EASY},B+1,A+4\nCy,{EASY}", [2, 3, 4]),
        (
            f"Week 3;;\n;;\nSOLUTION;Student;PUZZLE\n\nB+3 A+4;Ann;{EASY}\n;;\n"
            f"B+1 A+4;Bo;{EASY}\n;Cy;{EASY}",
            [5, 7, 8],
        ),
        (json.dumps(CLASS), [1, 1, 1]),
        (f"```json\n{json.dumps(CLASS)}\n```", [2, 2, 2]),
        ("# Week 3\n// Late\n" + "\n".join(map(json.dumps, CLASS)), [3, 4, 5]),
        (json.dumps(CLASS, indent=2), [2, 7, 12]),
        ("\n".join(json.dumps(record, indent=2) for record in CLASS), [1, 6, 11]),
    ],
)
def test_a_class_may_be_one_table_or_list(cli, tmp_path, text, numbers):
    path = tmp_path / "class.txt"
    path.write_text(text)
    alone, paired = (cli("verify", *args, "--json", "-j", 1) for args in ([path], [EASY, path]))
    for ran in alone, paired:
        assert ran.column("verdict") == ["optimal", "illegal", "unfinished"]
        assert ran.column("extra") == [{"Student": name} for name in ("Ann", "Bo", "Cy")]
    assert alone.column("line") == numbers
    assert paired.column("solution_source") == [f"{path}:{number}" for number in numbers]


def test_a_list_that_breaks_off_says_where(cli, tmp_path):
    (path := tmp_path / "class.json").write_text(json.dumps(CLASS, indent=2)[:-30])
    for ran in (cli("verify", *args, "--json", "-j", 1) for args in ([path], [EASY, path])):
        assert ran.column("verdict") == ["optimal", "illegal", "invalid"]
        assert "class.json:14: this is not valid JSON" in ran.err


def test_our_own_csv_is_graded_like_our_json(cli, tmp_path):
    cli("solve", CARS, SMALL_TILES, "--metric", "steps", "-o", tmp_path / "ours.csv", "-j", 1)
    ran = cli("verify", tmp_path / "ours.csv", "--json", "-j", 1)
    assert (ran.column("verdict"), ran.column("best")) == (["optimal"] * 2, [11, 4])


def test_a_model_that_is_not_named_as_one_is_not_run(cli):
    assert cli("solve", ROADS[1]).refuses(f"write --model {ROADS[1]}")
    assert cli("verify", cli("solve", *ROADS, "--json").out).refuses("add --model")


def test_each_answer_to_several_puzzles_needs_a_line_for_each(cli, tmp_path):
    records = (json.dumps({"id": n, "puzzle": EASY}) for n in (1, 2))
    (tmp_path / "two.jsonl").write_text(lines(*records))
    ran = cli("verify", tmp_path / "two.jsonl", "B+3 A+4\nB+3", "B+3 A+4", "--json", "-j", 1)
    assert ran.column("verdict") == ["optimal", "unfinished", "invalid", "invalid"]
    assert ran.column("extra") == [{"id": 1}, {"id": 2}] * 2


def test_moves_without_quotes_are_not_taken_for_several_answers(cli):
    assert cli("verify", EASY, "B+3", "A+4").refuses("in quotes")


def test_a_bad_puzzle_is_told_once_for_all_answers(cli, answers):
    assert cli("verify", BENT, answers).refuses("bent")


def test_a_record_keeps_where_its_puzzle_came_from(cli, tmp_path):
    solved = cli("solve", CARS, "--json").record | {"model": "x", "score": float("nan")}
    (tmp_path / "a.jsonl").write_text(lines(json.dumps(solved), '{"id": 7, "puzzle": "?"}'))
    ran = cli("verify", tmp_path / "a.jsonl", "--json", "-j", 1)
    later = {"generated": solved["generated"], "heuristic": None}  # A pipeline may have its own.
    assert ran.column("extra") == [
        {"source": CARS, "line": 2, "model": "x", "score": "NaN", **later},
        {"id": 7},
    ]


def test_output_is_utf8_in_the_format_that_its_name_says(cli, tmp_path):
    (tmp_path / "é.txt").write_text(EASY)
    (tmp_path / "out.csv").write_text("old results\n" * 999)
    assert cli("solve", tmp_path / "é.txt", "-o", tmp_path / "out.csv") == (0, "", "")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert (row["source"][-5:], row["cost"]) == ("é.txt", "2")
    assert cli("hint", EASY, "-o", tmp_path / "out.txt") == (0, "", "")
    assert "↓" in (tmp_path / "out.txt").read_text("utf-8")


def test_output_never_overwrites_an_input(cli, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(EASY)
    for args in (
        ["solve", file, "-o", tmp_path / "." / "a.txt"],
        ["solve", tmp_path, "-o", file],
        ["solve", file, "--trace", file],
        ["solve", EASY, "-s", f"{file}:score", "-o", file],
        ["verify", EASY, file, "-o", file],
        ["hint", "--model", file, "-o", file],
    ):
        assert cli(*args).refuses("would overwrite")
    assert cli("solve", EASY, "-a", "slip", "-o", file).refuses("slip")
    assert cli("solve", "nothing.txt", "-o", file).refuses("no such file")
    assert file.read_text() == EASY
    assert cli("solve", EASY, "-o", tmp_path / "no" / "a.txt").refuses("can't write")


def test_all_solutions_are_listed_once(cli):
    ran = cli("solve", CARS, STUCK, "--all", "--json")
    *solved, stuck = ran.records
    assert [r["solution"] for r in solved] == list(rushsolve.solutions(*rushsolve.load(CARS)))
    assert len(solved) == 6 and {r["steps"] for r in solved} == {11, 12}
    assert (ran.code, stuck["status"]) == (1, "unsolvable") and "6 shortest" in ran.err
    assert cli("solve", CARS, "--count", 2, "--format", "moves").out.count("\n") == 2
    assert cli("solve", HARDEST, "--all", "--max-states", 9, "--json").code == 3


def test_a_trace_has_a_line_for_each_expansion(cli, tmp_path):
    ran = cli("solve", SMALL_TILES, "-s", "depth+manhattan", "--trace", tmp_path / "t", "--json")
    trace = list(map(json.loads, (tmp_path / "t").read_text().splitlines()))
    root = {"id": 0, "parent": None, "move": None}
    assert trace[0] == {"puzzle": ran.record["puzzle"], "depth": 0, "score": 4, **root}
    assert len(trace) == ran.record["expanded"]


def test_words_come_in_every_format(cli):
    said = ["truck B down 3", "red car right 4"]
    assert cli("solve", EASY, "--words", "--json").record["words"] == said
    assert cli("solve", EASY, "--words", "--format", "moves").out == ", ".join(said) + "\n"
    assert "\n1. truck B down 3\n2. red car right 4\n" in cli("solve", EASY, "--words").out


def test_a_model_serves_every_command(cli, tmp_path):
    solved = cli("solve", *ROADS, "--json")
    assert [solved.record[key] for key in ("kind", "moves", "steps", "cost")] == [
        "model",
        4,
        4,
        418,
    ]
    assert cli("verify", *ROADS, solved.out, "--json").record["verdict"] == "optimal"
    assert cli("hint", *ROADS, "--after", "Sibiu", "--json").record["remaining"] == 278
    assert cli("analyze", *ROADS, "--json").record["states"] == 20
    assert cli("audit", *ROADS, "--json").record["admissible"] is True
    assert re.search(r"(?m)^astar +418 ", cli("compare", *ROADS).out)
    assert cli("animate", *ROADS, "--save", tmp_path / "a.svg").code == 0
    assert cli("solve", EASY, *ROADS).refuses("without an INPUT")
    for command in ("solve", "compare", "animate"):
        assert cli(command, "--model", "nothing.py").refuses("no such file")


def test_audit_passes_a_lower_bound_and_draws_the_worst_of_another(cli):
    good = cli("audit", SMALL_TILES, "-s", "manhattan", "--json")
    verdicts = [good.record[key] for key in ("states", "admissible", "consistent", "worst")]
    assert (good.code, verdicts) == (0, [360, True, True, None])
    worst = cli("audit", SMALL_TILES, "-s", "2*manhattan", "--json").record["worst"]
    assert rushsolve.solve(*rushsolve.parse(worst["puzzle"])).moves == worst["distance"]
    bad = cli("audit", SMALL_TILES, "-s", "2*manhattan")
    assert bad.code == 1 and f"says {worst['value']} where" in bad.out
    assert worst["puzzle"] in bad.out and "╭" in bad.out


def test_an_audit_that_is_cut_short_passes_nothing(cli):
    ran = cli("audit", SMALL_TILES, "-s", "manhattan", "--max-states", 20, "--json")
    assert (ran.code, ran.record["admissible"], ran.record["consistent"]) == (3, None, None)


def test_analyze_counts_steps(cli):
    assert cli("analyze", EASY, "--metric", "steps").out.startswith("7 steps, ")


def test_analyze_prints_what_it_has_at_ctrl_c(cli, monkeypatch):
    def interrupt(self, progress):
        raise KeyboardInterrupt

    monkeypatch.setattr("rushsolve.cli.progress.StatusLine.searching", interrupt)
    ran = cli("analyze", LOCK)
    assert ran.code == 130 and re.match(r"Stopped early, at least [\d,]+ states", ran.out)


def test_compare_gives_a_record_for_each_run(cli):
    ran = cli("compare", EASY, BENT, CARS, "-a", "auto", "-s", "blockers", "--json")
    assert ran.column("search") == ["auto", "blockers", None, "auto", "blockers"]
    assert ran.code == 2 and ran.column("moves")[:4] == [2, 2, None, 4]


def test_compare_sums_up_many_puzzles_and_names_its_scales(cli):
    args = "compare", EASY, CARS, HARDEST, "-a", "bfs", "-a", "dfs"
    lengths = cli(*args, "--json").column("moves")
    excess = (sum(lengths[1::2]) - sum(lengths[::2])) / 3
    shown = cli(*args).out
    assert re.search(r"(?m)^bfs +3/3 +3 +0\.00 +[\d,]+ █", shown)
    assert re.search(rf"(?m)^dfs +3/3 +\d +{excess:,.2f} █", shown)
    legend = r"excess from 0 to 4 \(> means more\), and expanded from 1[0,]+ to 1[0,]+ on a log"
    assert re.search(legend, " ".join(shown.split()))
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize("puzzles", [[HARDEST], [HARDEST, EASY]], ids=["one", "many"])
def test_a_run_that_hit_a_limit_has_no_bar(cli, puzzles):
    ran = cli("compare", *puzzles, "-a", "bfs", "--max-states", 100)
    assert ran.code == 0 and "█" not in ran.out and "cut short" in ran.out
    assert re.search(r"(?m)^bfs .* \d+\+ ", ran.out) and "100 states" in ran.err


def test_all_names_the_limit_where_only_moves_are_printed(cli):
    ran = cli(
        "solve", "puzzles/gravebox/lock.txt", "--all", "--time-limit", 0.01, "--format", "moves"
    )
    assert ran.code == 3 and "time limit" in ran.err
