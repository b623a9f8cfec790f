"""`python -m benchmarks.similarity variants|retellings|passages|unrelated|speed|fit --corpora DIR`.

The constants were set on the works in `TUNING` and the authors in `TUNING_AUTHORS`, and on nothing else.
"""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.loading import load
from analysis.method import Study
from analysis.similarity.alignment import SCORING, Scoring, align, background_of
from analysis.similarity.matches import THRESHOLD_BASE, THRESHOLD_SLOPE, UNRELATED, score_threshold
from analysis.similarity.method import SIMILAR
from analysis.similarity.ranking import Collection
from analysis.similarity.settings import SimilarityParameters as Settings
from analysis.similarity.streams import Stream
from analysis.tagging import tag_sources
from analysis.text.document import Document, UserFile
from analysis.text.markup import COLUMNS, Markup
from analysis.text.source import Source
from analysis.wordnet import Wordnet, read_wordnet
from benchmarks.measuring import command_line, peak_megabytes

TUNING = ("odyssey", "kreutzer-sonata", "around-the-world-in-80-days")
POEMS = ("odyssey", "iliad", "divine-comedy")
TUNING_AUTHORS = slice(7)
Truth = Callable[[Document], Hashable]
Case = tuple[Document, Document, range]


class Data(NamedTuple):
    corpora: Path
    english_wordnet: Path


class Levels(NamedTuple):
    """Element k is for the first k + 1 pairs."""

    precision: np.ndarray
    recall: np.ndarray
    f: np.ndarray


@cache
def wordnet(data: Data, language: str) -> Wordnet:
    folder = data.english_wordnet if language == "en" else data.corpora / language / "wordnet"
    return read_wordnet([UserFile(path.name, path.read_bytes()) for path in folder.iterdir()])


@cache
def translations(data: Data, language: str) -> list[Document]:
    return load(sorted(data.corpora.glob(f"{language}/translations/*/*/*.txt")), language)


def work(text: Document) -> str:
    return Path(text.key).parts[-3]


def chapter(text: Document) -> Hashable:
    return work(text), text.title


