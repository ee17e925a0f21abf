"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import doctest
import re
from importlib import import_module

import pytest

from dantian import Table
from dantian.core.registry import load_game
from dantian.table.commands.reference import rulebook
from docs import generate
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def blocks(page, tags):
    return re.findall(
        rf"^```({tags})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def pages_with(tags):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, tags)], ids=lambda p: p.name
    )


@pages_with("dantian")
def test_the_lines_play(page):
    table = None
    for tag, block in blocks(page, "dantian|toml"):
        if tag == "toml":
            if table and block.startswith("# pack"):
                table.load_pack(block)
            continue
        for line in block.splitlines():
            if line.startswith("game "):
                table = Table(line.split()[1], seed=1)
            table.play(line)


@pages_with("pycon")
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(block for _, block in blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link


def test_the_reference_is_current():
    for file, text in generate.pages().items():
        assert (generate.FOLDER / file).read_text(encoding="utf-8") == text, "run: make docs"


@pytest.mark.parametrize("name", generate.GAMES)
def test_every_rule_has_an_entry(name):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    listed = [rule.id for _, section in rulebook(load_game(name)) for rule in section]
    declared = re.findall(rf'Rule\(\s*"((?:{name}|table)\.[^"]+)"', source)
    assert len(set(listed)) == len(listed)
    assert set(declared) <= set(listed)


@pytest.mark.parametrize("module", ["dantian", "dantian.campaigns", "dantian.odds", "dantian.lab"])
def test_the_public_names_are_those_that_the_manual_promises(module):
    manual = (DOCS / "programmers" / "python.md").read_text(encoding="utf-8")
    row = next(row for row in manual.splitlines() if row.startswith(f"| `{module}` "))
    public = import_module(module)
    assert set(re.findall(r"`(\w+)`", row.split("|")[2])) == set(public.__all__)
    assert all(getattr(public, name) for name in public.__all__)
