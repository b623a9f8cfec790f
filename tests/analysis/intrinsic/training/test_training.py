import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.intrinsic.detector.model import Detector
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.intrinsic.kolmogorov.learning import Pretrained
from analysis.intrinsic.passages import score
from analysis.intrinsic.training.detector import train_detector
from analysis.intrinsic.training.kolmogorov import train_pretrained
from analysis.intrinsic.training.splices import draw_splice
from tests.analysis.intrinsic.texts import made_up_works


@settings(max_examples=20)
@given(st.integers(0, 1000), st.lists(st.integers(120, 300), max_size=3), st.booleans())
def test_a_splice_knows_where_its_insertions_are(seed, sizes, replacing):
    splice = draw_splice(made_up_works(), 1200, sizes, np.random.default_rng(seed), replacing=replacing)
    markup, characters = splice.markup()
    assert len(characters) == len(sizes)
    assert [markup.characters(*span) for span in splice.spans()] == characters
    assert splice.tokens().offsets[-1] == TokenFeatures.of(markup).offsets[-1]
    hosts = {piece.work.author for piece in splice.pieces if not piece.foreign}
    assert hosts.isdisjoint(piece.work.author for piece in splice.pieces if piece.foreign)


def test_a_detector_trained_and_saved_works_on_new_authors(tmp_path):
    works, rng = made_up_works(), np.random.default_rng(1)
    train_detector({"ru": works[:8]}, scale=0.012).save(tmp_path / "weights.npz")
    detector, outcomes = Detector.load(tmp_path / "weights.npz"), []
    for sizes in [[], [300]] * 5:
        splice = draw_splice(works[8:], 2000, sizes, rng)
        finding = detector.find(*detector.score_candidates(splice.tokens(), "ru"), "usual")
        outcomes.append((splice.spans(), [passage[:2] for passage in finding.passages]))
    assert score(outcomes).character_f1 > 0.7


def test_the_papers_defaults_survive_saving(tmp_path, monkeypatch):
    monkeypatch.setattr("analysis.intrinsic.training.kolmogorov.LENGTHS", (1000, 2000))
    pretrained = train_pretrained({"ru": made_up_works()}, texts=12)
    pretrained.save(tmp_path / "weights.npz")
    loaded, rows = Pretrained.load(tmp_path / "weights.npz"), np.random.default_rng(0).random((3, 96))
    assert loaded.norms["ru"].common == pretrained.norms["ru"].common
    for name in ("svm-zlib", "network-prior"):
        assert loaded.detectors[name].model(rows) == pytest.approx(pretrained.detectors[name].model(rows), rel=1e-3)