def levels(texts: Sequence[Document], pairs: Sequence[tuple[Document, Document]], truth: Truth = chapter) -> Levels:
    true = sum(count * (count - 1) // 2 for count in Counter(map(truth, texts)).values())
    hits = np.cumsum([truth(a) == truth(b) for a, b in pairs[: 3 * true]] or [False])
    taken = np.arange(1, len(hits) + 1)
    return Levels(hits / taken, hits / true, 2 * hits / (taken + true))


def ranked(collection: Collection, **changes: object) -> list[tuple[Document, Document]]:
    collection.settings = replace(Settings(top=3000), **changes)
    if collection.settings.measure == "aligned":
        return [(pair.first[0].part.document, pair.second[0].part.document) for pair in collection.rank().texts]
    texts = [stream.part.document for stream in collection.streams]
    return [(texts[a], texts[b]) for a, b, _cosine in collection.cosines()]


def peer(texts: Sequence[Document], **options: object) -> list[tuple[Document, Document]]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    matrix = TfidfVectorizer(sublinear_tf=True, **options).fit_transform(text.markup.text for text in texts)
    first, second = np.triu_indices(len(texts), 1)
    best = np.argsort(-(matrix @ matrix.T).toarray()[first, second], kind="stable")[:3000]
    return [(texts[a], texts[b]) for a, b in zip(first[best], second[best], strict=True)]


def cosine_variants() -> Iterator[tuple[str, dict[str, object]]]:
    for ordered in (False, True):
        for n in range(1 + ordered, 8):
            name = f"{'ordered' if ordered else 'unordered'} {n}-grams"
            yield name, {"measure": "ngrams", "n": n, "ordered": ordered, "weighting": "none", "unknown": False}
    yield "unordered 3-grams, names kept", {"measure": "ngrams", "weighting": "none"}
    yield "unordered 3-grams, names kept, stop list", {"measure": "ngrams", "weighting": "stop"}
    for n in (1, 2, 3, 4):
        yield f"unordered {n}-grams, names kept, idf", {"measure": "ngrams", "n": n}
    yield "pairs within five words, names kept, idf", {"measure": "word-pairs"}


def variants(data: Data) -> None:
    """Peak F of each variant, on lemmas and on chains. Each set of works is ranked by itself."""
    from scipy.stats import chi2_contingency

    english = translations(data, "en")
    sets = {
        "Tuning": [text for text in english if work(text) in TUNING],
        "Held out": [text for text in english if work(text) not in TUNING],
        "All English": english,
        "Prose novels": [text for text in english if work(text) not in POEMS],
        "Russian": translations(data, "ru"),
    }
    table: dict[str, list[str]] = {}
    curves: dict[str, Levels] = {}
    for title, texts in sets.items():
        nets = (None, wordnet(data, texts[0].markup.language))
        both = [Collection(texts, [], net, Settings()) for net in nets]
        runs = {
            "scikit-learn tf-idf, words": [levels(texts, peer(texts))],
            "scikit-learn tf-idf, words and bigrams": [levels(texts, peer(texts, ngram_range=(1, 2)))],
            "tf-idf keywords": [levels(texts, ranked(both[0], measure="keywords"))],
        }
        for name, changes in (*cosine_variants(), ("aligned (default)", {})):
            runs[name] = [levels(texts, ranked(collection, **changes)) for collection in both]
        for name, found in runs.items():
            table.setdefault(name, []).append(" / ".join(f"{each.f.max():.3f}" for each in found))
        if title == "Held out":
            curves = {name: runs[name][-1] for name in ("tf-idf keywords", "unordered 1-grams", "unordered 3-grams")}
            curves["aligned, lemmas"] = runs["aligned (default)"][0]
    print_table(["Variant (lemmas / chains)", *sets], [[name, *cells] for name, cells in table.items()])

    rows = [
        [str(level), *(" / ".join(f"{each[level - 1]:.3f}" for each in curve) for curve in curves.values())]
        for level in (100, 200, 300, 400, 490, 600, 800, 1000)
    ]
    print_table(["Held out: level (P / R / F)", *curves], rows)
    hits = {name: round(curve.precision[489] * 490) for name, curve in curves.items()}
    for name, found in list(hits.items())[1:]:
        counts = [[count, 490 - count] for count in (found, hits["tf-idf keywords"])]
        print(f"{name} against tf-idf at level 490: {counts}, chi-squared p = {chi2_contingency(counts).pvalue:.1g}")


def retellings(data: Data) -> None:
    """Articles rewritten for weaker readers: short, abridged, and no part of the tuning."""
    rows = []
    for language, folder in (("en", "onestopenglish"), ("pt", "porsimples")):
        texts = load(sorted((data.corpora / language / folder).glob("*/*.txt")), language)
        collection = Collection(texts, [], None, Settings())
        runs = peer(texts), ranked(collection, measure="word-pairs"), ranked(collection)
        peaks = [levels(texts, pairs, lambda text: text.title).f.max() for pairs in runs]
        rows.append([folder, str(len(texts)), *(f"{peak:.3f}" for peak in peaks)])
    print_table(["Corpus", "Texts", "scikit-learn tf-idf", "word pairs", "aligned"], rows)


def planted(data: Data, works: Sequence[str], length: int) -> list[Case]:
    """A chapter; and a chapter of another work with the opening of another translation of the first planted in it."""
    texts = [text for text in translations(data, "en") if work(text) in works]
    random = np.random.default_rng(length)
    cases = []
    for name in works:
        own, others = [text for text in texts if work(text) == name], [text for text in texts if work(text) != name]
        for source in random.choice(np.array(own), 40, replace=False):
            twin = random.choice(np.array([t for t in own if chapter(t) == chapter(source) and t is not source]))
            host = random.choice(np.array(others)).markup
            before = host.excerpt(0, min(len(host.words) // 2, 1000)).text + "\n\n"
            after = "\n\n" + host.excerpt(min(len(host.words) // 2, 1000), 2000).text
            guest = twin.markup.excerpt(0, length).text
            cases.append((source, before + guest + after, range(len(before), len(before) + len(guest))))
    markups = tag_sources([Source(text) for _source, text, _span in cases], "en")
    return [(case[0], Document.of(markup, "host"), case[2]) for case, markup in zip(cases, markups, strict=True)]


def located(cases: Sequence[Case], net: UserFile | None) -> tuple[float, float, float]:
    """The share of the passages that were found; the precision and the recall of the characters marked."""
    found = hit = marked = 0
    for source, host, span in cases:
        pairs = next(SIMILAR.run(Study([source, host], files={"wordnet": [net] if net else []}, brief=True))).summary
        places = {at for pair in pairs["pairs"] for passage in pair["passages"] for at in range(*passage["b"])}
        inside = len(places.intersection(span))
        found, hit, marked = found + bool(inside), hit + inside, marked + len(places)
    return found / len(cases), hit / max(marked, 1), hit / sum(len(span) for *_texts, span in cases)


def passages(data: Data) -> None:
    works = sorted({work(text) for text in translations(data, "en")} - set(TUNING))
    packed = UserFile("en.wordnet", wordnet(data, "en").to_bytes())
    rows = []
    for length in (75, 150, 300, 600):
        cases = planted(data, works, length)
        cells = [" / ".join(f"{value:.2f}" for value in located(cases, net)) for net in (None, packed)]
        rows.append([str(length), str(len(cases)), *cells])
    print_table(["Words", "Cases", "Lemmas: found / precision / recall", "Chains"], rows)


def unrelated_lists(data: Data, tuning: bool) -> Iterator[tuple[str, list[Document]]]:
    """Excerpts of different works, several by each author, so that some pairs share a manner and none a content."""
    folders = sorted(path for path in (data.corpora / "ru" / "authors").iterdir() if path.is_dir())
    chosen = [folder for folder in folders if (folder in folders[TUNING_AUTHORS]) == tuning]
    works = {"ru": [path for folder in chosen for path in sorted(folder.glob("*.txt"))]}
    if not tuning:
        works["en"] = sorted((data.corpora / "en" / "authors").glob("*/*.txt"))
    for language, paths in works.items():
        sources = []
        for path in paths:
            text = path.read_text(encoding="utf-8-sig")
            sources.append(Source(text[len(text) // 3 :][:50_000], path.name))
        markups = tag_sources(sources, language)
        for length in (300, 1500, 7000):
            excerpts = [markup.excerpt(0, length) for markup in markups]
            yield (
                f"{language}, up to {length} words",
                [Document.of(m, str(p)) for m, p in zip(excerpts, paths, strict=True)],
            )


def unrelated(data: Data) -> None:
    rows = []
    for name, texts in unrelated_lists(data, tuning=False):
        random = np.random.default_rng(0)
        twos = [[texts[number] for number in random.choice(len(texts), 2, replace=False)] for _each in range(300)]
        for net in (None, wordnet(data, texts[0].markup.language)):
            together = Collection(texts, [], net, Settings()).rank()
            alone = [pair for two in twos for pair in Collection(two, [], net, Settings()).rank().texts]
            counts = [
                sum(pair.overlap.relation not in UNRELATED for pair in pairs) for pairs in (together.texts, alone)
            ]
            kind = "chains" if net else "lemmas"
            rows.append([name, kind, f"{counts[0]} of {together.possible_pairs}", f"{counts[1]} of {len(twos)}"])
    print_table(["Excerpts", "Compared by", "Pairs called related, in one list", "Two at a time"], rows)


def fit(data: Data) -> None:
    """Estimate the threshold and search for the scoring again, on the tuning texts. Nothing is written."""
    random, points = np.random.default_rng(0), []
    for _name, texts in unrelated_lists(data, tuning=True):
        pairs = list(combinations(map(background_of, Collection(texts, [], None, Settings()).streams), 2))
        scores = np.array([align(a, b).scores.max(initial=0) for a, b in pairs])
        space = np.mean([a.keys.shape[1] * b.keys.shape[1] for a, b in pairs])
        for count in (1, 3, 10):  # with more, the quantile would rest on the single highest score
            highest = random.choice(scores, (10_000, count)).max(axis=1)
            points.append((np.log(space * count), np.quantile(highest, 0.99)))
    slope, base = np.polyfit(*np.transpose(points), 1)
    print(f"Chance passes {base:.1f} + {slope:.2f} ln W once in 100 searches.")
    print(f"The threshold in use is {THRESHOLD_BASE} + {THRESHOLD_SLOPE} ln W.\n")

    works = sorted({work(text) for text in translations(data, "en")} - set(TUNING))
    tuning, held_out = (planted_streams(data, each) for each in (TUNING, works))
    best, best_f = SCORING, word_f(tuning, SCORING)
    for step, name, sign in product((1.5, 1.25, 1.1), Scoring._fields, (1, -1)):
        tried = best._replace(**{name: getattr(best, name) * step**sign})
        if (f := word_f(tuning, tried)) > best_f:
            best, best_f = tried, f
    rows = [[name, f"{old:.3g}", f"{new:.3g}"] for name, old, new in zip(Scoring._fields, SCORING, best, strict=True)]
    for name, cases in (("F, tuning", tuning), ("F, held out", held_out)):
        rows.append([name, *(f"{word_f(cases, scoring):.3f}" for scoring in (SCORING, best))])
    print_table(["Constant", "In use", "By coordinate search"], rows)


def planted_streams(data: Data, works: Sequence[str]) -> list[tuple[Stream, Stream, np.ndarray]]:
    """The source, the host, and which of the host's content words were planted."""
    cases = []
    for source, host, span in (case for length in (75, 150, 300, 600) for case in planted(data, works, length)):
        streams = Collection([source, host], [], wordnet(data, "en"), Settings()).of_text
        a, b = streams[source][0], streams[host][0]
        starts = host.markup.start[host.markup.words[b.words[b.content]]]
        cases.append((a, b, (starts >= span.start) & (starts < span.stop)))
    return cases


def word_f(cases: Sequence[tuple[Stream, Stream, np.ndarray]], scoring: Scoring) -> float:
    """The mean F of the host's content words in sure passages."""
    total = 0.0
    for a, b, truth in cases:
        found, marked = align(background_of(a, scoring), background_of(b, scoring), scoring), np.zeros_like(truth)
        for first, stop in found.passages[found.scores >= score_threshold(len(a.lemmas) * len(b.lemmas)), 2:]:
            marked[first:stop] = True
        total += 2 * (marked & truth).sum() / (marked.sum() + truth.sum())
    return total / len(cases)


def speed(data: Data) -> None:
    """Each line is measured in a process of its own, imports and the reading of the stored markup included."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for case in ("warm-up", "raw files", "markup", "markup, with a wordnet", "markup, tenfold"):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                rows.append([case, *pool.submit(timed, data, case, Path(folder)).result()])
    print_table(["From", "Texts", "Seconds", "Peak MB"], rows[1:])


def timed(data: Data, case: str, folder: Path) -> list[str]:
    started = time.perf_counter()
    if case == "warm-up":
        (folder / "en.wordnet").write_bytes(wordnet(data, "en").to_bytes())
        texts = load(sorted((data.corpora / "en" / "translations").glob("*/*/001.txt"))[:2], "en")
    elif case == "raw files":
        texts = translations(data, "en")
    else:
        texts = [Document.of(Markup.from_bytes(path.read_bytes()), path.name) for path in folder.glob("*.npz")]
    if case == "markup, tenfold":
        texts = [_variant(text, number) for number in range(10) for text in texts]
    files = {"wordnet": [UserFile("en.wordnet", (folder / "en.wordnet").read_bytes())]}
    next(SIMILAR.run(Study(texts, files=files if case in ("warm-up", "markup, with a wordnet") else {})))
    seconds, peak = time.perf_counter() - started, peak_megabytes()
    for number, text in enumerate(texts if case == "raw files" else ()):
        (folder / f"{number}.npz").write_bytes(text.markup.to_bytes())
    return [str(len(texts)), f"{seconds:.1f}", str(peak)]


def _variant(text: Document, number: int) -> Document:
    """The text in the n-th of ten ciphers, so that the true pairs grow tenfold and no more."""
    strings = [sys.intern(f"{string}{number}") for string in text.markup.strings]
    columns = {name: getattr(text.markup, name).copy() for name in COLUMNS}
    return Document.of(text.markup.with_columns(strings=strings, **columns), f"{number}/{text.key}")


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (variants, retellings, passages, unrelated, speed, fit)}
    parser = command_line(__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's database files")
    arguments = parser.parse_args()
    parts[arguments.part](Data(arguments.corpora, arguments.wordnet))
