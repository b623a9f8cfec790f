"""The authors compared by mean consistency: Figures 6 and 7 of the paper."""

from itertools import combinations

import numpy as np

from analysis.figures.kinds import Dendrogram, Heatmap
from analysis.messages import Label, _
from analysis.networks.arithmetic import number
from analysis.networks.consistency.authors import (
    LEAST_BOOKS,
    Mean,
    author_tree,
    jackknife_mean,
    naive_mean,
    units_of,
    welch_p,
)
from analysis.networks.consistency.indices import Consistency
from analysis.networks.consistency.settings import ALL_WORDS, CLASSES
from analysis.networks.neighbours import Corpus
from analysis.result import Cell, Column, Result, Table
from analysis.statistics import holm
from analysis.text.markup import Indices

LEAST_WORDS = 5


def class_members(classes: Indices) -> dict[str, np.ndarray]:
    """Which words each class holds, for the classes that hold enough, and then `all`."""
    members = {name: classes == place for place, name in enumerate(CLASSES)}
    return {name: each for name, each in members.items() if each.sum() >= LEAST_WORDS} | {"all": classes >= 0}


def class_label(name: str) -> Label:
    return ALL_WORDS if name == "all" else name


def compare_authors(result: Result, corpus: Corpus, found: Consistency, classes: Indices, index: str) -> None:
    authors, units = list(corpus.panels), [units_of(books) for books in corpus.panels.values()]
    pairs = list(combinations(range(len(authors)), 2))
    means: dict[str, list[Mean]] = {}
    rows: list[list[Cell]] = []
    result.summary["p_values"] = {}
    for name, members in class_members(classes).items():
        value = np.full(len(corpus.lemmas), np.nan)
        value[found.nodes[members]] = found.indices[index][members]
        uses = [[(values := value[unit])[~np.isnan(values)] for unit in own] for own in units]
        means[name] = [jackknife_mean(own) for own in uses]
        p, naive = welch_p(means[name]), welch_p([naive_mean(own) for own in uses])
        for (a, b), corrected in zip(pairs, holm(np.array([p[pair] for pair in pairs])), strict=True):
            numbers = means[name][a].value - means[name][b].value, p[a, b], corrected, naive[a, b]
            rows.append([authors[a], authors[b], class_label(name), *map(number, numbers)])
        result.summary["p_values"][name] = matrix = [list(map(number, row)) for row in p]
        title = _("Uncorrected p-values of the differences between authors: {words}", words=class_label(name))
        result.figures[f"p-{name}"] = Heatmap(
            title=title, rows=[*authors], columns=[*authors], values=matrix, format=".2f"
        )
    profiles = np.array([[mean.value for mean in means[name]] for name in [*means][:-1] or means]).T
    result.summary["means"] = {name: [mean.value for mean in each] for name, each in means.items()}
    tree = author_tree(profiles)
    result.summary["tree"] = tree.tolist()
    # Cosine distances between such profiles are too small to label an axis with.
    factor = 10 ** int(np.clip(np.ceil(-np.log10(tree[-1, 2] + 1e-12)), 0, 9))
    result.figures["tree"] = Dendrogram(
        title=_("Authors grouped by their mean consistency in each class (UPGMA)"),
        labels=authors,
        linkage=(tree * [1, 1, factor, 1]).tolist(),
        distance_label=_("Distance × {factor:,}", factor=factor),
    )
    result.tables["authors"] = _mean_table(corpus, means)
    result.tables["differences"] = _difference_table(rows)
    if few := [author for author, books in corpus.panels.items() if len(books) < LEAST_BOOKS]:
        result.notes.append(
            _(
                "Fewer than three texts stand for {authors}, so their p-values compare these texts, not the authors.",
                authors=[*few],
            )
        )


def _mean_table(corpus: Corpus, means: dict[str, list[Mean]]) -> Table:
    columns = [Column(_("Author")), Column(_("Texts"))]
    for name in means:
        columns += [Column(class_label(name), ".4f"), Column(_("± {words}", words=class_label(name)), ".4f")]
    rows: list[list[Cell]] = [
        [author, len(books), *(number(value) for each in means.values() for value in each[place][:2])]
        for place, (author, books) in enumerate(corpus.panels.items())
    ]
    note = _("The main index averaged over the author's uses of the words of each class, with its standard error.")
    return Table(_("Mean consistency of each author"), columns, rows, note)


def _difference_table(rows: list[list[Cell]]) -> Table:
    columns = [Column(_("Author")), Column(_("Other author")), Column(_("Class")), Column(_("Difference"), "+.4f")]
    tests: dict[str, Label] = {"p": "p", "corrected_p": _("p, corrected"), "naive_p": _("p, if uses were independent")}
    columns += [Column(name, ".2g", key) for key, name in tests.items()]
    return Table(
        _("Differences between authors"),
        columns,
        rows,
        _(
            "Quote the corrected p: it allows for the differences between an author's own books and for the number "
            "of pairs. The last column ignores both, and finds differences even within one author."
        ),
    )
