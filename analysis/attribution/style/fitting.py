"""Fits `verdict.FUSION_WEIGHT` and the base of `insertions.THRESHOLD` again, and prints them.

It studies the corpus's authors that the population model lacks, so train one `--without` some of them and name its
folder in SMALT_POPULATIONS.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from analysis.attribution.overlap import OverlapCheck
from analysis.attribution.style.attribution import Attributor
from analysis.attribution.style.insertions import THRESHOLD
from analysis.attribution.style.settings import StyleParameters
from analysis.attribution.style.verdict import fuse
from analysis.method import ignore_progress
from analysis.population.files import model_of
from analysis.population.training.corpus import read_corpus
from analysis.text.document import Document

WEIGHTS = np.linspace(0, 2, 21)
FALSE_ALARMS = 0.05
"""Of the search alone, in clean texts. Most of them then fail to keep a name."""
CLEAN_WORDS, EXCERPTS = 5000, (250, 250, 1000)


def mock_studies(
    shelves: dict[str, list[Document]], count: int, random: np.random.Generator
) -> Iterator[tuple[Attributor, list[tuple[int, Document]]]]:
    """Each learns half of the works of two or six authors, and is given the other half."""
    for number in range(count):
        authors = random.permutation(sorted(shelves))[: 2 if number % 4 else 6].tolist()
        works = [[shelves[author][n] for n in random.permutation(len(shelves[author]))] for author in authors]
        groups = {author: own[::2] for author, own in zip(authors, works, strict=True)}
        asked = [(author, work) for author, own in enumerate(works) for work in own[1::2]]
        yield Attributor(OverlapCheck(groups), {}, StyleParameters(), ignore_progress), asked


def main() -> None:
    parser = argparse.ArgumentParser("python -m analysis.attribution.style.fitting", description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--corpora", type=Path, required=True, metavar="DIR", help="the folder of public corpora")
    parser.add_argument("--studies", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments, shelves = parser.parse_args(), defaultdict(list)
    model, random = model_of(arguments.language), np.random.default_rng(arguments.seed)
    known = [*model.population.authors, "journal"] if model else []
    for work, text in zip(*read_corpus(arguments.corpora / arguments.language, known), strict=True):
        shelves[work.author].append(Document.of(text.markup, work.title))
    losses, bases = [], []
    for attributor, asked in mock_studies({a: w for a, w in shelves.items() if len(w) > 2}, arguments.studies, random):
        for author, work in asked:
            for length in (*EXCERPTS, CLEAN_WORDS):
                start = int(random.integers(max(len(work.markup.words) - length, 0) + 1))
                text = attributor.question(work, work.markup.excerpt(start, start + length))
                sizes, search = text.sample.sizes, attributor.search
                whole = np.ones(len(sizes), bool)
                ratios = text.weigh(whole).ratios
                assert text.scores and ratios
                if length < CLEAN_WORDS:
                    parts = ratios.log_ratios[0], text.probabilities(whole), ratios.measures.genre_gap[0]
                    fused = [fuse(*parts, weight) for weight in WEIGHTS]
                    losses.append([np.logaddexp.reduce(each) - each[author] for each in fused])
                elif len(attributor.authors) == 2:
                    strength = search.finder.strongest_run(text.scores.scores, sizes, author).strength
                    bases.append(strength - search.threshold(sizes.sum()) + THRESHOLD["base"])
    print(f"FUSION_WEIGHT: {WEIGHTS[np.mean(losses, axis=0).argmin()]:.1f}, from {len(losses)} excerpts")
    print(f"THRESHOLD['base']: {np.quantile(bases, 1 - FALSE_ALARMS):.1f}, from {len(bases)} clean texts")


if __name__ == "__main__":
    main()
