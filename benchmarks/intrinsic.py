"""Finding foreign passages: `python -m benchmarks.intrinsic PART --corpora DIR`.

Every figure comes from the shipped weights, which saw neither the host's author nor the guest's. `accuracy` also
writes the error rates that the product states.
"""

import multiprocessing
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec
import numpy as np

from analysis.intrinsic import chi_square, error_rates
from analysis.intrinsic.detector.method import LEAST_WORDS
from analysis.intrinsic.detector.model import shipped_detector
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.kolmogorov.comparison import chi_squared, compare_features
from analysis.intrinsic.kolmogorov.features import COMPRESSORS, MEASURES, chunk_features, feature_names
from analysis.intrinsic.kolmogorov.learning import CLASSIFIERS, LabelledChunks, shipped_pretrained
from analysis.intrinsic.passages import ALARM_RATES, Finding, Passage, Range, f1, merged, score
from analysis.intrinsic.training.corpora import NOVELISTS, population
from analysis.intrinsic.training.splices import Work, draw_splice
from analysis.intrinsic.weights import checksum
from analysis.loading import load
from analysis.method import Study
from analysis.registry import find_method
from analysis.text.document import Document
from analysis.text.markup import Markup
from analysis.text.windows import window_starts
from benchmarks import intrinsic_cases as cases
from benchmarks.intrinsic_cases import LENGTHS, Case
from benchmarks.measuring import command_line, peak_megabytes, seconds

CIRCLES = (
    ("chekhov", "dostoevsky", "gogol", "grigorovich", "herzen"),
    ("herzen", "leontiev", "leskov", "pisemsky", "pushkin"),
    ("pushkin", "saltykov_shchedrin", "tolstoy", "turgenev", "chekhov"),
)
"""A Russian splice takes its host and its guest from one of these."""
SEAM_TOLERANCE = 100
"""Words."""
LEVEL_TEXTS = {2000: 1000, 5000: 1000, 10_000: 500, 20_000: 200, 80_000: 40}
DEFAULT = ("style-shift", "usual")
REPORTED = {level: ("style-shift", f"{level}, with changes") for level in ALARM_RATES}
CHANGES = {level: ("style-shift", f"{level}, changes alone") for level in ALARM_RATES}
SHOWN = (DEFAULT, ("chi-square", "usual"), ("chi-square", "classical"), ("kolmogorov", "network-zlib-usual"))
Setting = tuple[str, str]
Outcomes = dict[Setting, list[tuple[list[Range], list[Range]]]]


def find(markup: Markup, sensitivities: Iterable[str]) -> dict[str, Finding]:
    detector = shipped_detector()
    scored = detector.score_candidates(TokenFeatures.of(markup), markup.language)
    return {level: detector.find(scored, level) for level in sensitivities}


def flag(markup: Markup, least_words: int) -> dict[Setting, list[Range]]:
    """A text too short for a method counts as one in which it flagged nothing."""
    found: dict[Setting, Sequence[Passage]] = dict.fromkeys((*SHOWN, *REPORTED.values()), ())
    if len(markup.counted) >= least_words:
        for level, finding in find(markup, ALARM_RATES).items():
            found |= {("style-shift", level): finding.passages, CHANGES[level]: finding.changes}
            found[REPORTED[level]] = sorted([*finding.passages, *finding.changes])
        chunks = chunk_features(markup, shipped_pretrained().norms[markup.language])
        for name, detector in shipped_pretrained().detectors.items():
            scores = detector.model(chunks.rows(name.split("-")[1]))
            for level in ALARM_RATES:
                found["kolmogorov", f"{name}-{level}"] = detector.find(chunks, scores, level).passages
    for settings in (chi_square.ChiSquareParameters(variation=on) for on in (True, False)):
        if len(markup.counted) >= settings.least_words:
            finding = chi_square.find_passages(chi_square.compare_fragments(markup, settings), settings)[0]
            found["chi-square", chi_square.setting_name(settings)] = finding.passages
    return {setting: [passage.characters(markup) for passage in passages] for setting, passages in found.items()}


