"""The trained detector."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.array_files import Header, pack_arrays, unpack_arrays
from analysis.intrinsic.detector.background import Background
from analysis.intrinsic.detector.candidates import HIGH_THRESHOLD, Candidates
from analysis.intrinsic.detector.span_features import SpanFeatures
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.mlp import MLP, Floats
from analysis.intrinsic.passages import ALARM_RATES, Finding
from analysis.intrinsic.weights import FORMAT_VERSION, WEIGHTS

CALIBRATED_LENGTHS = (800, 2000, 5000, 15_000, 45_000)


class _Header(Header):
    languages: list[str]


@dataclass(frozen=True)
class Detector:
    boundary_scorer: MLP
    passage_scorer: MLP
    backgrounds: dict[str, Background]
    threshold_offsets: NDArray[np.float64]
    """What is taken off every candidate's score: a row for each of `ALARM_RATES`, a column for each length."""

    def score_candidates(self, tokens: TokenFeatures, language: str) -> tuple[Candidates, Floats]:
        """The candidate passages, and the log odds that each is foreign."""
        candidates, rows = Candidates.propose(SpanFeatures(tokens, self.backgrounds[language]), self.boundary_scorer)
        return candidates, self.passage_scorer(rows)

    def find(self, candidates: Candidates, scores: Floats, sensitivity: str) -> Finding:
        curve = candidates.curve(scores - self.threshold_offset(int(candidates.offsets[-1]), sensitivity))
        return Finding(candidates.flagged(curve), candidates.offsets, curve, HIGH_THRESHOLD, (-0.03, 1.03))

    def threshold_offset(self, words: int, sensitivity: str) -> float:
        """Past the last calibrated length, twice the words give chance twice the tries, so the odds are halved."""
        row = self.threshold_offsets[list(ALARM_RATES).index(sensitivity)]
        beyond = max(np.log(words / CALIBRATED_LENGTHS[-1]), 0)
        return float(np.interp(np.log(words), np.log(CALIBRATED_LENGTHS), row) + beyond)

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[np.generic]] = {"threshold_offsets": self.threshold_offsets}
        arrays |= self.boundary_scorer.arrays("boundaries") | self.passage_scorer.arrays("passages")
        for language, background in self.backgrounds.items():
            for field in fields(background):
                array = getattr(background, field.name)
                arrays[f"{language}.{field.name}"] = array.astype(np.float16) if array.ndim == 2 else array
        path.write_bytes(pack_arrays(_Header(list(self.backgrounds), version=FORMAT_VERSION), arrays))

    @classmethod
    def load(cls, path: Path) -> Self:
        header, arrays = unpack_arrays(path.read_bytes(), _Header, FORMAT_VERSION)
        backgrounds = {
            language: Background(*(arrays[f"{language}.{field.name}"] for field in fields(Background)))
            for language in header.languages
        }
        scorers = MLP.from_arrays(arrays, "boundaries"), MLP.from_arrays(arrays, "passages")
        return cls(*scorers, backgrounds, arrays["threshold_offsets"])


@cache
def shipped_detector() -> Detector:
    return Detector.load(WEIGHTS["style-shift"])
