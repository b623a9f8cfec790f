"""Fitting the network by gradient descent.

The treebanks are small, so the network also learns to predict the class of masked words in plain text, as in
BERT (Devlin et al. 2019). That teaches it what kinds of word fit a place.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from scipy.special import softmax

from analysis.tagging.cnn import DILATIONS, POSITIONS, Candidates, Weights, neighbours
from analysis.tagging.training.examples import MASK_TARGETS, PLAIN, Examples
from analysis.tagging.training.treebanks import LOOSE, OUTDATED
from analysis.text.markup import Floats, Indices
from analysis.text.ragged import expand

Gradients = dict[str, tuple[Indices | slice, Floats]]
"""For each array, the rows that the loss depends on and their gradient."""
ALL = slice(None)
WARM_UP_STEPS = 100
BETA1, BETA2, EPSILON = 0.9, 0.99, 0.01
_TRAINING_ONLY = ("treebanks", "guesses")


@dataclass(frozen=True)
class Settings:
    width: int = 64
    epochs: int = 12
    plain_tokens: int = 4_000_000
    """Read before the treebanks. After that, their batches alternate with batches of plain text."""
    batch_tokens: int = 1000
    rate: float = 0.004
    tuning_rate: float = 0.003
    loose_share: float = 0.25
    """The share of the treebank with other conventions that each epoch sees."""
    mask_share: float = 0.2
    feature_dropout: float = 0.35
    dropout: float = 0.25
    decay: float = 0.3
    seed: int = 0


def initial_weights(examples: Examples, width: int, random: np.random.Generator) -> Weights:
    table = examples.table
    weights = {
        "vectors": np.zeros((table.inputs.shape[1], width)),
        "bias": np.zeros(table.inputs.shape[1]),
        "places": np.zeros((POSITIONS, width)),
        # These take up the conventions in which two of the treebanks differ from today's.
        "treebanks": np.zeros((2, width)),
        "guesses": random.normal(0, 0.05, (width, MASK_TARGETS)),
    }
    grammatical = np.setdiff1d(np.union1d(table.choice_features.indices, table.grammar_inputs.indices), 0)
    weights["vectors"][grammatical] = random.normal(0, 0.03, (len(grammatical), width))
    for layer in range(len(DILATIONS)):
        weights[f"layer{layer}"] = random.normal(0, 0.5 / np.sqrt(3 * width), (3 * width, width))
        weights[f"shift{layer}"] = np.zeros(width)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def pretrain(examples: Examples, settings: Settings) -> Weights:
    random = np.random.default_rng(settings.seed)
    weights = initial_weights(examples, settings.width, random)
    batches = list(islice(_plain_batches(examples, settings, random), settings.plain_tokens // settings.batch_tokens))
    _adamw(
        weights, examples, batches, replace(settings, dropout=0, feature_dropout=0.1, decay=0.05), settings.rate, random
    )
    return weights


def fit(examples: Examples, settings: Settings, weights: Weights, without: str = "") -> Weights:
    """Go on from `weights` with all the treebanks but the one named."""
    random = np.random.default_rng(settings.seed)
    weights = {name: array.copy() for name, array in weights.items()}
    plain, batches = _plain_batches(examples, settings, random), list[Indices]()
    for _epoch in range(settings.epochs):
        taken = (examples.treebank != LOOSE) | (random.random(len(examples.treebank)) < settings.loose_share)
        for batch in _batches(examples, taken & ~np.isin(examples.treebank, [PLAIN, without]), settings, random):
            batches += batch, next(plain)
    _adamw(weights, examples, batches, settings, settings.tuning_rate, random)
    return {name: array for name, array in weights.items() if name not in _TRAINING_ONLY}


def _plain_batches(examples: Examples, settings: Settings, random: np.random.Generator) -> Iterator[Indices]:
    while True:
        yield from _batches(examples, examples.treebank == PLAIN, settings, random)


def _batches(
    examples: Examples, taken: NDArray[np.bool_], settings: Settings, random: np.random.Generator
) -> list[Indices]:
    order = random.permutation(np.flatnonzero(taken))
    batch = np.diff(examples.first_token)[order].cumsum() // settings.batch_tokens
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1)


def _adamw(
    weights: Weights,
    examples: Examples,
    batches: list[Indices],
    settings: Settings,
    top_rate: float,
    random: np.random.Generator,
) -> None:
    """AdamW (Loshchilov and Hutter 2019) with linear decay. Only the rows of a batch's features are updated."""
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    for step, sentences in enumerate(batches, 1):
        rate = top_rate * min(step / WARM_UP_STEPS, 1) * (1 - step / (len(batches) + 1))
        for name, (rows, gradient) in ForwardPass(weights, examples, sentences, settings, random).gradients().items():
            mean = means[name][rows] = BETA1 * means[name][rows] + (1 - BETA1) * gradient
            square = squares[name][rows] = BETA2 * squares[name][rows] + (1 - BETA2) * gradient**2
            change = rate * mean / (np.sqrt(square) + EPSILON)
            weights[name][rows] = weights[name][rows] * (1 - rate * settings.decay) - change
        # Feature 0 stands for all unknown ones.
        weights["vectors"][0] = weights["bias"][0] = 0


