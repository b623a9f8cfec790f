"""Grades a new text, and says why."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.figures.kinds import Bars, BarSeries
from analysis.messages import Message, _
from analysis.networks.arithmetic import mean_and_deviation, number
from analysis.networks.building import LemmaEncoder, LemmaStream
from analysis.networks.complexity.features import BLOCKS, Features
from analysis.networks.complexity.settings import LEAST_WORDS
from analysis.networks.complexity.validation import BLOCK_WEIGHTS, Dataset
from analysis.result import Column, Table
from analysis.text.document import Document
from analysis.text.markup import Floats

LEAST_PROBABILITY, MOST_STATED_PROBABILITY = 0.7, 0.99
MAX_LENGTH_RATIO, MIN_LENGTH_RATIO = 1.25, 0.6
"""How far beyond the graded texts' lengths a text may lie and still be measured as they were."""
MAX_DISTANCE_RATIO = 1.25
"""How much farther from the average than any graded text a text may lie."""
MOST_PASSAGES = 20
REASONS_FOR, REASONS_AGAINST = 10, 4


def passages_of(stream: LemmaStream, encoder: LemmaEncoder, lengths: Floats) -> list[LemmaStream]:
    """Networks change with size, so a text longer than the graded ones is measured in passages of their length."""
    markup = stream.document.markup
    if len(markup.counted) <= MAX_LENGTH_RATIO * lengths.max():
        return [stream]
    count = max(round(len(markup.counted) / np.median(lengths)), 2)
    borders = [int(part[0]) for part in np.array_split(markup.counted, count)] + [len(markup.words)]
    spread = np.unique(np.linspace(0, count - 1, MOST_PASSAGES).round().astype(int))
    parts = (markup.excerpt(borders[place], borders[place + 1]) for place in spread)
    passages = [encoder.encode(Document.of(part, stream.document.title)) for part in parts]
    return [passage for passage in passages if len(passage.nodes) >= LEAST_WORDS] or [stream]


def mean_row(rows: Floats) -> Floats:
    return mean_and_deviation(rows)[0]


@dataclass(frozen=True, eq=False)
class Grade:
    probabilities: Floats
    reason: str
    """`graded`, or why there is no verdict: `too short`, `unlike`, `unreliable` or `undecided`."""
    row: Floats
    contributions: Floats
    """Each feature's share in the log-odds of the likeliest level against the next."""

    @property
    def order(self) -> list[int]:
        return np.argsort(-self.probabilities, kind="stable").tolist()


