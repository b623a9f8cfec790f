"""A text as chunks, each with its local and its document's global features."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.kolmogorov.classes import CLASSES, word_classes
from analysis.intrinsic.kolmogorov.compression import context_counts, prior_complexity, zlib_complexity
from analysis.intrinsic.passages import Range
from analysis.messages import Message, _
from analysis.text.markup import Indices, Markup

CHUNK = 150
COMMON_LEMMAS = 1000
MEASURES = {"count": _("normalised count"), "zlib": _("zlib complexity"), "prior": _("complexity with a prior")}
SCOPES = {
    "local": _("local"),
    "global": _("global"),
    "spread": _("deviation among chunks"),
    "departure": _("departure from the other chunks"),
}
COMPRESSORS = {
    "none": _("None: counts alone"),
    "zlib": _("zlib, as in the paper"),
    "prior": _("A compressor that knows the language"),
}


@dataclass(frozen=True)
class Norms:
    """What is known of a language beforehand."""

    common: frozenset[str]
    priors: NDArray[np.float64]
    """For each class and context, the chance that the next word is of the class."""

    @classmethod
    def learn(cls, markups: Sequence[Markup]) -> Self:
        uses: Counter[str] = Counter()
        for markup in markups:
            lemmas, counts = np.unique(markup.lemma[markup.counted_tokens], return_counts=True)
            # The square root keeps one novel's hero from becoming a common word.
            uses.update(dict(zip(markup.spell(lemmas), np.sqrt(counts).tolist(), strict=True)))
        common = frozenset(lemma.lower() for lemma, _count in uses.most_common(COMMON_LEMMAS))
        # Adding a half is the Krichevsky-Trofimov estimator.
        seen = np.sum([context_counts(word_classes(markup, common)) for markup in markups], axis=0) + 0.5
        return cls(common, seen[..., 1] / seen.sum(axis=2))


class Chunks(NamedTuple):
    offsets: Indices
    """In counted words. The last chunk takes the remainder."""
    features: NDArray[np.float32]
    """By chunk, measure, scope and class."""

    def rows(self, compressor: str) -> NDArray[np.float32]:
        """The counts, and the complexities by this compressor."""
        kept = [name in ("count", compressor) for name in MEASURES]
        return self.features[:, kept].reshape(len(self.features), -1)

    def labels(self, markup: Markup, foreign: Sequence[Range]) -> NDArray[np.bool_]:
        """Whether most of each chunk's words begin within these characters."""
        is_foreign = np.zeros(len(markup.counted), int)
        for first, stop in np.searchsorted(markup.start[markup.counted_tokens], np.reshape(foreign, (-1, 2))):
            is_foreign[first:stop] = 1
        return 2 * np.add.reduceat(is_foreign, self.offsets[:-1]) > np.diff(self.offsets)


def chunk_features(markup: Markup, norms: Norms) -> Chunks:
    """The text must hold a chunk at least. All are measured at one length, so that compressors treat them alike."""
    strings = word_classes(markup, norms.common)
    count = strings.shape[1] // CHUNK
    chunks = strings[:, : count * CHUNK].reshape(len(CLASSES), count, CHUNK)

    def measure(of_classes: NDArray[np.bool_]) -> NDArray[np.float64]:
        measures = [
            [rows.mean(axis=1), zlib_complexity(rows), prior_complexity(rows, prior)]
            for rows, prior in zip(of_classes, norms.priors, strict=True)
        ]
        return np.transpose(measures)

    local = measure(chunks)
    spread = local.std(axis=0)
    departure = np.abs(local - local.mean(axis=0)) / (spread + 1e-6)
    features = np.stack(np.broadcast_arrays(local, measure(strings[:, None]), spread, departure), axis=2)
    return Chunks(np.append(np.arange(count) * CHUNK, strings.shape[1]), features.astype(np.float32))


def feature_names() -> list[tuple[Message, Message, Message]]:
    """The class, measure and scope of each feature of a chunk, in their order."""
    return [
        (name, measure, scope)
        for measure in MEASURES.values()
        for scope in SCOPES.values()
        for name in CLASSES.values()
    ]
