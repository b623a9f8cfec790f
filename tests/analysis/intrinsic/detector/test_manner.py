import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.intrinsic.detector.manner_features import MANNER_FEATURES, manner_features
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.training.folds import learn_manner
from tests.analysis.intrinsic.texts import made_up_works


@given(st.integers(0, 1000), st.integers(0, 5), st.integers(1, 4))
def test_the_cosine_of_a_passage_and_the_rest_is_that_of_their_vectors(seed, first, size):
    rng = np.random.default_rng(seed)
    blocks, offsets = 10 * rng.normal(size=(9, 40)), np.append(0, rng.integers(20, 200, 9).cumsum())
    (row,) = manner_features(np.array([blocks @ blocks.T] * 2), offsets, np.array([[first, first + size]]))
    passage = blocks[first : first + size].sum(axis=0)
    rest = blocks.sum(axis=0) - passage
    assert row.shape == (MANNER_FEATURES,)
    assert np.isfinite(row).all()
    assert row[2] == pytest.approx(passage @ rest / np.linalg.norm(passage) / np.linalg.norm(rest), abs=1e-5)


def test_a_new_authors_two_works_are_nearest_to_each_other():
    works = made_up_works()
    parts = [work.tokens for work in works[8:]]
    sentences = np.cumsum([0, *(len(part.edges) - 1 for part in parts)])
    gram = learn_manner(works[:8]).grams(TokenFeatures.join(parts), sentences)[1]
    np.fill_diagonal(gram, -np.inf)
    assert gram.argmax(axis=1).tolist() == [1, 0, 3, 2]