class ForwardPass:
    """The network run over some sentences, all of plain text or all of treebanks, with what its gradient needs."""

    loss: float

    def __init__(
        self, weights: Weights, examples: Examples, sentences: Indices, settings: Settings, random: np.random.Generator
    ) -> None:
        def mask(shape: tuple[int, ...], dropout: float) -> Floats:
            return (random.integers(0, 256, shape, np.uint8) >= 256 * dropout) * np.float32(1 / (1 - dropout))

        self.weights, self.examples = weights, examples
        table, starts = examples.table, examples.first_token[sentences]
        lengths = examples.first_token[sentences + 1] - starts
        self.tokens = expand(starts, lengths)
        self.words = examples.word[self.tokens]
        names = examples.treebank[sentences]
        self.is_plain = names[0] == PLAIN
        self.is_masked = random.random(len(self.words)) < settings.mask_share * self.is_plain
        self.place = np.eye(POSITIONS, dtype=np.float32)[examples.place[self.tokens]]
        self.treebank = np.repeat(names[:, None] == [LOOSE, OUTDATED], lengths, axis=0).astype(np.float32)
        own = table.inputs[self.words]
        own.data *= mask(own.data.shape, settings.feature_dropout)
        self.inputs = own + table.mixture[self.words] @ table.grammar_inputs
        self.inputs.data[np.repeat(self.is_masked, np.diff(self.inputs.indptr))] = 0

        hidden = (
            self.inputs @ weights["vectors"] + self.place @ weights["places"] + self.treebank @ weights["treebanks"]
        )
        self.layers = []
        for layer, distance in enumerate(DILATIONS):
            kept = mask(hidden.shape, settings.dropout)
            window = neighbours(hidden * kept, distance)
            change = window @ weights[f"layer{layer}"] + weights[f"shift{layer}"]
            self.layers.append((kept, window, change > 0))
            hidden = hidden + np.maximum(change, 0)
        self.kept = mask(hidden.shape, settings.dropout)
        self.hidden = hidden * self.kept

    def gradients(self) -> Gradients:
        found: Gradients = {}
        d_hidden, outputs, d_outputs = self._masked_word_loss(found) if self.is_plain else self._tagging_loss(found)
        d_hidden = d_hidden * self.kept
        for layer, distance in reversed(list(enumerate(DILATIONS))):
            kept, window, active = self.layers[layer]
            d_change = d_hidden * active
            found[f"layer{layer}"] = ALL, window.T @ d_change
            found[f"shift{layer}"] = ALL, d_change.sum(axis=0)
            before, d_input, after = np.split(d_change @ self.weights[f"layer{layer}"].T, 3, axis=1)
            d_input[:-distance] += before[distance:]
            d_input[distance:] += after[:-distance]
            d_hidden = d_hidden + d_input * kept
        found["places"] = ALL, self.place.T @ d_hidden
        found["treebanks"] = ALL, self.treebank.T @ d_hidden
        both = vstack([self.inputs, outputs], format="csr")
        rows = np.flatnonzero(np.bincount(both.indices))
        found["vectors"] = rows, both[:, rows].T @ np.vstack([d_hidden, d_outputs])
        return found

    def _tagging_loss(self, found: Gradients) -> tuple[Floats, csr_array, Floats]:
        """The negative log marginal likelihood of the right candidates, and its gradients."""
        examples, table, bias = self.examples, self.examples.table, self.weights["bias"]
        candidates = Candidates.of(table, self.words)
        borders = np.append(candidates.first, len(candidates.rows))
        right = examples.right[expand(examples.first_right[self.tokens], np.diff(borders))]
        used, choice = np.unique(table.candidate_choice[candidates.rows], return_inverse=True)
        outputs = table.choice_features[used]
        analysis_features = table.analysis_features[table.candidate_analysis[candidates.rows]]
        choices = outputs @ self.weights["vectors"]
        scores = np.einsum("ij,ij->i", self.hidden[candidates.token], choices[choice])
        scores += (outputs @ bias)[choice] + bias[analysis_features].sum(axis=1)
        probability = candidates.softmax(scores)
        self.loss = -np.log(np.add.reduceat(probability * right, candidates.first) + 1e-30).sum()

        d_scores = probability - candidates.softmax(np.where(right, scores, -np.inf))
        d_bias = outputs.T @ np.bincount(choice, d_scores)
        d_bias += np.bincount(analysis_features.ravel(), np.repeat(d_scores, analysis_features.shape[1]), len(d_bias))
        rows = np.flatnonzero(d_bias)
        found["bias"] = rows, d_bias[rows].astype(np.float32)
        d_pairs = csr_array((d_scores, choice, borders), (len(self.words), len(used)))
        return d_pairs @ choices, outputs, d_pairs.T @ self.hidden

    def _masked_word_loss(self, found: Gradients) -> tuple[Floats, csr_array, Floats]:
        """The cross-entropy of the masked words' classes, and its gradients."""
        hidden, guesses = self.hidden[self.is_masked], self.weights["guesses"]
        right = np.arange(len(hidden)), self.examples.mask_target[self.words[self.is_masked]]
        d_scores = softmax(hidden @ guesses, axis=1)
        self.loss = -np.log(d_scores[right] + 1e-30).sum()
        d_scores[right] -= 1
        found["guesses"] = ALL, hidden.T @ d_scores
        d_hidden = np.zeros_like(self.hidden)
        d_hidden[self.is_masked] = d_scores @ guesses.T
        return d_hidden, self.inputs[:0], d_hidden[:0]
