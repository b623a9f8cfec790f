"""The six indices of consistency, equations 1 to 15 of the paper, on sparse matrices."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from analysis.messages import InputError, _
from analysis.method import Progress, ignore_progress
from analysis.networks.arithmetic import ratio
from analysis.networks.building import count_links, linked_nodes
from analysis.networks.consistency.settings import INDICES
from analysis.networks.neighbours import Corpus
from analysis.text.markup import Floats, Indices


@dataclass(frozen=True, eq=False)
class Consistency:
    """The words that every author uses. Arrays have one entry for each."""

    nodes: Indices
    """Their numbers in the vocabulary."""
    indices: dict[str, Floats]
    counts: Indices
    """Authors × words: how often each is used."""
    sharing: csr_array
    """Words × vocabulary: how many authors give the word that neighbour."""

    @property
    def neighbours(self) -> Indices:
        return np.diff(self.sharing.indptr)


def measure_consistency(corpus: Corpus, progress: Progress = ignore_progress) -> Consistency:
    """With k and k' a word's degrees in two authors' networks, c its common neighbours and N the nodes of both:

    cosine = c / √(k k');  sorensen = 2c / (k + k');  lhn = N c / (k k');
    pearson = (N c - k k') / √(k (N - k) k' (N - k'));
    frequency = the mean of 1 - |f - f'| / (f + f') over the neighbours in either network, f being a link's weight.

    Each is averaged over all pairs of authors, and is 0 for a pair where it is undefined. The histogram index is
    (Σk - η) / ((n - 1) η) for n authors who give the word η distinct neighbours in all.
    """
    size, authors = len(corpus.lemmas), list(corpus.panels.values())
    counts = np.array([np.bincount(np.concatenate([c.nodes for c in streams]), minlength=size) for streams in authors])
    present = counts > 0
    nodes = np.flatnonzero(present.all(axis=0))
    if not len(nodes):
        raise InputError(_("These authors have no word in common beyond the stop list. Give longer texts."))
    rows = [count_links(*linked_nodes(streams, corpus.settings), size, directed=False)[nodes] for streams in authors]
    degrees = [np.diff(row.indptr).astype(float) for row in rows]
    pairs = list(combinations(range(len(authors)), 2))
    indices: dict[str, Floats] = {name: np.zeros(len(nodes)) for name in INDICES}
    for done, (i, j) in enumerate(pairs):
        progress(done / len(pairs))
        k, other_k, union = degrees[i], degrees[j], np.count_nonzero(present[i] | present[j])
        # The product keeps the common neighbours only, and with them both weights: (f + i)·f' = f f' + i f'.
        both = _with_data(rows[i], rows[i].data + 1j).multiply(rows[j])
        common, other_weight = np.diff(both.indptr).astype(float), both.data.imag
        weight = both.data.real / other_weight
        agreement = _with_data(both, 1 - np.abs(weight - other_weight) / (weight + other_weight)).sum(axis=1)
        product = k * other_k
        indices["cosine"] += ratio(common, np.sqrt(product))
        indices["pearson"] += ratio(union * common - product, np.sqrt(product * (union - k) * (union - other_k)))
        indices["lhn"] += ratio(union * common, product)
        indices["sorensen"] += ratio(2 * common, k + other_k)
        indices["frequency"] += ratio(agreement, k + other_k - common)
    indices = {name: total / len(pairs) for name, total in indices.items()}
    sharing = sum((row.sign() for row in rows[1:]), rows[0].sign())
    distinct = np.diff(sharing.indptr)
    indices["histogram"] = ratio(np.sum(degrees, axis=0) - distinct, (len(authors) - 1) * distinct)
    return Consistency(nodes, indices, counts[:, nodes], sharing)


def shuffled(corpus: Corpus, seed: int) -> Corpus:
    """The same words in random order within each book: what frequencies alone would give."""
    random = np.random.default_rng(seed)
    panels = {
        author: [stream._replace(nodes=random.permutation(stream.nodes)) for stream in streams]
        for author, streams in corpus.panels.items()
    }
    return Corpus(corpus.encoder, panels, corpus.settings)


def _with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)