def try_on(texts: Iterable[Case], least_words: int = LEAST_WORDS) -> Outcomes:
    outcomes: Outcomes = defaultdict(list)
    for case in texts:
        for setting, flagged in flag(case.markup, least_words).items():
            outcomes[setting].append((case.foreign, flagged))
    return outcomes


def trigram_profile(text: str, window: int = 2000, step: int = 200) -> np.ndarray:
    """The peer (Stamatatos 2009): each window's distance nd1 from the whole text, in standard deviations."""
    letters = np.frombuffer(text.lower().encode("utf-32-le"), np.uint32).astype(np.int64)
    grams = np.unique((letters[:-2] << 42) + (letters[1:-1] << 21) + letters[2:], return_inverse=True)[1]
    whole, distances = np.bincount(grams) / len(grams), []
    for start in window_starts(max(len(grams), window), window, step):
        present, counts = np.unique(grams[start : start + window], return_counts=True)
        own = counts / counts.sum()
        distances.append(np.mean(((own - whole[present]) / (own + whole[present])) ** 2))
    return (distances - np.mean(distances)) / (np.std(distances) + 1e-12)


def peers(texts: Sequence[Case]) -> Outcomes:
    """The profile gets the threshold that suits these very texts best."""
    curves = [trigram_profile(case.markup.text) for case in texts]
    tries = [
        [
            (case.foreign, merged([(200 * at, 200 * at + 2000) for at in np.flatnonzero(curve > threshold).tolist()]))
            for case, curve in zip(texts, curves, strict=True)
        ]
        for threshold in np.arange(0.5, 4, 0.25)
    ]
    return {
        ("character trigrams", "best threshold"): max(tries, key=lambda found: score(found).character_f1),
        ("flag everything", ""): [(case.foreign, [(0, len(case.markup.text))]) for case in texts],
    }


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def print_scores(title: str, outcomes: Outcomes, settings: Iterable[Setting]) -> None:
    texts = outcomes[DEFAULT]
    print(f"\n{title}: {len(texts)} texts, {sum(not true for true, _ in texts)} clean")
    row("Method", "Precision", "Recall", "Granularity", "Plagdet", "Char. P", "Char. R", "Char. F1", "Clean flagged")
    for setting in settings:
        row(" ".join(setting), *score(outcomes[setting]))


def found_share(texts: Sequence[tuple[list[Range], list[Range]]]) -> float:
    recalls = [score([([case], flagged)]).recall for true, flagged in texts for case in true]
    return round(float(np.mean(np.array(recalls) >= error_rates.HALF_FOUND)), 3) if recalls else 0.0


def rates_of(language: str, words: int, kinds: Mapping[str, Outcomes]) -> list[error_rates.Rates]:
    """From the outcomes on `clean` texts, and on those with an `other` author's or the host's `own` insertions."""
    rates = []
    for setting, clean in kinds["clean"].items():
        other, own = kinds["other"][setting], kinds["own"][setting]
        least = chi_square.ChiSquareParameters(variation=setting[1] == "usual").least_words
        if setting in CHANGES.values() or (setting[0] == "chi-square" and words < least):
            continue
        alarms = round(float(np.mean([bool(flagged) for _true, flagged in clean])), 3)
        mistaken = found_share(kinds["other"][setting[0], f"{setting[1]}, changes alone"])
        samples = len(clean), alarms, len(other), found_share(other), len(own), found_share(own), mistaken
        if setting not in REPORTED.values():
            rates.append(error_rates.Rates(*setting, checksum(setting[0]), language, words, *samples))
        if setting in SHOWN or setting[0] == DEFAULT[0]:
            row(language, words, " ".join(setting), score(clean + other).character_f1, *samples)
    return rates


def by_length(language: str, works: Sequence[Work], lengths: Iterable[int]) -> list[error_rates.Rates]:
    rng, rates = np.random.default_rng(2024), []
    print(f"\n{len({work.author for work in works})} authors")
    row("Language", "Words", "Method", "Char. F1", "Clean", "Flagged", "Other's", "Found", "Own", "Found", "Mistaken")
    for words in lengths:
        kinds = {kind: try_on(cases.drawn(works, words, kind, rng)) for kind in ("clean", "other", "own")}
        rates += rates_of(language, words, kinds)
    return rates


