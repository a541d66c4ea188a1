"""The docs' commands and examples run as they are written."""

import re
import shlex
from pathlib import Path

import pytest
from polars import String, col

from cooc_graph import Store
from cooc_graph.corpus.demo import demo_documents
from scripts import write_cli_docs
from tests.analysis.brute_force import BruteForce

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.fixture
def new_user(tmp_path, workspace, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COOC_GRAPH_WORKSPACE", str(workspace))


def test_the_cli_reference_is_up_to_date():
    assert write_cli_docs.PAGE.read_text(encoding="utf-8") == write_cli_docs.page()


def test_links_lead_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_tutorial(cli, new_user, tmp_path, monkeypatch):
    monkeypatch.delenv("COOC_GRAPH_JAVA_OPTIONS")
    lines = [line for block in blocks("tutorial.md", "sh") for line in block.replace("\\\n", "").splitlines()]
    for program, *arguments in (shlex.split(line, comments=True) for line in lines):
        assert program == "cooc-graph"
        finished = cli(*arguments)
        assert finished.stdout or finished.stderr
    assert len(lines) > 10
    assert (tmp_path / "report.html").stat().st_size > 10**6
    exec(*blocks("comparing.md", "python"), {})
    with Store() as store:
        brute, whigs = BruteForce(store, demo_documents().frame), col("party") == "Whig"
        brute.check_part(["party=whig", "date>=1850"], whigs & (col("date").dt.year() >= 1850))
        brute.check_search([["israel", "immigra*", "porto rico"]], ["of the people"])
        exec("\n".join(blocks("search.md", "python")), {})
        assert store.read(blocks("search.md", "cypher")[0])
        brute.check_comparison("topics", "party=Whig", whigs)
        brute.check_crosstab("themes", "president", col("president"))
        brute.check_trend("topics", "auto", (col("date").dt.year() // 10).cast(String) + "0s")


def test_the_library_page(new_user, capsys):
    exec("\n".join(blocks("library.md", "python")), {})
    printed = capsys.readouterr()
    assert "energy" in printed.out
    assert "<Model of" in printed.out
    assert "There are no topics" in printed.err


def test_the_codes_page(new_user, capsys):
    exec(*blocks("codes.md", "python"), {})
    assert "Tax" in capsys.readouterr().out
    assert Path("codes.json").is_file()
