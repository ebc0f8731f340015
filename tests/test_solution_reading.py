"""A written solution is cut into its moves, and nothing in it is lost."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rushsolve.reading.solution import split_moves


@pytest.mark.parametrize(
    "text",
    [
        "A+1 B-2",
        "A+1,B-2",
        "A+1; B-2;",
        "\ufeffA+1\r\nB-2\r\n",
        "A+1\tB−2",
        '"A+1 B-2"',
        '"A+1", "B-2"',
        '["A+1", "B-2"]',
        "[\n  'A+1',\n  'B-2',\n]",
        "[A+1, B-2]",
        '[["A", 1], ["B", -2]]',
        "[('A', +1), ('B', -2)]",
        "['A+1' 'B-2']",
        '[{"car": "A", "move": 1}, {"car": "B", "move": -2}]',
        "1. A+1\n2. B-2",
        "1) A+1 2) B-2",
        "Move 1: A+1\nMove 2: B-2",
        "- A+1\n- B-2",
        "```text\n# two moves\nA+1\nB-2\n```",
        "car,move\nA,1\nB,-2\n",
        '\ufeff"Car";"Move"\r\n"A";"+1"\r\n;\r\n"B";"-2"',
        "sep=;\ncar;move;\nA;1;\nB;-2;",
        "car\tmove\nA\t1\nB\t'-2",
    ],
)
def test_layout_is_dropped(text):
    assert split_moves(text) == ["A+1", "B-2"]


@pytest.mark.parametrize(
    "moves",
    [
        ["A right 1", "D up 2", "R left 1"],
        ["A right", "L down"],
        ["A +1", "B - 2", "1 +2"],
        ["AR1", "R R 2", "DD1"],
        ["A-right 1", "B:up 2"],
        ["r2c3 D", "r1 c2 L", "r2c1U"],
        ["r1c2 = 5", "r1c3=4"],
        ["4-1", "6 -> 4"],
        ["8", "5", "10"],
    ],
)
@pytest.mark.parametrize("between", [" ", ", ", ";", "\n"])
def test_the_words_of_a_move_stay_together(moves, between):
    assert split_moves(between.join(moves)) == moves


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("", []),
        ("[]", []),
        ("car,move", []),
        ("#+1 a,b-2 =1+1+1", ["#+1", "a,b-2", "=1+1+1"]),
        ("car,move\n#,1\n'=1+1,2\nbig van,1", ["#+1", "=1+1+2", "big_van+1"]),
        ("then A+1 maybe", ["then", "A+1", "maybe"]),
        ("A+1 # B-2", ["A+1", "#", "B-2"]),
        ("car,move\nA,one\nB,1,2\nC", ["A one", "B 1 2", "C"]),
        ('["A+1", null, ""]', ["A+1", "None", ""]),
        ('["A+1"] ["B-2"]', ['["A+1"]', '["B-2"]']),
    ],
)
def test_odd_text_is_kept_for_the_rules_to_judge(text, moves):
    assert split_moves(text) == moves


@settings(max_examples=300)
@given(st.text("AR1r c+-=,;\n\"'[]{}\\") | st.text())
def test_no_letter_is_lost(text):
    assert "".join(split_moves(f"Z{text}")).count("A") >= text.count("A") * ("#" not in text)


@pytest.mark.parametrize("header", ["solution", "Moves:", '"Solution",,'])
def test_the_header_of_a_single_column_is_not_a_move(header):
    assert split_moves(f"{header}\nC+3\nD-2\n") == ["C+3", "D-2"]
