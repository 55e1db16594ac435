"""The README and docs say what the product does."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import ratiobook
from support.cli import recipe

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The others need files, keys or a network that the reader supplies.
SELF_CONTAINED = re.compile(
    r"recipe (compute|table|comps|explain|why|whatif|solve|formula|graph|ask|screen|statement|export) "
    r"(?!.*(Acme|--source|--recipes|market_cap|# with ))"
)


def blocks(languages):
    found = ((page, re.findall(rf"(?ms)^```(?:{languages})\n(.*?)^```", page.read_text("utf-8"))) for page in PAGES)
    return [(page.name, block) for page, texts in found for block in texts]


def commands():
    for _, block in blocks("sh"):
        yield from ((line, "") for line in block.splitlines() if SELF_CONTAINED.match(line))
    for _, block in blocks("console"):
        parts = (part.partition("\n") for part in re.split(r"(?m)^\$ ", block))
        yield from ((line, shown) for line, _, shown in parts if SELF_CONTAINED.match(line))


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("command", "shown"), [pytest.param(*example, id=example[0]) for example in commands()])
def test_a_documented_command_prints_the_numbers_shown(command, shown):
    ran = recipe(*shlex.split(command, comments=True)[1:])
    assert ran.code == 0, ran.err
    assert set(re.findall(r"\d[\d,.-]*\d", shown)) <= set(re.findall(r"\d[\d,.-]*\d", ran.out))


@pytest.mark.parametrize(
    "page", ["README.md", "python.md", "ask.md", "screens.md", "comparables.md", "tutorial.md", "statements.md"]
)
def test_documented_python_runs(page):
    codes = [code for name, code in blocks("python") if name == page]
    assert codes
    for code in codes:
        exec(code, {"ratiobook": ratiobook, "book": ratiobook.Book()})


@pytest.mark.parametrize(
    ("script", "printed"), [("covenant_memo", "3.40"), ("earnings_review", "94,930"), ("comparables", "31.41")]
)
def test_the_example_scripts(script, printed, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script])
    runpy.run_path(str(ROOT / "docs" / "examples" / f"{script}.py"))
    assert printed in capsys.readouterr().out


def test_every_link_to_a_section_finds_its_heading():
    def sections(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    known = {page.name: sections(page) for page in PAGES}
    for page in PAGES:
        links = re.findall(r"\]\((?:docs/)?(\w+\.md)?#([^)]+)", page.read_text("utf-8"))
        assert [(name, section) for name, section in links if section not in known[name or page.name]] == [], page.name


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")) for page in PAGES}
    assert [(page.name, link) for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links[PAGES[0]])
