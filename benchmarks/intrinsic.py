"""Finding foreign passages: `python -m benchmarks.intrinsic accuracy|splices|paper|speed --corpora DIR`.

Every figure comes from a model that saw neither the host's author nor the guest's. The design was settled on
Dal, Goncharov and Korolenko, who are in none of the folds. `splices` is the first table of `accuracy`, which
also writes the error rates that the product states.
"""

import multiprocessing
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from analysis.intrinsic import chi_square, error_rates
from analysis.intrinsic.detector.method import LEAST_WORDS
from analysis.intrinsic.detector.model import Detector, shipped_detector
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.kolmogorov.comparison import chi_squared, compare_features
from analysis.intrinsic.kolmogorov.features import COMPRESSORS, MEASURES, chunk_features, feature_names
from analysis.intrinsic.kolmogorov.learning import CLASSIFIERS, LabelledChunks, Pretrained, shipped_pretrained
from analysis.intrinsic.passages import ALARM_RATES, Range, f1, merged, score
from analysis.intrinsic.training.corpora import training_corpora
from analysis.intrinsic.training.detector import train_detector
from analysis.intrinsic.training.kolmogorov import TEXTS, train_pretrained
from analysis.intrinsic.training.splices import Work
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

FOLDS = (
    {"chekhov", "dostoevsky", "gogol", "grigorovich", "herzen", "dickens", "doyle"},
    {"herzen", "leontiev", "leskov", "pisemsky", "pushkin", "hardy", "stoker"},
    {"pushkin", "saltykov_shchedrin", "tolstoy", "turgenev", "chekhov", "wodehouse", "woolf"},
)
"""The authors that each model never sees. A splice takes its host and its guest from one fold."""
FOLD_SCALE = 0.5
"""To save time, these models learn on half as many splices as the shipped ones."""
DEFAULT = ("style-shift", "usual")
SHOWN = (DEFAULT, ("chi-square", "usual"), ("chi-square", "classical"), ("kolmogorov", "network-zlib-usual"))
Setting = tuple[str, str]
Outcomes = dict[Setting, list[tuple[list[Range], list[Range]]]]


class Models(NamedTuple):
    detector: Detector
    pretrained: Pretrained

    def flag(self, markup: Markup) -> dict[Setting, list[Range]]:
        findings = {}
        if len(markup.counted) >= LEAST_WORDS:
            scored = self.detector.score_candidates(TokenFeatures.of(markup), markup.language)
            findings = {("style-shift", level): self.detector.find(*scored, level) for level in ALARM_RATES}
            chunks = chunk_features(markup, self.pretrained.norms[markup.language])
            for name, detector in self.pretrained.detectors.items():
                scores = detector.model(chunks.rows(name.split("-")[1]))
                findings |= {
                    ("kolmogorov", f"{name}-{level}"): detector.find(chunks, scores, level) for level in ALARM_RATES
                }
        for settings in (chi_square.ChiSquareParameters(variation=on) for on in (True, False)):
            if len(markup.counted) >= settings.least_words:
                finding = chi_square.find_passages(chi_square.compare_fragments(markup, settings), settings)[0]
                findings["chi-square", chi_square.setting_name(settings)] = finding
        return {key: [passage.characters(markup) for passage in finding.passages] for key, finding in findings.items()}

    def try_on(self, texts: Iterable[Case], outcomes: Outcomes | None = None) -> Outcomes:
        """A text too short for a method counts as one in which it flagged nothing."""
        outcomes = defaultdict(list) if outcomes is None else outcomes
        for case in texts:
            for setting, flagged in ({setting: [] for setting in SHOWN} | self.flag(case.markup)).items():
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
    return float(np.mean(np.array(recalls) >= error_rates.HALF_FOUND))


def by_length(
    language: str, trials: Sequence[tuple[Models, list[Work]]], lengths: Iterable[int]
) -> list[error_rates.Rates]:
    rng, rates = np.random.default_rng(2024), []
    row("Language", "Words", "Method", "Clean texts", "Flagged", "Char. F1", "Other's found", "Own found")
    for words in lengths:
        kinds: dict[str, Outcomes] = {kind: defaultdict(list) for kind in ("clean", "other", "own")}
        for models, works in trials:
            for kind, outcomes in kinds.items():
                models.try_on(cases.drawn(works, words, kind, rng, 2 if len(trials) == 1 else 1), outcomes)
        for setting, clean in kinds["clean"].items():
            other, own = kinds["other"][setting], kinds["own"][setting]
            if setting == ("chi-square", "usual") and words < chi_square.ChiSquareParameters().least_words:
                continue
            alarms = float(np.mean([bool(flagged) for _true, flagged in clean]))
            found, found_own = round(found_share(other), 3), round(found_share(own), 3)
            samples = len(clean), round(alarms, 3), len(other), found, len(own), found_own
            rates.append(error_rates.Rates(*setting, checksum(setting[0]), language, words, *samples))
            if setting in SHOWN or setting[0] == DEFAULT[0]:
                f_measure = score(clean + other).character_f1
                row(language, words, " ".join(setting), len(clean), alarms, f_measure, found, found_own)
    return rates