class Grader:
    """The discriminant trained on all the graded texts, with what is typical of each level and when to abstain."""

    def __init__(self, graded: Dataset, names: list[str], is_reliable: bool) -> None:
        self.features, self.names, self.is_reliable = graded.features, names, is_reliable
        training, values = graded.training(), graded.features.values
        self.model, self._scaler = training.fit(BLOCK_WEIGHTS["combined"]), training.scalers["measures"]
        self.means = np.array([mean_row(values[graded.levels == level]) for level in range(len(names))])
        self._farthest = self._distances(values).max()

    def _distances(self, rows: Floats) -> Floats:
        return np.linalg.norm(self._scaler(rows), axis=1)

    def grade(self, rows: Floats) -> Grade:
        """`rows` are the features of the text, or of its passages."""
        probabilities, row = self.model.probabilities(rows).mean(axis=0), mean_row(rows)
        best, rival = np.argsort(-probabilities, kind="stable")[:2]
        length = self.features.where("length")[0]
        if row[length] < MIN_LENGTH_RATIO * self.features.values[:, length].min():
            reason = "too short"
        elif np.median(self._distances(rows)) > MAX_DISTANCE_RATIO * self._farthest:
            reason = "unlike"
        elif not self.is_reliable:
            reason = "unreliable"
        else:
            reason = "graded" if probabilities[best] >= LEAST_PROBABILITY else "undecided"
        contributions = np.array([self.model.contributions(each, best, rival) for each in rows])
        return Grade(probabilities, reason, row, contributions.mean(axis=0))

    def sentence(self, title: str, grade: Grade) -> Message:
        best, rival = (self.names[level] for level in grade.order[:2])
        if grade.reason == "too short":
            return _("“{title}” is much shorter than any graded text, so it cannot be graded.", title=title)
        if grade.reason == "unlike":
            return _("“{title}” is unlike all the graded texts, so it cannot be graded by them.", title=title)
        if grade.reason == "unreliable":
            return _("“{title}” cannot be graded, since the levels are not told apart reliably.", title=title)
        if grade.reason == "undecided":
            return _("“{title}” lies between the levels “{best}” and “{rival}”.", title=title, best=best, rival=rival)
        return _(
            "“{title}” is of the level “{level}”, with a probability of {probability:.0%}.",
            title=title,
            level=best,
            probability=min(float(grade.probabilities.max()), MOST_STATED_PROBABILITY),
        )

    def reasons(self, grade: Grade) -> list[int]:
        """The weightiest features on each side. Only those that say the same when read alone are worth showing."""
        best, rival = grade.order[:2]
        lean = np.abs(grade.row - self.means[rival]) - np.abs(grade.row - self.means[best])
        columns = _one_of_each(self.features, np.argsort(-np.abs(grade.contributions)), lean * grade.contributions > 0)
        in_favour = [column for column in columns if grade.contributions[column] > 0][:REASONS_FOR]
        return in_favour + [column for column in columns if grade.contributions[column] < 0][:REASONS_AGAINST]

    def reason_table(self, title: str, grade: Grade) -> Table:
        features = self.reasons(grade)
        weights, means = grade.contributions[features], self.means[:, features]
        return Table.of(
            _("Reasons for the grade of “{title}”", title=title),
            (Column(_("Feature")), map(self.features.label, features)),
            (Column(_("This text"), ".3g"), map(number, grade.row[features])),
            *((Column(name, ".3g"), map(number, own)) for name, own in zip(self.names, means, strict=True)),
            (Column(_("Speaks for")), [self.names[grade.order[int(weight < 0)]] for weight in weights]),
            (Column(_("Weight"), ".2f"), np.abs(weights)),
            note=_(
                "Beside the text stands each level's mean. In a pattern, capitals are parts of speech of Universal "
                "Dependencies, or PTCP, GER and INF for participle, gerund and infinitive; # starts a sentence."
            ),
        )

    def evidence_figure(self, title: str, grade: Grade) -> Bars:
        best, rival = (self.names[level] for level in grade.order[:2])
        blocks = [name for name in BLOCKS if name in self.model.weights]
        return Bars(
            title=_(
                "“{title}”: evidence for “{best}” (right) or “{rival}” (left)", title=title, best=best, rival=rival
            ),
            categories=[BLOCKS[name] for name in blocks],
            series=[BarSeries(_("Weight"), [float(grade.contributions[self.features.where(n)].sum()) for n in blocks])],
            value_label=_("Weight, in log-odds"),
        )

    def summary(self, document: Document, grade: Grade) -> dict[str, Any]:
        return {
            "file": document.key,
            "level": self.names[grade.order[0]] if grade.reason == "graded" else None,
            "reason": grade.reason,
            "ranking": [
                {"level": self.names[level], "probability": grade.probabilities[level]} for level in grade.order
            ],
            "reasons": [
                {
                    "feature": str(self.features.label(column)),
                    "value": grade.row[column],
                    "weight": grade.contributions[column],
                }
                for column in self.reasons(grade)
            ],
        }


def _one_of_each(features: Features, order: np.ndarray, allowed: np.ndarray) -> list[int]:
    """A metric recurs for every window; the first in the order stands for them all."""
    first: dict[str, int] = {}
    for column in order[allowed[order]].tolist():
        first.setdefault(str(features.columns[column].name), column)
    return list(first.values())
