"""The help pages: their examples work in an empty folder, and they fit the screen."""

import re
import shlex
from importlib import import_module
from tempfile import TemporaryFile

import pytest
from typer.main import get_command

from rushsolve.cli import app
from rushsolve.cli.app import COMMANDS, make_app

PAGES = pytest.mark.parametrize("page", [[], *([name] for name in COMMANDS)], ids=str)


def examples_in(text):
    shown = text.partition("Examples:\n")[2].partition("\n\n")[0]
    return [re.sub(" +#", "  #", line.strip()) for line in shown.splitlines()]


def piped(cli, monkeypatch, example):
    """Runs a pipeline's commands in turn. A process for each would take far longer."""
    passed = ""
    for command in example.split(" | "):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "rushsolve"
        with TemporaryFile("w+", encoding="utf-8") as stdin:
            stdin.write(passed)
            stdin.seek(0)
            monkeypatch.setattr("sys.stdin", stdin)
            ran = cli(*arguments)
        if ran.code:
            break
        passed = ran.out
    return ran


@pytest.mark.compiled
@PAGES
def test_the_examples_run_in_an_empty_folder(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = examples_in(cli(*page, "-h").out)
    module = import_module(f"rushsolve.cli.commands.{page[0]}") if page else app
    assert examples == module.EXAMPLES  # Each is shown whole, with its comment.
    for example in examples:
        ran = piped(cli, monkeypatch, example)
        if "--edit" in example:
            assert ran.refuses("needs a terminal")
        elif example.startswith("rushsolve play"):  # With nobody to play it, a game ends unsolved.
            assert ran.code == 1 and "Not solved, after 0 moves" in ran.out
        else:
            assert ran.code == 0, (example, ran.err)


@PAGES
def test_the_short_help_fits_one_screen_and_the_long_one_its_width(page, cli):
    short, long = (cli(*page, flag).out.splitlines() for flag in ("-h", "--help"))
    assert len(short) < 24 and len(short) < len(long)
    assert max(map(len, short + long)) <= 80
    assert short[3] == long[3] == "Examples:"


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_is_left_out(name, cli):
    assert {"-h", "--help"} <= set(re.findall(r"--?\w+", cli(name, "--help").out))
    command = get_command(make_app(name)).commands[name]
    short, long = (cli(name, flag).out.partition("\nOptions")[2] for flag in ("-h", "--help"))
    for option in command.params:
        if option.param_type_name == "option":
            assert option.opts[0] in short.replace(",", " ").split()
            assert " ".join(option.help.split()) in " ".join(long.split())
    assert re.search(rf"^  {name} +{re.escape(command.help.splitlines()[0])}$", cli("-h").out, re.M)


def test_an_option_is_listed_under_the_topic_of_its_group(cli):
    topics = dict(re.findall(r"^(\w+):\n((?:  .*\n)+)", cli("solve", "--help").out, re.M))
    assert list(topics) == ["Examples", "Options", "Searching", "Output", "Limits", "Input"]
    assert "--heuristic" in topics["Searching"] and "--strict" in topics["Input"]
