"""Grading PorSimples and OneStopEnglish, and what simplification does to networks.

Features and their weights were designed on the 50 Folha texts of PorSimples and on every third text of OneStopEnglish.
The rest, which includes all the texts from the paper's newspaper, served for reporting only.
"""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from analysis.loading import group_files, load_study
from analysis.method import Study
from analysis.networks.complexity.method import SIMPLIFICATION
from analysis.networks.complexity.overview import measure_study
from analysis.networks.complexity.settings import ComplexityParameters
from analysis.networks.complexity.validation import BLOCK_WEIGHTS, Dataset, held_out_classes, held_out_probabilities
from analysis.networks.complexity.versions import family_folds
from analysis.validation import splits
from benchmarks.networks_consistency import beside, print_table

SEEDS = range(3)
TABLE_1 = {
    "diversity": (53.98, 61.94),
    "diversity_2": (75.22, 80.53),
    "diversity_3": (73.45, 77.88),
    "strength": (14.16, 7.96),
    "strength_2": (79.64, 86.72),
    "clustering": (79.64, 81.41),
    "clustering_2": (13.27, 16.81),
    "clustering_3": (73.45, 71.68),
    "locality": (10.62, 3.64),
}


def _zero_hora(data: Path) -> set[str]:
    with (data / "pt/porsimples/sources.tsv").open(encoding="utf-8") as sources:
        return {row["id"] for row in csv.DictReader(sources, delimiter="\t") if row["newspaper"] == "zero-hora"}


def _part(graded: Dataset, chosen: np.ndarray, seed: int, folds: int = 10) -> Dataset:
    levels, families = np.unique(graded.levels[chosen], return_inverse=True)[1], graded.families[chosen]
    features = replace(graded.features, values=graded.features.values[chosen])
    return Dataset(features, levels, families, family_folds(families, levels, folds, seed), seed)


def _papers_way(graded: Dataset) -> tuple[float, float]:
    """The best cell of the paper's table, and the accuracy when that cell is chosen inside each fold."""
    answers = held_out_classes(graded)
    right = 0
    for train, test in splits(graded.folds):
        inner = _part(graded, train, graded.seed, folds=3)
        tried = held_out_classes(inner)
        right += (answers[max(tried, key=lambda cell: (tried[cell] == inner.levels).mean())] == graded.levels)[
            test
        ].sum()
    return max((each == graded.levels).mean() for each in answers.values()), right / len(graded.levels)


def accuracy(data: Path) -> None:
    english = sorted(path.stem for path in (data / "en/onestopenglish/advanced").glob("*.txt"))
    corpora = {
        "pt/porsimples": (["original", "natural", "strong"], _zero_hora(data)),
        "en/onestopenglish": (["advanced", "intermediate", "elementary"], set(english) - set(english[::3])),
    }
    for folder, (names, reporting) in corpora.items():
        study = Study(groups=load_study([], group_files(data / folder, names))[1])
        graded = measure_study(study, ComplexityParameters())[0]
        is_reporting = np.array([Path(text.key).stem in reporting for text in study.documents])
        rows: list[list[object]] = []
        papers: list[list[object]] = []
        graded_texts = []
        for part, texts in (("reporting", is_reporting), ("all", np.ones_like(is_reporting))):
            for levels in ((0, 2), (0, 1), (0, 1, 2)):
                parts = [_part(graded, texts & np.isin(graded.levels, levels), seed) for seed in SEEDS]
                runs = [held_out_probabilities(each) for each in parts]
                shares = [
                    np.mean([run[name].argmax(axis=1) == parts[0].levels for run in runs]) for name in BLOCK_WEIGHTS
                ]
                case = [", ".join(names[level] for level in levels), f"{part}: {len(parts[0].levels) // len(levels)}"]
                rows.append([*case, *(f"{share:.1%}" for share in shares)])
                if part == "reporting":
                    graded_texts.append((runs[0]["combined"], parts[0].levels))
                if part == "reporting" and len(levels) == 2:
                    papers.append([*case, *(f"{share:.1%}" for share in _papers_way(parts[0]))])
        print_table(f"{folder}: ten folds, mean of {len(SEEDS)} seeds", ["Levels", "Texts", *BLOCK_WEIGHTS], rows)
        print_table("The paper's classifiers", ["Levels", "Texts", "Best cell", "Chosen inside the folds"], papers)
        _calibration(graded_texts)


def _calibration(runs: list[tuple[np.ndarray, np.ndarray]]) -> None:
    stated = np.concatenate([probabilities.max(axis=1) for probabilities, _levels in runs])
    right = np.concatenate([probabilities.argmax(axis=1) == levels for probabilities, levels in runs])
    rows: list[list[object]] = []
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 1)):
        within = (stated >= low) & (stated < high)
        rows.append(
            [f"{low:.0%} to {high:.0%}", within.sum(), f"{stated[within].mean():.1%}", f"{right[within].mean():.1%}"]
        )
    print_table("Stated probabilities, reporting part", ["Probability", "Grades", "Stated", "Right"], rows)


def simplification(data: Path) -> None:
    """Table 1 and section 3.2 of the paper, on the texts of its newspaper."""
    kept, found = _zero_hora(data), []
    for level in ("natural", "strong"):
        files = group_files(data / "pt/porsimples", ["original", level])
        groups = load_study([], {name: [path for path in paths if path.stem in kept] for name, paths in files.items()})[
            1
        ]
        found.append(next(SIMPLIFICATION.run(Study(groups=groups, brief=True))).summary)
    rows: list[list[object]] = [
        [
            key,
            *(
                beside(100 * each["metrics"][key]["original_varies_more"]["share"], share, ".0f")
                for each, share in zip(found, theirs, strict=True)
            ),
        ]
        for key, theirs in TABLE_1.items()
    ]
    for key, theirs in (("clusters", 72), ("cluster_scores", 73)):
        rows.append([key, *(beside(100 * each["original_has_more"][key]["share"], theirs, ".0f") for each in found)])
    print_table(
        "Per cent of pairs where the original's value is larger (the paper's)", ["Metric", "natural", "strong"], rows
    )
    rows = [
        [key, *(f"{(m := each['metrics'][key])['change']:+.1%}, {m['slope']:.2f}, {m['r']:.2f}" for each in found)]
        for key in ("strength", "path", "weighted_path")
    ]
    print_table("Median change, slope and r", ["Metric", "natural", "strong"], rows)
