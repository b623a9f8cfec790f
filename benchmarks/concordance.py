"""The concordance over all of ru/authors: `python -m benchmarks.concordance speed|peer --corpora DIR`."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from analysis.concordance.index import Index
from analysis.concordance.search import IndexedText, search
from analysis.loading import load
from analysis.text.document import Document
from analysis.text.spelling import fold
from benchmarks.measuring import command_line, peak_megabytes

QUERIES = [
    {"cql": '[lemma="совесть"]'},
    {"cql": '"и"', "order": "right"},
    {"cql": '[lemma="быть"] [pos="participle"]', "order": "left"},
    {"cql": '[word=".*ость"]'},
    {"cql": '[pos="noun"] []{0,5} [lemma="быть"]', "view": "dispersion"},
    {"cql": '"," "что"', "view": "authors"},
    {"cql": '[lemma="народ"]', "view": "collocates"},
    {"cql": "[]"},
    {"cql": '[]* [pos="interjection"]{4} within text'},
]
PEER_PATTERNS: dict[str, list[dict[str, Any]]] = {
    '[lemma="совесть"]': [{"LEMMA": "совесть"}],
    '[lemma="быть"] [pos="participle"]': [{"LEMMA": "быть"}, {"TAG": "5"}],
    '[word=".*ость"]': [{"ORTH": {"REGEX": "ость$"}}],
    '"не" "только" []{1,8} "но"': [{"ORTH": "не"}, {"ORTH": "только"}, {"OP": "{1,8}"}, {"ORTH": "но"}],
}
OTHER_COPIES = 4


def corpus(corpora: Path) -> list[Document]:
    return load(sorted(corpora.glob("ru/authors/*/*.txt")), "ru")


def milliseconds(action: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _run in range(runs):
        started = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def speed(corpora: Path) -> None:
    """Whole pages through Django, for one list: alone in the library, then beside four times as much."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SMALT_MODE": "local", "SMALT_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "smalt.settings"}
        import django
        from django.core.management import call_command

        django.setup()
        call_command("migrate", verbosity=0)
        _time_pages(corpora)


def _time_pages(corpora: Path) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from smalt.concordance import indexes
    from smalt.concordance.models import StoredIndex
    from smalt.corpus.models import StoredMarkup, Text
    from smalt.jobs.models import Job, State
    from smalt.projects.models import Project

    user = User.objects.create_user("benchmark")
    project, client = Project.found("Benchmark", user), Client(headers={"host": "127.0.0.1"})
    client.force_login(user)
    chosen = project.lists.create(name="ru/authors")

    def add(title: str, author: str, words: int) -> Text:
        job = Job.objects.create(project=project, state=State.READY)
        return Text.objects.create(project=project, job=job, title=title, author=author, words=words, revision=1)

    for document in corpus(corpora):
        text = add(document.title, document.author, len(document.markup.words))
        StoredMarkup.objects.create(text=text, revision=1, blob=document.markup.to_bytes())
        chosen.texts.add(text)

    def get(query: dict[str, str], cold: bool = False) -> str:
        if cold:
            indexes._recent.clear()
        response = client.get(f"/projects/{project.pk}/concordance/", {"texts": f"list:{chosen.pk}", **query})
        assert response.status_code == 200
        return "refused" if "too costly" in response.text else "answered"

    outcomes = list(map(get, QUERIES))
    cold = [milliseconds(partial(get, query, cold=True)) for query in QUERIES]
    alone = [milliseconds(partial(get, query)) for query in QUERIES]
    for original in list(chosen.texts.select_related("search_index")) * OTHER_COPIES:
        index = original.search_index
        copy = add(original.title, original.author, original.words)
        StoredIndex.objects.create(text=copy, revision=1, version=index.version, blob=index.blob)
    beside = [milliseconds(partial(get, query)) for query in QUERIES]

    print(f"{sum(text.words for text in chosen.texts.all()):,} words; milliseconds, median of three")
    print("| Query | Outcome | From the database | From memory | Library five times as large |\n|---|---|---|---|---|")
    for query, outcome, *times in zip(QUERIES, outcomes, cold, alone, beside, strict=True):
        print("|", " ".join(query.values()), "|", outcome, "|", " | ".join(f"{each:.0f}" for each in times), "|")
    print(f"Peak memory, tagging included: {peak_megabytes()} MB")


def peer(corpora: Path) -> None:
    """spaCy's Matcher on the same words and tags. Only the matching is timed, on both sides."""
    from spacy.matcher import Matcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    totals = {cql: np.zeros(5) for cql in PEER_PATTERNS}
    for document in corpus(corpora):
        markup, vocabulary = document.markup, Vocab()
        text = IndexedText("", "", "", Index.of(markup))
        keys = list(map(fold, markup.strings))
        forms, lemmas = ([keys[n] or "_" for n in column[markup.words]] for column in (markup.form, markup.lemma))
        doc = Doc(vocabulary, forms, lemmas=lemmas, tags=list(map(str, markup.code[markup.words])))
        sentence, others = markup.sentence[markup.words], np.append(0, np.cumsum(markup.role[markup.words] != 0))
        for cql, pattern in PEER_PATTERNS.items():
            matcher = Matcher(vocabulary)
            matcher.add("query", [pattern])
            started = time.perf_counter()
            spans = matcher(doc)
            middle = time.perf_counter()
            (hits,) = search(cql, [text]).hits
            times = 1000 * (time.perf_counter() - middle), 1000 * (middle - started)
            # The Matcher gives every match, also those nested in others, across sentences or in quotations.
            theirs, shortest = set(), dict[int, int]()
            for _key, first, stop in sorted(spans):
                if sentence[first] == sentence[stop - 1] and others[first] == others[stop]:
                    shortest.setdefault(first, stop)
            reached = 0
            for first, stop in shortest.items():
                if stop > reached:
                    theirs.add((first, reached := stop))
            ours = set(zip(*(ends.tolist() for ends in hits.words), strict=True))
            totals[cql] += len(ours), len(theirs), len(ours ^ theirs), *times
    print("| Query | Ours | Matcher | Differing | Ours, ms | Matcher, ms |\n|---|---|---|---|---|---|")
    for cql, figures in totals.items():
        print(f"| `{cql}` |", " | ".join(f"{figure:,.0f}" for figure in figures), "|")


if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("part", choices=["speed", "peer"])
    arguments = parser.parse_args()
    {"speed": speed, "peer": peer}[arguments.part](arguments.corpora)
