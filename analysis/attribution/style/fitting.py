"""Fits `verdict.FUSION_WEIGHTS` and the base of `insertions.THRESHOLD` again, and prints them.

It studies the corpus's authors that the population model lacks, so train one `--without` some of them and name its
folder in SMALT_POPULATIONS.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from analysis.attribution.overlap import OverlapCheck
from analysis.attribution.style.attribution import Attributor
from analysis.attribution.style.insertions import THRESHOLD
from analysis.attribution.style.settings import StyleParameters
from analysis.attribution.style.verdict import FUSION_LENGTHS, fuse
from analysis.method import ignore_progress
from analysis.population.files import model_of
from analysis.population.model import VOICE
from analysis.population.training.corpus import read_corpus
from analysis.text.document import Document

WEIGHTS = np.array(list(product(np.linspace(0.2, 1, 9), np.linspace(0, 1.5, 16))))
FALSE_ALARMS = 0.05
"""Of the search alone, in clean texts. Most of them then fail to keep a name."""
CLEAN_WORDS = 5000
FEW = 6
"""With no more candidates than this, three studies in four have only two."""


def mock_studies(
    shelves: dict[str, list[Document]], count: int, most: int, random: np.random.Generator
) -> Iterator[tuple[Attributor, list[tuple[int, Document]]]]:
    """Each learns half of the works of two authors, or of `most`, and is given the other half."""
    for number in range(count):
        authors = random.permutation(sorted(shelves))[: 2 if number % 4 and most <= FEW else most].tolist()
        works = [[shelves[author][n] for n in random.permutation(len(shelves[author]))] for author in authors]
        groups = {author: own[::2] for author, own in zip(authors, works, strict=True)}
        asked = [(author, work) for author, own in enumerate(works) for work in own[1::2]]
        yield Attributor(OverlapCheck(groups), {}, StyleParameters(), ignore_progress), asked


def main() -> None:
    parser = argparse.ArgumentParser("python -m analysis.attribution.style.fitting", description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--corpora", type=Path, required=True, metavar="DIR", help="the folder of public corpora")
    parser.add_argument("--studies", type=int, default=40)
    parser.add_argument(
        "--most", type=int, default=FEW, help="candidates; give a dozen for the row of ample references"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments, shelves = parser.parse_args(), defaultdict[str, list[Document]](list)
    model, random = model_of(arguments.language), np.random.default_rng(arguments.seed)
    known = [*model.population.authors, "journal"] if model else []
    for known_work, patterns in zip(*read_corpus(arguments.corpora / arguments.language, known), strict=True):
        if known_work.genre != VOICE:
            shelves[known_work.author].append(Document.of(patterns.markup, known_work.title))
    losses, bases = defaultdict(list), []
    for attributor, asked in mock_studies(
        {a: w for a, w in shelves.items() if len(w) > 2}, arguments.studies, arguments.most, random
    ):
        for author, work in asked:
            for length in (*FUSION_LENGTHS, *FUSION_LENGTHS, CLEAN_WORDS):
                start = int(random.integers(max(len(work.markup.words) - length, 0) + 1))
                text = attributor.question(work, work.markup.excerpt(start, start + length))
                sizes, search = text.sample.sizes, attributor.search
                whole = np.ones(len(sizes), bool)
                ratios = text.weigh(whole).ratios
                assert text.scores and ratios
                if length < CLEAN_WORDS:
                    parts = ratios.log_ratios[0], text.probabilities(whole), ratios.measures.genre_gap[0]
                    fused = [fuse(*parts, weight) for weight in WEIGHTS]
                    losses[length].append([np.logaddexp.reduce(each) - each[author] for each in fused])
                elif len(attributor.authors) == 2:
                    strength = search.finder.strongest_run(text.scores.scores, sizes, author).strength
                    bases.append(strength - search.threshold(sizes.sum()) + THRESHOLD["base"])
    for length, own in losses.items():
        best = WEIGHTS[np.mean(own, axis=0).argmin()].round(1)
        print(f"FUSION_WEIGHTS at {length} words: {best}, from {len(own)} excerpts")
    if bases:
        print(f"THRESHOLD['base']: {np.quantile(bases, 1 - FALSE_ALARMS):.1f}, from {len(bases)} clean texts")


if __name__ == "__main__":
    main()
