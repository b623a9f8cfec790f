"""The trained detector."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from analysis.array_files import Arrays, Header, pack_arrays, unpack_arrays
from analysis.intrinsic.detector.background import Background
from analysis.intrinsic.detector.candidates import HAND_FEATURES, HIGH_THRESHOLD, Candidates
from analysis.intrinsic.detector.manner import Manner
from analysis.intrinsic.detector.span_features import SpanFeatures
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.mlp import MLP, Floats
from analysis.intrinsic.passages import ALARM_RATES, Finding, Passage
from analysis.intrinsic.weights import FORMAT_VERSION, WEIGHTS

CALIBRATED_LENGTHS = (800, 2000, 5000, 11_000, 45_000)
OWN_RATES = {"strict": 0.12, "usual": 0.22, "keen": 0.5}
"""The share of passages from the author's own other works that each sensitivity aims to flag."""
SEAM_SHARE, SEAM_MARGIN = 0.35, 0.04
"""A text divides at a seam if a passage makes up the first share of it, and comes within the second of one end."""
_SCORERS, _THRESHOLDS = ("boundary_scorer", "passage_scorer", "hand_scorer"), ("threshold_offsets", "hand_thresholds")


class _Header(Header):
    languages: list[str]
    manners: list[str]


class Scored(NamedTuple):
    candidates: Candidates
    scores: Floats
    """The log odds that each does not belong where it stands."""
    hands: Floats | None
    """The log odds that it is then another author's, and not from the same author's other work."""


@dataclass(frozen=True)
class Detector:
    boundary_scorer: MLP
    passage_scorer: MLP
    hand_scorer: MLP
    backgrounds: dict[str, Background]
    manners: dict[str, Manner]
    """For the languages that have a population of writers to learn from."""
    threshold_offsets: NDArray[np.float64]
    """What is taken off every candidate's score: a row for each of `ALARM_RATES`, a column for each length."""
    hand_thresholds: NDArray[np.float64]
    """For each of `OWN_RATES`."""

    def score_candidates(self, tokens: TokenFeatures, language: str) -> Scored:
        return self.score(SpanFeatures(tokens, self.backgrounds[language]), self.manners.get(language))

    def score(self, features: SpanFeatures, manner: Manner | None) -> Scored:
        candidates, rows = Candidates.propose(features, manner, self.boundary_scorer)
        hands = self.hand_scorer(rows[:, :HAND_FEATURES]) if manner else None
        return Scored(candidates, candidates.one_sided(self.passage_scorer(rows)), hands)

    def passages(self, scored: Scored, sensitivity: str) -> tuple[NDArray[np.float64], dict[Passage, float]]:
        """The curve, and the passages that stand out, each with the log odds of another hand."""
        candidates, scores, hands = scored
        scores = scores - self.threshold_offset(int(candidates.offsets[-1]), sensitivity)
        curve = candidates.curve(scores)
        found = candidates.flagged(curve)
        return curve, {at: np.inf if hands is None else candidates.mean_over(at, scores, hands) for at in found}

    def find(self, scored: Scored, sensitivity: str) -> Finding:
        curve, found = self.passages(scored, sensitivity)
        threshold, offsets = self.hand_thresholds[list(OWN_RATES).index(sensitivity)], scored.candidates.offsets
        foreign = [passage for passage, hand in found.items() if hand > threshold]
        changes = [passage for passage in found if passage not in foreign]
        return Finding(foreign, offsets, curve, HIGH_THRESHOLD, (-0.03, 1.03), changes, _seam(foreign, offsets[-1]))

    def threshold_offset(self, words: int, sensitivity: str) -> float:
        """Past the last calibrated length, twice the words give chance twice the tries, so the odds are halved."""
        row = self.threshold_offsets[list(ALARM_RATES).index(sensitivity)]
        beyond = max(np.log(words / CALIBRATED_LENGTHS[-1]), 0)
        return float(np.interp(np.log(words), np.log(CALIBRATED_LENGTHS), row) + beyond)

    def save(self, path: Path) -> None:
        arrays: Arrays = {name: getattr(self, name) for name in _THRESHOLDS}
        for name in _SCORERS:
            arrays |= getattr(self, name).arrays(name)
        models: list[tuple[str, Background | Manner]] = [*self.backgrounds.items(), *self.manners.items()]
        for language, model in models:
            for field in fields(model):
                array = getattr(model, field.name)
                is_axes = array.ndim == 2 and array.dtype.kind == "f"
                arrays[f"{language}.{type(model).__name__}.{field.name}"] = (
                    array.astype(np.float16) if is_axes else array
                )
        header = _Header(list(self.backgrounds), list(self.manners), version=FORMAT_VERSION)
        path.write_bytes(pack_arrays(header, arrays))

    @classmethod
    def load(cls, path: Path) -> Self:
        header, arrays = unpack_arrays(path.read_bytes(), _Header, FORMAT_VERSION)

        def each(kind: Any, languages: list[str]) -> dict[str, Any]:
            names = [f"{kind.__name__}.{field.name}" for field in fields(kind)]
            return {language: kind(*(arrays[f"{language}.{name}"] for name in names)) for language in languages}

        parts: dict[str, Any] = {name: MLP.from_arrays(arrays, name) for name in _SCORERS}
        parts |= {name: arrays[name] for name in _THRESHOLDS}
        return cls(backgrounds=each(Background, header.languages), manners=each(Manner, header.manners), **parts)


def _seam(passages: list[Passage], words: int) -> int | None:
    for start, end, _score in passages:
        if end - start >= SEAM_SHARE * words and min(start, words - end) <= SEAM_MARGIN * words:
            return end if start < words - end else start
    return None


@cache
def shipped_detector() -> Detector:
    return Detector.load(WEIGHTS["style-shift"])
