"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import doctest
import re
import shlex
from importlib import import_module

import pytest
from typer.main import get_command

from dantian import Table
from dantian.campaigns import Campaigns
from dantian.cli.main import app
from dantian.core import limits
from dantian.core.registry import load_game
from dantian.table.commands.reference import rulebook
from docs import generate
from tests.support import ROOT, dantian

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def blocks(page, tags):
    return re.findall(
        rf"^```({tags})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def pages_with(tags):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, tags)], ids=lambda p: p.name
    )


def assert_shows(printed, excerpt):
    """Each line of the excerpt is in what was printed, spacing aside."""
    for line in excerpt.splitlines():
        assert " ".join(line.split()) in " ".join(printed.split())


@pages_with("dantian")
def test_the_lines_play_and_give_the_output_shown(page):
    printed = ""
    for tag, block in blocks(page, "dantian|output"):
        if tag == "output":
            assert_shows(printed, block)
            continue
        printed = ""
        for line in block.splitlines():
            if line.startswith("game "):
                table = Table(line.split()[1], seed=1)
            printed += f"{table.play(line)}\n"


@pages_with("console")
def test_the_commands_print_what_is_shown(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for _, block in blocks(page, "console"):
        command, excerpt = block.split("\n", 1)
        done = dantian(*shlex.split(command.removeprefix("$ dantian ")))
        assert done.returncode == 0, done.stderr
        assert_shows(done.stdout, excerpt)


@pages_with("toml|csv")
def test_the_packs_and_rosters_load(page, tmp_path):
    with Campaigns(tmp_path / "ours.db") as store:
        saga = store.create("Saga", "ki")
        for tag, block in blocks(page, "toml|csv"):
            ruling = saga.load_pack(block) if tag == "toml" else saga.import_roster(block.encode())
            assert ruling.number


@pages_with("pycon")
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(block for _, block in blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], path


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {path for path, _ in links(PAGES[0])}


def test_the_source_names_pages_that_exist():
    for folder in ("src", "tests", "benchmarks"):
        for source in (ROOT / folder).rglob("*.py"):
            for page in re.findall(r"docs/[\w/-]+\.md", source.read_text(encoding="utf-8")):
                assert (ROOT / page).exists(), source


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_flags_exist(page):
    commands = get_command(app).commands
    text = page.read_text(encoding="utf-8").replace("\\\n", "")
    for name, rest in re.findall(r"(?:^ *|`)dantian ([a-z]+)([^`\n]*)", text, re.MULTILINE):
        flags = {flag for one in commands[name].params for flag in one.opts + one.secondary_opts}
        assert set(re.findall(r" (--?[a-z-]+)", rest)) <= flags, name


def test_the_rules_that_the_pages_name_exist():
    known = {
        rule.id
        for name in generate.GAMES
        for _, section in rulebook(load_game(name))
        for rule in section
    }
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"`why ([\w-]+\.[\w-]+)`", text))
    assert named
    assert named <= known


def test_the_stated_limits_are_those_of_the_code():
    assert_shows(
        (DOCS / "limits.md").read_text(encoding="utf-8"),
        f"""Dice in a pool | {limits.DICE} |
        An amount | 10^{len(str(limits.AMOUNT)) - 1}, with {limits.DECIMALS} decimals
        A name | {limits.NAME} letters
        A line | {limits.LINE:,} letters
        Narration | {limits.PROSE:,} letters
        work | {limits.LINE_WORK:,} commands
        A cast | {limits.CAST} characters, of which a player brings {limits.A_PLAYERS_CAST} |
        `amend` | {limits.REACH} lines back
        upload | {limits.FILE_BYTES // 10**6} MB
        at most {limits.THOUGHT_SECONDS} seconds on a server""",
    )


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