def russian_splices(data: Path, number: int) -> list[Case]:
    return cases.text_splices(data, CIRCLES[number], np.random.default_rng(number))


def splices(data: Path) -> None:
    texts = [case for number in range(len(CIRCLES)) for case in russian_splices(data, number)]
    outcomes = try_on(texts) | peers(texts)
    hidden = [setting for setting in outcomes if setting[0] == "kolmogorov" and not setting[1].endswith("usual")]
    print_scores("Russian splices", outcomes, [key for key in outcomes if key not in (*hidden, *CHANGES.values())])


def seams(data: Path) -> None:
    """A seam is found if a flagged passage begins or ends at it."""
    row("Language", "Words", "Authors", "Texts", "Seam found", "Said to divide there", "Any flagged", "Largest share")
    for language in ("ru", "en"):
        works, rng = population(data, language, held_out=True), np.random.default_rng(2024)
        for sizes, own in [*((sizes, False) for sizes in cases.JOINS), ((1500, 1500), True)]:
            outcomes = []
            for markup, ((start, end),) in cases.joined(works, sizes, own, rng):
                seam = np.searchsorted(markup.start[markup.counted_tokens], start or end)
                finding = find(markup, ["usual"])["usual"]
                near = [at for passage in finding.passages for at in passage[:2] if abs(at - seam) <= SEAM_TOLERANCE]
                share = sum(passage.end - passage.start for passage in finding.passages) / len(markup.counted)
                outcomes.append((bool(near), finding.seam in near, share > 0, share))
            shares = *np.mean(outcomes, axis=0)[:3], np.max(outcomes, axis=0)[3]
            row(language, " + ".join(map(str, sizes)), 1 if own else 2, len(outcomes), *shares)


def level(data: Path) -> None:
    """How many texts by one hand the chi-square test flags."""
    defaults = chi_square.ChiSquareParameters
    tried = {"default": defaults(), "5%": defaults(significance=0.05), "unigrams": defaults(ngram=1)}
    tried |= {"200 words": defaults(size=200), "classical": defaults(variation=False)}
    row("Language", "Words", "Texts", *tried)
    for language in ("ru", "en"):
        works, rng = population(data, language, held_out=True), np.random.default_rng(2024)
        for words, count in LEVEL_TEXTS.items():
            flagged = [
                [chi_square.compare_fragments(markup, one).corrected.min() < one.significance for one in tried.values()]
                for markup in (draw_splice(works, words, [], rng).markup()[0] for _text in range(count))
            ]
            row(language, words, count, *np.mean(flagged, axis=0))


def outside(data: Path) -> None:
    rng = np.random.default_rng(2024)

    def spliced(works: list[Work], words: int, count: int) -> list[Case]:
        return [case for kind in ("clean", "other") for case in cases.drawn(works, words, kind, rng, count)]

    essays = cases.federalist(data)
    for title, texts in {
        "PAN-PC-11": cases.pan_2011(data),
        "PAN 2016, task a": cases.pan_2016(data),
        "Pre-reform spelling": spliced(cases.old_spelling(data), 5000, 60),
        "The Federalist": spliced(essays, 1000, 80),
        "The Federalist, by the same author": list(cases.drawn(essays, 1000, "own", rng, 80)),
        "The Federalist, joined": list(cases.joined(essays, (1500, 1500), False, rng)),
        "Two translators of one novel": cases.translators(data),
    }.items():
        others = peers(texts)
        shown = [DEFAULT, REPORTED["usual"], ("style-shift", "keen"), REPORTED["keen"], *SHOWN[1:], *others]
        print_scores(title, try_on(texts) | others, shown)


