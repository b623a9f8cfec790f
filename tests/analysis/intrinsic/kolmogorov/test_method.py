import numpy as np
import pytest
from scipy.stats import chi2_contingency

from analysis.intrinsic.kolmogorov.comparison import COMPARISON, ComparisonParameters, chi_squared
from analysis.intrinsic.kolmogorov.features import Chunks
from analysis.intrinsic.kolmogorov.learning import ChunkDetector, LabelledChunks, document_folds
from analysis.intrinsic.kolmogorov.method import KOLMOGOROV, KolmogorovParameters
from analysis.intrinsic.passages import score
from analysis.messages import InputError
from analysis.method import Study
from analysis.result import Result
from analysis.tagging import tag
from analysis.text.document import Document
from tests.analysis.intrinsic.texts import labelled, made_up, spliced


def run(text, files=(), **settings):
    study = Study([Document.of(tag(text), "text")], files={"labelled": files})
    return Result.from_json(next(KOLMOGOROV.run(study, KolmogorovParameters(**settings))).to_json())


@pytest.mark.parametrize(("classifier", "compressor"), [("svm", "zlib"), ("network", "prior")])
def test_it_learns_from_the_users_documents(classifier, compressor):
    text, span = made_up(9)
    result = run(text, labelled(), classifier=classifier, compressor=compressor)
    assert score([([span], [(s["start"], s["end"]) for s in result.summary["segments"]])]).character_f1 > 0.6
    assert "On your labelled documents (6)" in str(result.notes[1])


def test_the_default_works_without_them():
    text, (start, end) = spliced()
    result = run(text)
    curve = result.figures["curve"].series[0]
    markup = tag(text)
    assert start - 1000 < markup.start[markup.words[int(curve.x[np.argmax(curve.y)])]] < end
    assert "had never seen" in str(result.notes[1])


@pytest.mark.parametrize(
    ("text", "count", "cause"),
    [
        (made_up(9)[0], 3, "at least 4"),
        (made_up(0)[0], 6, "among the labelled"),
        ("He went home and slept. " * 200, 6, "language"),
    ],
    ids=["few", "seen", "language"],
)
def test_unfit_training_is_refused(text, count, cause):
    with pytest.raises(InputError, match=cause):
        run(text, labelled(count))


def test_the_comparison():
    result = next(COMPARISON.run(Study(files={"labelled": labelled()}), ComparisonParameters(splits=2)))
    result = Result.from_json(result.to_json())
    assert len(result.tables["comparison"].rows) == 12
    assert min(f for by_compressor in result.summary["f"].values() for f in by_compressor.values()) > 0.6
    statistics = [row[-1] for row in result.tables["ranking"].rows]
    assert statistics == sorted(statistics, reverse=True)
    assert str(result.tables["ranking"].rows[0][3]) in ("local", "departure from the other chunks")


def test_the_ranking_statistic_is_scipys():
    values, labels = np.arange(100.0), np.random.default_rng(0).random(100) < np.linspace(0, 1, 100)
    foreign = labels.reshape(10, 10).sum(axis=1)
    expected = chi2_contingency([foreign, 10 - foreign]).statistic
    assert chi_squared(np.column_stack([values, np.ones(100)]), labels) == pytest.approx([expected, 0])


def test_both_halves_get_documents_with_foreign_passages():
    documents = [LabelledChunks(None, np.array([False, number % 5 == 0])) for number in range(20)]
    for seed in range(5):
        half = document_folds(documents, 2, np.random.default_rng(seed))
        assert (half.sum(), half[::5].sum()) == (10, 2)


def test_the_threshold_rises_with_the_number_of_chunks():
    detector = ChunkDetector(None, np.linspace(0, 1, 10_001))
    for count, threshold in ((5, 0.99), (500, 0.9999)):
        chunks = Chunks(np.arange(count + 1) * 150, None)
        assert detector.find(chunks, np.zeros(count), "usual").threshold == pytest.approx(threshold)
