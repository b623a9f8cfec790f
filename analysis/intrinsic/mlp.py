"""A small multilayer perceptron held as plain arrays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

LEARNING_RATE, DROPOUT, INITIAL_LOG_ODDS = 3e-3, 0.15, -4
BETA1, BETA2 = 0.9, 0.99
Floats = NDArray[np.float32]
Batch = tuple[NDArray[Any], Callable[[Floats], NDArray[Any]]]
"""Rows, and the function from their scores to the gradient of the loss with respect to those scores."""


@dataclass(frozen=True)
class MLP:
    """Rectified linear layers, and one score out. With a single layer it is a linear classifier."""

    weights: list[Floats]
    biases: list[Floats]

    def __call__(self, rows: NDArray[Any]) -> Floats:
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            rows = np.maximum(rows @ weights + biases, 0)
        return (rows @ self.weights[-1] + self.biases[-1])[:, 0]

    def with_standardisation(self, mean: NDArray[Any], spread: NDArray[Any]) -> Self:
        """The same network for rows that have not been standardised."""
        first = (self.weights[0] / spread[:, None]).astype(np.float32)
        return type(self)(
            [first, *self.weights[1:]], [(self.biases[0] - mean @ first).astype(np.float32), *self.biases[1:]]
        )

    def arrays(self, name: str) -> dict[str, Floats]:
        """Each layer's weights, with its biases as a last row."""
        layers = zip(self.weights, self.biases, strict=True)
        return {f"{name}.{number}": np.vstack(layer, dtype=np.float32) for number, layer in enumerate(layers)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Floats], name: str) -> Self:
        layers = [arrays[key] for key in sorted(arrays) if key.startswith(f"{name}.")]
        return cls([layer[:-1] for layer in layers], [layer[-1] for layer in layers])


def fit_mlp(
    batches: Iterable[Batch], steps: int, sample: NDArray[Any], hidden: int, decay: float, rng: np.random.Generator
) -> MLP:
    """One hidden layer with dropout, by AdamW (Loshchilov and Hutter 2019) with a linearly falling rate.

    Unlike scikit-learn's, it takes a loss over a whole text.
    """
    mean, spread = sample.mean(axis=0, dtype=np.float32), sample.std(axis=0, dtype=np.float32) + np.float32(1e-3)
    shapes = (len(mean), hidden), (hidden, 1)
    first, second = (rng.standard_normal(shape, np.float32) * 0.5 / shape[0] ** 0.5 for shape in shapes)
    parameters = [first, second, np.zeros(hidden, np.float32), np.full(1, INITIAL_LOG_ODDS, np.float32)]
    momenta, squares = ([np.zeros_like(array) for array in parameters] for _ in range(2))
    for step, (raw, gradient_of) in enumerate(batches, 1):
        rows = (raw - mean) / spread
        kept = (rng.random((1, hidden), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        units = np.maximum(rows @ first + parameters[2], 0) * kept
        outer = gradient_of((units @ second + parameters[3])[:, 0]).astype(np.float32)
        # Most rows are plain negatives, and their gradient is nothing.
        live = np.abs(outer) > 1e-5
        rows, units, outer = rows[live], units[live], outer[live, None]
        inner = outer * second.T * (units > 0) * kept
        gradients = rows.T @ inner, units.T @ outer, inner.sum(axis=0), outer.sum(axis=0)
        rate = LEARNING_RATE * (1 - step / (steps + 1))
        for array, gradient, momentum, square in zip(parameters, gradients, momenta, squares, strict=True):
            momentum += (1 - BETA1) * (gradient - momentum)
            square += (1 - BETA2) * (gradient**2 - square)
            direction = momentum / (np.sqrt(square / (1 - BETA2**step)) + 1e-6)
            array -= rate * (direction + decay * (array.ndim > 1) * array)
    return MLP(parameters[:2], parameters[2:]).with_standardisation(mean, spread)