def accuracy(data: Path, machado: Path | None) -> None:
    rates = []
    for language in ("ru", "en"):
        works = population(data, language, held_out=True)
        rates += by_length(language, works, LENGTHS)
        by_length(language, [work for work in works if work.author in NOVELISTS], [5000])
    articles = cases.news(data, np.random.default_rng(2024))
    # Most are shorter than the methods accept, but no other Portuguese prose is among the corpora.
    # The paper's method has too few chunks in them for its rates to mean anything.
    short = rates_of("pt", 500, {kind: try_on(texts, least_words=0) for kind, texts in articles.items()})
    rates += [each for each in short if each.method == DEFAULT[0]]
    if machado:
        rates += by_length("pt", cases.machado(machado), list(LENGTHS)[:3])
    error_rates.FILE.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, rates)) + b"\n]\n")


def paper(data: Path) -> None:
    """Ten 50/50 splits by document, as the paper has it: so one author may stand on both sides, as there."""
    for title, texts in {
        "Russian splices, the first circle": russian_splices(data, 0),
        "PAN-PC-11 and PAN 2016": [
            case for case in cases.pan_2011(data) + cases.pan_2016(data) if len(case.markup.counted) >= 300
        ],
    }.items():
        documents = []
        for markup, foreign in texts:
            chunks = chunk_features(markup, shipped_pretrained().norms[markup.language])
            documents.append(LabelledChunks(chunks, chunks.labels(markup, foreign)))
        measures = compare_features(documents, splits=10, seed=0)[..., 0, :]
        labels = np.concatenate([document.labels for document in documents])
        print(f"\n{title}: {len(texts)} texts, {len(labels)} chunks; flagging all gives F {f1(labels.mean(), 1):.3f}")
        row("Classifier", "Compressor", "Precision", "Recall", "F", "Gain", "Its deviation")
        for first, classifier in enumerate(CLASSIFIERS):
            for second, compressor in enumerate(COMPRESSORS):
                gain = measures[:, first, second, 2] - measures[:, first, 0, 2]
                row(classifier, compressor, *measures[:, first, second].mean(axis=0), gain.mean(), gain.std(ddof=1))
        rows = np.concatenate([document.chunks.features for document in documents]).reshape(len(labels), -1)
        best = [feature_names()[feature] for feature in np.argsort(-chi_squared(rows, labels))[:10]]
        print(sum(name[1] != MEASURES["count"] for name in best), "of the best ten are complexities:")
        print(*(", ".join(map(str, name)) for name in best), sep="; ")


def speed(data: Path) -> None:
    """Each line has a process of its own. Its first run pays for imports and weights, as a command does."""
    jobs = [("style-shift", words) for words in (25_000, 100_000, 200_000)]
    jobs += [(name, 100_000) for name in ("chi-square", "kolmogorov", "character trigrams")]
    row("Method", "Words", "First run, s", "Second run, s", "Peak MB")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        pool.submit(prepare, data, Path(folder), {words for _name, words in jobs}).result()
        for name, words in jobs:
            row(name, words, *pool.submit(timed, name, Path(folder, f"{words}.npz")).result())


def prepare(data: Path, folder: Path, lengths: set[int]) -> None:
    """Mark up the texts, and let numba compile."""
    (novel,) = load([data / "ru" / "authors" / "goncharov" / "obryv.txt"], "ru")
    for words in lengths:
        (folder / f"{words}.npz").write_bytes(novel.markup.excerpt(0, words).to_bytes())
    timed("style-shift", folder / f"{min(lengths)}.npz")


def timed(name: str, path: Path) -> tuple[float, float, int]:
    markup = Markup.from_bytes(path.read_bytes())

    def run() -> object:
        if name == "character trigrams":
            return trigram_profile(markup.text)
        return next(find_method(name).run(Study([Document.of(markup)])))

    return seconds(run), seconds(run), peak_megabytes()


def main() -> None:
    parser = command_line(__doc__)
    parts = {part.__name__: part for part in (splices, seams, level, outside, paper, speed)}
    parser.add_argument("part", choices=("accuracy", *parts))
    parser.add_argument("--machado", type=Path, metavar="DIR", help="NLTK's corpus, for longer Portuguese texts")
    arguments = parser.parse_args()
    if arguments.part == "accuracy":
        accuracy(arguments.corpora, arguments.machado)
    else:
        parts[arguments.part](arguments.corpora)


if __name__ == "__main__":
    main()
