"""The manual's examples run, and its links lead somewhere."""

import io
import re
import shlex
import shutil

import pytest
from running import ROOT, UNHURRIED, posix, shell

import rushsolve

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with("python")
def test_the_python_runs(page, scratch):
    code = "\n".join(blocks(page, "python"))
    assert "assert" in code
    exec(compile(code, page.name, "exec"), {})


@posix
@pytest.mark.compiled
@pages_with("sh")
def test_the_commands_run(page, scratch):
    if page.name == "README.md":
        rushsolve.render(*rushsolve.load("puzzles/rushhour/01.txt"), "screenshot.png")
    for block in blocks(page, "sh"):
        ran = shell(f"set -e\n{block}", UNHURRIED, cwd=scratch)
        assert ran.code == 0, (block, ran.err)


@pytest.mark.parametrize(
    "line",
    [
        line
        for page in PAGES
        for line in "".join(blocks(page, "console")).splitlines()
        if line.startswith("rushsolve play") and "--edit" not in line
    ],
)
def test_the_games_open(line, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\nquit\n"))
    ran = cli(*shlex.split(line, comments=True)[1:])
    assert (ran.code, ran.err) == (1, "") and "par" in ran.out.lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
