"""The examples in the docstrings and in the manual run, and the names that a release has shown stay."""

import doctest
import re
from importlib import import_module
from pkgutil import resolve_name

import pytest

import smalt
from tests.support import ROOT, write_example

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("analysis", "smalt")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]
PAGES = {
    path.relative_to(ROOT).as_posix(): blocks
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    if (blocks := re.findall(r"^```python\n(.*?)^```", path.read_text("utf-8"), re.DOTALL | re.MULTILINE))
}
SHOWN_BY_0_1 = """
from pathlib import Path
from analysis.loading import group_files, load_study
from analysis.method import Study
from analysis.registry import find_method

texts, groups = load_study([Path("unsigned.txt")], group_files(Path("references")))
(result,) = find_method("tree").run(Study(texts, groups))
print(result.answer, result.summary["ranking"])

from analysis.networks.building import build_network
from analysis.networks.metrics.measures import measure

network = build_network(texts)
assert len(measure(network)["betweenness"]) == len(network.to_networkx())

from analysis.export.markup import write_markup
from analysis.tagging import alternatives, tag, tag_sources
from analysis.text.readers import read

markup = tag("Онѣ читали ея разсказъ.")
assert markup.spell(markup.form) == ["Они", "читали", "её", "рассказ", "."] and alternatives(markup, 2)
(markup,) = tag_sources([read("article.txt", "Мы нашли рукопись.".encode())])
assert write_markup(markup, "xlsx")
"""


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(write_example(tmp_path))
    monkeypatch.setenv("SMALT_DATA_DIR", str(tmp_path / "data"))


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES)
def test_the_manual(page, desk):
    """A page's examples share their names. Those with a prompt must also print what the page shows."""
    names = {"documents": smalt.load("references")}
    for block in PAGES[page]:
        if block.startswith(">>> "):
            example = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, clear_globs=False).failed
            names = example.globs
        else:
            exec(compile(block, page, "exec"), names)


def test_the_examples_of_the_first_release(desk):
    exec(SHOWN_BY_0_1, names := {})
    assert "ranking" in names["result"].summary


@pytest.mark.parametrize(
    "name",
    [
        "analysis.intrinsic.passages.score",
        "analysis.messages._",
        "analysis.messages.InputError",
        "analysis.messages.Message",
        "analysis.method.Method",
        "analysis.parameters.Parameters",
        "analysis.result.Link",
        "analysis.result.Result",
        "analysis.text.markup.Markup",
        "analysis.text.spelling.fold",
        "smalt.api.ProjectViewSet",
        "smalt.corpus.markups.markup_of",
        "smalt.experiments.starting.attach",
        "smalt.jobs.queue.enqueue",
        "smalt.jobs.queue.new_job",
        "smalt.projects.access.fetch",
    ],
)
def test_the_names_of_the_first_release(name):
    assert callable(resolve_name(name))
