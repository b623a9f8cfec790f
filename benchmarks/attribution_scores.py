"""The figures of the attribution benchmarks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from analysis.attribution.verdicts import NONE_OF_THESE
from analysis.validation import Floats
from benchmarks.attribution_cases import Case

Summary = dict[str, Any]
OUTSIDERS_NAMED = 0.02
BANDS = (-3, -2, -1, 0, 1, 2, 3)
"""The borders of the calibration table, in log10."""


def cllr(same: Floats, different: Floats) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006) of log10 ratios: 0 is perfect, and 1 says nothing."""
    costs = [np.logaddexp(0, np.log(10) * wrong).mean() for wrong in (-same, different)]
    return float(np.mean(costs) / np.log(2))


def minimum_cllr(same: Floats, different: Floats) -> float:
    """Cllr after the best monotonic calibration on these very scores, by isotonic regression."""
    from sklearn.isotonic import IsotonicRegression

    truth = np.repeat([1, 0], [len(same), len(different)])
    weights = 1 / np.bincount(truth)[truth]
    chance = (
        IsotonicRegression(out_of_bounds="clip")
        .fit_transform(np.concatenate([same, different]), truth, sample_weight=weights)
        .clip(0, 1)
    )
    with np.errstate(divide="ignore"):
        ratios = (np.log10(chance) - np.log10(1 - chance)).clip(-99, 99)
    return cllr(ratios[: len(same)], ratios[len(same) :])


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count})" if total else "none to count"


class Answer(NamedTuple):
    author: str
    work: str
    outsider: bool
    summary: Summary
    insertion: tuple[str, range] | None


def _counts(answers: Sequence[Answer]) -> str:
    works, authors = {each.work for each in answers}, {each.author for each in answers}
    return f"{len(answers)} texts from {len(works)} works of {len(authors)} authors"


@dataclass
class Tally:
    answers: list[Answer] = field(default_factory=list)
    studies: int = 0
    candidates: set[int] = field(default_factory=set)
    refusals: list[str] = field(default_factory=list)

    def add(self, case: Case, summaries: Sequence[Summary]) -> Self:
        self.studies += 1
        self.candidates.add(len(case.groups))
        self.answers += [
            Answer(text.author, text.title, text.author not in case.groups, summary, case.insertions.get(text.key))
            for text, summary in zip(case.texts, summaries, strict=True)
        ]
        return self

    def __str__(self) -> str:
        lines = [f"{self.studies} studies; candidates: {' or '.join(map(str, sorted(self.candidates))) or 0}"]
        lines += [f"{len(self.refusals)} studies refused: {self.refusals[0]}"] if self.refusals else []
        spliced = any(each.insertion for each in self.answers)
        return "\n  ".join([*lines, *(self._passages() if spliced else [*self._verdicts(), *self._evidence()])])

    def _verdicts(self) -> Iterator[str]:
        if own := [each for each in self.answers if not each.outsider]:
            flags = [
                {
                    "first": summary["ranking"][0]["author"] == author,
                    "right": summary["verdict"] == author,
                    "wrong": summary["verdict"] not in (None, author),
                    "denied": summary["reason"] == NONE_OF_THESE,
                    "with a false passage": any(each["author"] not in (None, author) for each in summary["segments"]),
                }
                for author, _work, _outsider, summary, _insertion in own
            ]
            shares = (f"{name} {share(sum(each[name] for each in flags), len(own))}" for name in flags[0])
            yield f"candidates, {_counts(own)}: {', '.join(shares)}"
        if others := [each for each in self.answers if each.outsider]:
            named = sum(each.summary["verdict"] is not None for each in others)
            denied = sum(each.summary["reason"] == NONE_OF_THESE for each in others)
            total = len(others)
            yield f"outsiders, {_counts(others)}: named {share(named, total)}, denied {share(denied, total)}"

    def _passages(self) -> Iterator[str]:
        found = []
        for each in self.answers:
            guest, true = each.insertion or ("", range(0))
            flagged = [(span["start"], span["end"]) for span in each.summary["segments"] if span["author"] == guest]
            hit = sum(len(range(max(start, true.start), min(end, true.stop))) for start, end in flagged)
            found.append((hit, sum(end - start for start, end in flagged), len(true)))
        hits, marked, inserted = np.array(found).T
        yield (
            f"{_counts(self.answers)}: precision {hits.sum() / max(marked.sum(), 1):.3f}, "
            f"recall {hits.sum() / max(inserted.sum(), 1):.3f}, "
            f"F1 {2 * hits.sum() / max(marked.sum() + inserted.sum(), 1):.3f}, "
            f"false alarms in {np.count_nonzero(marked[inserted == 0])} of {np.sum(inserted == 0)} clean texts"
        )

    def trials(self, key: str) -> tuple[Floats, Floats]:
        """The ranking's values under this key: for the true authors, and for all the other candidates."""
        values: dict[bool, list[float]] = {True: [], False: []}
        for each in self.answers:
            for row in each.summary["ranking"]:
                if row.get(key) is not None:
                    values[row["author"] == each.author].append(row[key])
        return np.array(values[True]), np.array(values[False])

    def _evidence(self) -> Iterator[str]:
        if all(map(len, trials := self.trials("log10_lr"))):
            yield f"Cllr {cllr(*trials):.3f} on {len(trials[0])} same-author and {len(trials[1])} other pairs"
        for key in ("log10_lr", "score"):
            if all(map(len, trials := self.trials(key))):
                yield f"by {key}, with hindsight: minimum Cllr {minimum_cllr(*trials):.3f}{self._right_at_level(key)}"

    def _right_at_level(self, key: str) -> str:
        """With the lowest threshold that names at most 2% of these outsiders."""
        best = []
        for each in self.answers:
            scored = [(row[key], row["author"]) for row in each.summary["ranking"] if row.get(key) is not None]
            best.append((each, *max(scored, default=(-np.inf, None))))
        others = sorted((score for each, score, _author in best if each.outsider), reverse=True)
        if not others:
            return ""
        threshold = others[int(OUTSIDERS_NAMED * len(others))]
        right = sum(score > threshold and author == each.author for each, score, author in best)
        return f", right {share(right, len(best) - len(others))} at {OUTSIDERS_NAMED:.0%} of outsiders named"

    def calibration(self) -> Iterator[str]:
        """A band's observed ratio is its share of the same-author pairs over its share of the others."""
        same, different = self.trials("log10_lr")
        if not (len(same) and len(different)):
            return
        yield f"{'log10 LR':>14}{'same':>7}{'different':>11}{'stated':>8}{'observed':>10}"
        for low, high in zip((-np.inf, *BANDS), (*BANDS, np.inf), strict=True):
            own, other = (values[(low <= values) & (values < high)] for values in (same, different))
            if len(own) + len(other):
                # An empty cell counts as one pair, which gives a bound.
                observed = np.log10(max(len(own), 1) / len(same) / (max(len(other), 1) / len(different)))
                bound = "" if len(own) and len(other) else ">" if len(own) else "<"
                stated = np.median([*own, *other])
                yield f"{f'{low} to {high}':>14}{len(own):7}{len(other):11}{stated:8.1f}{f'{bound}{observed:.1f}':>10}"
