"""Training the paper's classifiers on spliced texts, for users who have no labelled documents."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.intrinsic.kolmogorov.features import COMPRESSORS, Norms, chunk_features
from analysis.intrinsic.kolmogorov.learning import CLASSIFIERS, ChunkDetector, LabelledChunks, Pretrained
from analysis.intrinsic.training.splices import Work, draw_splice

LENGTHS = (1000, 9000)
TEXTS = 150
"""In each language."""


def spliced_documents(
    works: Sequence[Work], norms: Norms, count: int, rng: np.random.Generator
) -> list[LabelledChunks]:
    documents = []
    for _text in range(count):
        words = round(np.exp(rng.uniform(*np.log(LENGTHS))))
        sizes = rng.integers(200, min(1000, words // 2), rng.integers(0, 2 + words // 3000)).tolist()
        markup, foreign = draw_splice(works, words, sizes, rng).markup()
        chunks = chunk_features(markup, norms)
        documents.append(LabelledChunks(chunks, chunks.labels(markup, foreign)))
    return documents


def train_pretrained(corpora: Mapping[str, Sequence[Work]], seed: int = 0, texts: int = TEXTS) -> Pretrained:
    rng = np.random.default_rng(seed)
    norms = {language: Norms.learn([work.markup for work in works]) for language, works in corpora.items()}
    documents = [
        document
        for language, works in corpora.items()
        for document in spliced_documents(works, norms[language], texts, rng)
    ]
    detectors = {
        f"{classifier}-{compressor}": ChunkDetector.train(documents, classifier, compressor, seed)[0]
        for classifier in CLASSIFIERS
        for compressor in COMPRESSORS
    }
    return Pretrained(norms, detectors)