def fold_models(corpora: dict[str, list[Work]], folder: Path) -> list[Models]:
    models = []
    for number, unseen in enumerate(FOLDS):
        detector, pretrained = folder / f"detector-{number}.npz", folder / f"kolmogorov-{number}.npz"
        seen = {name: [work for work in works if work.author not in unseen] for name, works in corpora.items()}
        if not detector.exists():
            train_detector(seen, scale=FOLD_SCALE).save(detector)
        if not pretrained.exists():
            train_pretrained(seen, texts=round(TEXTS * FOLD_SCALE)).save(pretrained)
        models.append(Models(Detector.load(detector), Pretrained.load(pretrained)))
    return models


def russian_splices(data: Path, number: int) -> list[Case]:
    authors = [name for name in FOLDS[number] if (data / "ru" / "authors" / name).is_dir()]
    return cases.text_splices(data, authors, np.random.default_rng(number))


def splices(data: Path, folds: Sequence[Models]) -> None:
    texts: list[Case] = []
    outcomes: Outcomes = defaultdict(list)
    for number, models in enumerate(folds):
        texts += russian_splices(data, number)
        models.try_on(texts[-cases.SPLICES :], outcomes)
        print_scores(f"Fold {number}", {DEFAULT: outcomes[DEFAULT][-cases.SPLICES :]}, [DEFAULT])
    outcomes |= peers(texts)
    settings = [setting for setting in outcomes if setting[0] != "kolmogorov" or setting[1].endswith("usual")]
    print_scores("Russian splices", outcomes, settings)


def outside(data: Path, machado: Path | None) -> list[error_rates.Rates]:
    """The shipped models, on texts from outside their corpora."""
    models, rng = Models(shipped_detector(), shipped_pretrained()), np.random.default_rng(2024)

    def spliced(works: list[Work], words: int) -> list[Case]:
        return [case for kind in ("clean", "other") for case in cases.drawn(works, words, kind, rng)]

    for title, texts in {
        "PAN-PC-11": cases.pan_2011(data),
        "PAN 2016, task a": cases.pan_2016(data),
        "Pre-reform spelling": spliced(cases.old_spelling(data), 5000),
        "The Federalist": spliced(cases.federalist(data), 1000),
        "Two translators of one novel": cases.translators(data),
    }.items():
        others = peers(texts)
        print_scores(title, models.try_on(texts) | others, [DEFAULT, ("style-shift", "keen"), *SHOWN[1:], *others])
    if machado:
        return by_length("pt", [(models, cases.machado(machado))], list(LENGTHS)[:3])
    # These keep their checksums, so they are no longer stated once the weights have changed.
    return [rates for rates in error_rates.measured() if rates.language == "pt"]


def accuracy(data: Path, kept: Path | None, machado: Path | None, splices_only: bool) -> None:
    corpora = training_corpora(data)
    with tempfile.TemporaryDirectory() as folder:
        folds = fold_models(corpora, kept or Path(folder))
    splices(data, folds)
    if splices_only:
        return
    rates = []
    for language, works in corpora.items():
        unseen = [[work for work in works if work.author in authors] for authors in FOLDS]
        rates += by_length(language, list(zip(folds, unseen, strict=True)), LENGTHS)
    rates += outside(data, machado)
    error_rates.FILE.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, rates)) + b"\n]\n")


def paper(data: Path) -> None:
    """Ten 50/50 splits by document, as the paper has it: so one author may stand on both sides, as there."""
    for title, texts in {
        "Russian splices, fold 0": russian_splices(data, 0),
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
    parser.add_argument("part", choices=("accuracy", "splices", "paper", "speed"))
    parser.add_argument("--models", type=Path, metavar="DIR", help="keep the folds' models here, or use those there")
    parser.add_argument("--machado", type=Path, metavar="DIR", help="NLTK's corpus, to measure Portuguese afresh")
    arguments = parser.parse_args()
    if arguments.part in ("accuracy", "splices"):
        accuracy(arguments.corpora, arguments.models, arguments.machado, arguments.part == "splices")
    else:
        {"paper": paper, "speed": speed}[arguments.part](arguments.corpora)


if __name__ == "__main__":
    main()
