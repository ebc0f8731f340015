"""The manual's examples run, and its links lead somewhere."""

import re
import shutil

import pytest
from running import ROOT, UNHURRIED, posix, shell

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
    for block in blocks(page, "sh"):
        ran = shell(f"set -e\n{block}", UNHURRIED, cwd=scratch)
        assert ran.code == 0, (block, ran.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
