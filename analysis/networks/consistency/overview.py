"""The consistency of all the words that the authors share, and what follows from it."""

from typing import Any

import numpy as np

from analysis.messages import Message, _, ngettext
from analysis.method import Study
from analysis.networks.consistency.comparison import compare_authors
from analysis.networks.consistency.correlates import correlate_norms, look_up_associations
from analysis.networks.consistency.distributions import describe_distributions
from analysis.networks.consistency.indices import Consistency, measure_consistency, shuffled
from analysis.networks.consistency.samples import equal_samples, length_of
from analysis.networks.consistency.settings import CLASSES, INDICES, SCALED_PEARSON, ConsistencyParameters
from analysis.networks.neighbours import Corpus, word_link
from analysis.result import Cell, Column, Result, Table
from analysis.text.markup import Indices

RELIABLE_TOKENS = 10_000


def describe_consistency(study: Study, settings: ConsistencyParameters) -> Result:
    corpus = equal_samples(study.groups, settings, lambda share: study.progress(0.2 * share))
    found = measure_consistency(corpus, lambda share: study.progress(0.2 + 0.2 * share))
    tokens = length_of(next(iter(corpus.panels.values())))
    classes = np.searchsorted(settings.limits, found.neighbours)
    words = _words(corpus, found, classes, settings.index)
    result = Result(
        answer=_answer(words, settings.index),
        notes=_notes(tokens, settings),
        summary={"authors": list(corpus.panels), "tokens": tokens, "index": settings.index, "words": words},
    )
    if not study.brief:
        usual = np.median(found.neighbours)
        table = _word_table(sorted(words, key=lambda word: word["neighbours"] < usual))
        table.note = _("The commoner half of the words comes first: one chance neighbour decides a rare word's index.")
        result.tables = {"words": table}
        result.procedure = _procedure(corpus, tokens, settings)
    by_chance = measure_consistency(shuffled(corpus, settings.seed), lambda share: study.progress(0.4 + 0.2 * share))
    describe_distributions(result, found, by_chance, classes, settings)
    study.progress(0.7)
    compare_authors(result, corpus, found, classes, settings.index)
    correlate_norms(result, study, corpus, found, classes)
    study.progress(0.9)
    look_up_associations(result, study, corpus, found, classes, settings)
    return result


def _words(corpus: Corpus, found: Consistency, classes: Indices, index: str) -> list[dict[str, Any]]:
    lemmas = np.array([corpus.lemmas[node] for node in found.nodes], object)
    columns = {
        "lemma": lemmas,
        **found.indices,
        "pearson_scaled": (found.indices["pearson"] + 1) / 2,
        "count": found.counts.sum(axis=0),
        "neighbours": found.neighbours,
        "class": np.array([*CLASSES, None])[classes],
    }
    order = np.lexsort((lemmas, -found.indices[index]))
    rows = zip(*(column[order].tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _answer(words: list[dict[str, Any]], index: str) -> Message:
    if not any(word["histogram"] for word in words):
        return _("The texts are too short to tell: no word has the same neighbour in two authors.")
    # A rare word can top the list by one lucky link.
    usual = np.median([word["neighbours"] for word in words])
    leaders = [word["lemma"] for word in words if word["neighbours"] >= usual and word[index] > 0] or [
        words[0]["lemma"]
    ]
    return ngettext(
        "All the authors use {count} word, {words}.",
        "All the authors use {count} words; of the commoner ones, they use {words} most alike.",
        len(words),
        words=leaders[:5],
    )


def _notes(tokens: int, settings: ConsistencyParameters) -> list[Message]:
    notes = [_("Frequent words share more neighbours by chance alone: compare a word with others of its class.")]
    if tokens < settings.tokens:
        notes.append(
            _(
                "The smallest author has only {tokens} words beyond the stop list, so all were cut to that, "
                "not to {wanted}.",
                tokens=tokens,
                wanted=settings.tokens,
            )
        )
    if tokens < RELIABLE_TOKENS:
        notes.append(_("With {tokens} words an author, most indices rest on a handful of links.", tokens=tokens))
    return notes


def _word_table(words: list[dict[str, Any]]) -> Table:
    columns = {
        "count": Column(_("Uses")),
        "neighbours": Column(_("Neighbours")),
        "class": Column(_("Class")),
        **{key: Column(name, ".2f" if key == "lhn" else ".4f") for key, name in INDICES.items()},
        "pearson_scaled": Column(SCALED_PEARSON, ".4f"),
    }
    rows: list[list[Cell]] = [[word_link(word["lemma"]), *(word[key] for key in columns)] for word in words]
    return Table(_("Consistency of each word"), [Column(_("Word")), *columns.values()], rows)


def _procedure(corpus: Corpus, tokens: int, settings: ConsistencyParameters) -> list[Message]:
    return [
        settings.described(),
        _(
            "Following “Using complex networks to quantify consistency in the use of words”, each author's books "
            "were joined into one undirected network of {tokens} words, an equal share from the middle of every "
            "book ({authors}). The indices were averaged over all pairs of authors.",
            tokens=tokens,
            authors=list(corpus.panels),
        ),
        _(
            "Authors' means of the index “{index}” were compared by Welch's test, with errors by the jackknife over "
            "books and Holm's correction, and grouped by UPGMA.",
            index=INDICES[settings.index],
        ),
    ]
