from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analysis.networks.consistency.associations import Associations
from analysis.networks.consistency.authors import jackknife_mean, naive_mean, welch_p
from analysis.networks.consistency.indices import measure_consistency
from analysis.networks.consistency.lognormal import fit_lognormal
from analysis.networks.consistency.samples import equal_samples
from analysis.networks.consistency.settings import ConsistencyParameters
from analysis.statistics import holm
from tests.analysis.networks.support import document


def samples(authors, **settings):
    groups = {f"a{n}": [document(book + " !" * n) for book in books] for n, books in enumerate(authors)}
    return equal_samples(groups, ConsistencyParameters(**settings))


def indices(authors):
    corpus = samples(authors)
    found = measure_consistency(corpus)
    lemmas = [corpus.lemmas[node] for node in found.nodes]
    return {lemma: {name: values[row] for name, values in found.indices.items()} for row, lemma in enumerate(lemmas)}


def test_the_indices_by_hand():
    # sea has cold ×2 and deep ×1 in one network, and cold ×1, grey ×2 and salt ×1 in the other; N = 6.
    assert indices([["cold sea cold fog deep sea"], ["cold sea grey sea salt fog"]])["sea"] == pytest.approx(
        {
            "histogram": 1 / 4,
            "cosine": 1 / 6**0.5,
            "pearson": 0,
            "lhn": 1,
            "sorensen": 2 / 5,
            "frequency": (1 - 1 / 3) / 4,
        }
    )


@given(
    st.lists(
        st.lists(st.sampled_from(["fog", "sea", "sky", "cat", "oak"]), min_size=9, max_size=9), min_size=2, max_size=4
    )
)
def test_the_indices_follow_the_papers_equations(texts):
    texts = [["sea", *words] for words in texts]
    links = [Counter([*pairwise(words), *pairwise(words[::-1])]) for words in texts]
    found = indices([[" ".join(words)] for words in texts])
    assert set(found) == set.intersection(*map(set, texts))
    for word, values in found.items():
        each = []
        for i, j in combinations(range(len(texts)), 2):
            nodes = sorted({*texts[i], *texts[j]})
            f, g = (np.array([links[author][word, other] * (other != word) for other in nodes]) for author in (i, j))
            a, b = np.sign(f), np.sign(g)
            if not (a.any() and b.any()):
                each.append([0] * 5)
                continue
            either = f + g > 0
            each.append(
                [
                    a @ b / np.linalg.norm(a) / np.linalg.norm(b),
                    np.corrcoef(a, b)[0, 1],
                    a @ b / (a.sum() * b.sum() / len(nodes)),
                    1 - ((a - b) ** 2).sum() / (a + b).sum(),
                    (1 - abs(f - g)[either] / (f + g)[either]).mean(),
                ]
            )
        votes = Counter(other for own in links for first, other in own if first == word != other)
        histogram = (votes.total() - len(votes)) / ((len(texts) - 1) * len(votes)) if votes else 0
        assert list(values.values()) == pytest.approx([histogram, *np.mean(each, axis=0)], abs=1e-12)


def test_authors_are_cut_to_one_size_from_the_middle_of_every_book():
    corpus = samples([["aa bb cc dd ee ff gg hh", "ii jj kk ll"], ["aa bb cc dd ee ff the gg"]], tokens=6)
    words = [[[corpus.lemmas[n] for n in book.nodes] for book in books] for books in corpus.panels.values()]
    assert words == [[["jj", "kk"], ["cc", "dd", "ee", "ff"]], [["aa", "bb", "cc", "dd", "ee", "ff"]]]


def test_a_log_normal_sample_gives_back_its_parameters():
    fit = fit_lognormal(np.random.default_rng(0).lognormal(np.log(0.05), 0.6, 20_000))
    assert fit.parameters == pytest.approx([0.05, 0.6, fit.width], rel=0.03)
    assert fit.r_squared > 0.99
    assert fit_lognormal(np.full(100, 0.5)) is None
    assert fit_lognormal(np.linspace(-1, 1, 60)) is None


def test_p_values_are_welch_s_over_equal_books_and_over_uses():
    random = np.random.default_rng(0)
    first, second = random.normal(0, 1, (4, 30)), random.normal(0.3, 2, (6, 30))
    by_books = stats.ttest_ind(first.mean(axis=1), second.mean(axis=1), equal_var=False).pvalue
    assert welch_p([jackknife_mean(first), jackknife_mean(second)])[0, 1] == pytest.approx(by_books)
    by_uses = stats.ttest_ind(first.ravel(), second.ravel(), equal_var=False).pvalue
    assert welch_p([naive_mean(first), naive_mean(second)])[1, 0] == pytest.approx(by_uses)


def test_holm_s_correction():
    np.testing.assert_allclose(holm(np.array([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06])


def test_association_ratios_by_hand():
    associations = Associations([("sleep", "dream"), ("bed", "sleep"), ("bed", "room"), ("room", "door"), ("x", "y")])
    known, ratios = associations.closeness("sleep", ["dream", "bed", "door", "unlisted"])
    assert known == 3
    np.testing.assert_allclose(ratios, [2 / (3 * 2 / 6), 0, 1 / (3 * 1 / 6), np.nan])
    assert associations.closeness("unlisted", ["bed"]) is None
