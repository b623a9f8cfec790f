"""RIPPER (Cohen 1995, “Fast effective rule induction”) for numeric features. scikit-learn has none."""

from functools import reduce
from math import lgamma, log, log2
from typing import NamedTuple, Self

import numpy as np

from analysis.text.markup import Flags, Floats, Indices

GROWING_SHARE = 2 / 3
MDL_SLACK = 64  # bits
OPTIMISATIONS = 2


class Condition(NamedTuple):
    feature: int
    is_above: bool
    threshold: float


Rule = list[Condition]


def covers(rule: Rule, features: Floats) -> Flags:
    covered = np.ones(len(features), bool)
    for feature, is_above, threshold in rule:
        covered &= (features[:, feature] > threshold) == is_above
    return covered


class Ripper:
    """An ordered list of rules: those of the rarest class first, and the commonest class when none applies."""

    def __init__(self, seed: int = 0) -> None:
        self._random = np.random.default_rng(seed)
        self.rules: list[tuple[Rule, int]] = []

    def fit(self, features: Floats, labels: Indices) -> Self:
        classes, counts = np.unique(labels, return_counts=True)
        *rarer, commonest = classes[np.argsort(counts, kind="stable")].tolist()
        self.rules = []
        for label in rarer:
            rules = _Learner(features, labels == label, self._random).learn()
            self.rules += [(rule, label) for rule in rules]
            features, labels = features[labels != label], labels[labels != label]
        self.rules.append(([], commonest))
        return self

    def rule_numbers(self, features: Floats) -> Indices:
        return np.argmax([covers(rule, features) for rule, _label in self.rules], axis=0)

    def predict(self, features: Floats) -> Indices:
        return np.array([label for _rule, label in self.rules])[self.rule_numbers(features)]


class _Learner:
    """Rules for one class against the rest."""

    def __init__(self, features: Floats, positive: Flags, random: np.random.Generator) -> None:
        self.features, self.positive, self.random = features, positive, random
        self.order = np.argsort(features.T, axis=1, kind="stable")
        self.conditions = max(2 * int(np.count_nonzero(np.diff(np.sort(features, axis=0), axis=0))), 2)

    def learn(self) -> list[Rule]:
        rules = self._extend([])
        for _round in range(OPTIMISATIONS):
            for place in range(len(rules)):
                rules[place] = self._best_variant(rules[:place], rules[place], rules[place + 1 :])
            rules = self._extend(rules)
        return rules

    def _extend(self, rules: list[Rule]) -> list[Rule]:
        """Add rules while they help, then drop those that do not repay their own description."""
        shortest = self._length(rules)
        while ((left := ~self._covered(rules)) & self.positive).any() and self._length(rules) <= shortest + MDL_SLACK:
            growing, pruning = self._split(left)
            rule = self._grow([], growing)
            counts = [self._counts(covers(start, self.features) & pruning) for start in _prefixes(rule)]
            precision = [(hits + 1) / (hits + misses + 2) for hits, misses in counts]
            if not precision or max(precision) < 0.5:
                break
            rules = [*rules, rule[: int(np.argmax(precision)) + 1]]
            shortest = min(shortest, self._length(rules))
        for place in reversed(range(len(rules))):
            rules = min(rules[:place] + rules[place + 1 :], rules, key=self._length)
        return rules

    def _best_variant(self, before: list[Rule], rule: Rule, after: list[Rule]) -> Rule:
        """The rule, a replacement grown afresh, or a revision grown from it: whichever describes the data best."""
        growing, pruning = self._split(~self._covered(before))
        undecided = pruning & ~self._covered(after)

        def errors(candidate: Rule) -> int:
            return int(np.count_nonzero(undecided & (covers(candidate, self.features) != self.positive)))

        grown = self._grow([], growing), self._grow(rule, growing)
        variants = [min(_prefixes(each), key=errors) for each in grown if each]
        return min([rule, *variants], key=lambda variant: self._length([*before, variant, *after]))

    def _grow(self, rule: Rule, growing: Flags) -> Rule:
        """Add the condition with the greatest FOIL gain until no negative example is covered."""
        while all(counts := self._counts(covered := growing & covers(rule, self.features))):
            hits, size = counts[0], sum(counts)
            order = self.order[covered[self.order]].reshape(-1, size)
            values = np.take_along_axis(self.features.T, order, axis=1)
            below, taken = np.cumsum(self.positive[order], axis=1)[:, :-1], np.arange(1, size)
            kept, sizes = np.stack([below, hits - below]), np.stack([taken, size - taken])[:, None]
            gain = kept * np.log(np.maximum(kept, 1) * size / (sizes * hits)) * (values[:, :-1] < values[:, 1:])
            if gain.max() < 1e-9:
                break
            is_above, feature, cut = np.unravel_index(gain.argmax(), gain.shape)
            low, high = values[feature, cut : cut + 2]
            middle = (low + high) / 2
            rule = [*rule, Condition(int(feature), bool(is_above), float(middle if middle < high else low))]
        return rule

    def _split(self, examples: Flags) -> tuple[Flags, Flags]:
        growing = np.zeros_like(examples)
        for side in (self.positive, ~self.positive):
            members = self.random.permutation(np.flatnonzero(examples & side))
            growing[members[: int(np.ceil(GROWING_SHARE * len(members)))]] = True
        return growing, examples & ~growing

    def _covered(self, rules: list[Rule]) -> Flags:
        return reduce(np.logical_or, (covers(rule, self.features) for rule in rules), np.zeros_like(self.positive))

    def _counts(self, covered: Flags) -> tuple[int, int]:
        hits = int(np.count_nonzero(covered & self.positive))
        return hits, int(np.count_nonzero(covered)) - hits

    def _length(self, rules: list[Rule]) -> float:
        """The description length: half the bits that name the conditions, and those that name the exceptions."""
        covered = self._covered(rules)
        (hits, false_alarms), (missed, rejected) = self._counts(covered), self._counts(~covered)
        theory = sum(log2(len(rule) + 1) + _choice_bits(max(self.conditions, len(rule)), len(rule)) for rule in rules)
        return theory / 2 + _choice_bits(hits + false_alarms, false_alarms) + _choice_bits(missed + rejected, missed)


def _prefixes(rule: Rule) -> list[Rule]:
    return [rule[:length] for length in range(1, len(rule) + 1)]


def _choice_bits(total: int, chosen: int) -> float:
    return (lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)) / log(2)
