"""The complexity of a binary string: the bits that a compressor needs for each of its symbols."""

import zlib

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.kolmogorov.classes import Bits

CONTEXT = 3
PRIOR_WEIGHT = 32
"""In each context, the language's rates weigh as much as this many symbols of the string itself."""


def _deflated(symbols: bytes) -> int:
    # A negative window size leaves out zlib's header and checksum: six bytes, where a chunk may need five.
    return len(zlib.compress(symbols, level=9, wbits=-9))


_EMPTY = _deflated(b"")


def zlib_complexity(strings: Bits) -> NDArray[np.float64]:
    """Length(C(x)) / Length(x) for each row, without what even the empty string costs.

    The symbols go in a byte each: packed into bits, a pattern would repeat only at multiples of eight.
    """
    return np.array([8 * (_deflated(string.tobytes()) - _EMPTY) / len(string) for string in strings])


def context_counts(strings: Bits) -> NDArray[np.intp]:
    """For each row, how often a 0 and a 1 follow each run of `CONTEXT` symbols. Zeros stand before the start."""
    rows, length = strings.shape
    padded = np.pad(strings, ((0, 0), (CONTEXT, 0))).astype(np.intp)
    cells = np.arange(rows)[:, None]
    for shift in range(CONTEXT + 1):
        cells = 2 * cells + padded[:, shift : shift + length]
    return np.bincount(cells.ravel(), minlength=rows * 2 ** (CONTEXT + 1)).reshape(rows, -1, 2)


def prior_complexity(strings: Bits, prior: NDArray[np.float64]) -> NDArray[np.float64]:
    """The same for an adaptive arithmetic coder that starts from `prior`, the chance of a 1 in each context.

    A symbol costs −log₂ (n_symbol + w·p) / (n + w), where n counts the earlier visits to its context. The product
    over a string is a ratio of beta functions, and an actual coder's output is within two bits of it.
    """
    from scipy.special import betaln

    counts = context_counts(strings)
    zeros, ones = PRIOR_WEIGHT * (1 - prior), PRIOR_WEIGHT * prior
    nats = betaln(zeros, ones) - betaln(zeros + counts[..., 0], ones + counts[..., 1])
    return nats.sum(axis=1) / np.log(2) / strings.shape[1]
