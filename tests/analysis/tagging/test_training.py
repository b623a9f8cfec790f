import numpy as np
import pytest

from analysis.tagging import retag
from analysis.tagging.analyses import Tag, word_class
from analysis.tagging.model import Model
from analysis.tagging.tagger import Tagger
from analysis.tagging.training import learning
from analysis.tagging.training.examples import PLAIN, attest, count_words, make_examples
from analysis.tagging.training.plain import count_lemmas, read_plain
from analysis.tagging.training.recipe import calibrate
from analysis.tagging.training.treebanks import PARTS, Labelled, Sentence, Word, part_of
from analysis.text.markup import StringTable
from analysis.text.readers import read
from analysis.text.tagset import Upos
from tests.support import shared_data

SETTINGS = learning.Settings(width=8, epochs=40, plain_tokens=200, batch_tokens=40, tuning_rate=0.05)


def labelled(text):
    rows = (item.split("/") for item in text.split())
    return Labelled("toy", [Word(form, lemma, Tag(Upos[upos])) for form, lemma, upos in rows])


SENTENCES = [labelled("они/они/PRON стали/стать/VERB"), labelled("из/из/ADP стали/сталь/NOUN")] * 20


@pytest.fixture(scope="module")
def examples():
    return make_examples("ru", SENTENCES, read_plain("ru", ["Нож из стали. Они стали старше. " * 20]), {})


@pytest.mark.parametrize("source", ["toy", PLAIN])
def test_gradients_agree_with_finite_differences(examples, source):
    random = np.random.default_rng(0)
    start = learning.initial_weights(examples, 8, random)
    weights = {name: random.normal(0, 0.1, array.shape) for name, array in start.items()}
    sentences = np.flatnonzero(examples.treebank == source)[:8]

    def run(weights):
        found = learning.ForwardPass(weights, examples, sentences, SETTINGS, np.random.default_rng(1))
        return found.gradients(), found.loss

    for name, (rows, gradient) in run(weights)[0].items():
        if size := np.linalg.norm(gradient):
            step = np.zeros_like(weights[name])
            step[rows] = 1e-6 * gradient / size
            up, down = (run(weights | {name: weights[name] + sign * step})[1] for sign in (1, -1))
            assert (up - down) / 2e-6 == pytest.approx(size, rel=1e-3), name


def test_training_is_seeded_and_a_saved_model_reads_the_context(examples, tmp_path):
    weights, again = (learning.fit(examples, SETTINGS, learning.pretrain(examples, SETTINGS)) for _run in range(2))
    assert all(np.array_equal(weights[name], again[name]) for name in weights)
    model = Model("ru", examples.features, {"стать": 3}, attest(count_words(SENTENCES), "ru"), weights)
    weights["calibration"] = calibrate(model, [*SENTENCES, labelled("они/они/PRON стали/сталь/NOUN")])
    model.save(tmp_path / "toy.npz")
    forms, strings = ["они", "стали", "из"], StringTable()
    tagger = Tagger(Model.load("ru", tmp_path / "toy.npz"), forms, forms, strings)
    for words, lemma in (([0, 1], "стать"), ([2, 1], "сталь")):
        assert strings.strings[tagger.columns(np.array(words), np.array([2, 0], np.uint8))["lemma"][1]] == lemma


def test_an_ambiguous_form_counts_for_the_lemma_that_is_seen_elsewhere():
    counts = count_lemmas("ru", read_plain("ru", ["нашли " * 24 + "найти " * 20]))
    assert counts["найти"] == 5
    assert counts.get("наслать", 0) <= 1


def test_contractions_are_whole_or_split():
    rows = ["1-2 das _ _", "1 de de ADP", "2 as o DET", "3 casas casa NOUN"]
    sentence = Sentence("", "\n".join("\t".join([*row.split(), *"______"]) for row in rows))
    assert [word.form for word in sentence.words()] == ["de", "as", "casas"]
    assert [word[:2] for word in sentence.words(contracted=True)] == [("das", "de"), ("casas", "casa")]


def test_the_shipped_weights_keep_their_accuracy_on_held_out_documents():
    parts = {part: part_of(shared_data(), "ru", part) for part in PARTS}
    assert not set(parts["test"]) & {*parts["train"], *parts["dev"]}
    golds = [word for sentence in parts["test"] for word in sentence.words()]
    markup = retag(read("test.conllu", "\n\n".join(each.conllu for each in parts["test"]).encode()).markup)
    found = zip(golds, markup.spell(markup.lemma), markup.upos, markup.spell(markup.feats), strict=True)
    right = [
        (word_class(Tag(Upos(upos), feats)) == word_class(gold.tag), lemma.replace("ё", "е") == gold.lemma)
        for gold, lemma, upos, feats in found
        if gold.tag.upos not in (Upos.PUNCT, Upos.SYM, Upos.X)
    ]
    assert (np.mean(right, axis=0) > [0.97, 0.97]).all()
