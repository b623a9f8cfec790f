import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.export.markup import write_markup
from analysis.messages import InputError
from analysis.text.readers import read
from analysis.text.readers.conllu import parse
from analysis.text.tagset import Upos
from tests.support import shared_data


def conllu(*lines):
    rows = (line if line[:1] in "#" else "\t".join([*line.split(), *"_" * 10][:10]) for line in lines)
    return read("a.conllu", "\n".join(rows).encode())


def test_multiword_tokens_heads_and_spaces():
    source = conllu(
        "# title = Rain",
        "# text = It's rain.",
        "1-2 It's",
        "1 It it PRON PRP Case=Nom 3",
        "2 's be AUX _ _ 3",
        "2.1 falls",
        "3 rain Rain NOUN 0 _ 0 root _ SpaceAfter=No",
        "4 . . PUNCT _ _ 3",
        "",
        "# newpar",
        "1-2 do _ _ _ _ _ _ _ SpaceAfter=No",
        "1 de",
        "2 o",
        "3 !",
    )
    markup = source.markup
    assert (source.text, source.title) == ("It's rain.\n\nde o!", "Rain")
    assert markup.head.tolist() == [2, 1, 0, -1, 0, 0, 0]
    assert markup.code.tolist() == [-1, -1, 0, -1, -1, -1, -1]
    assert markup.spell(markup.lemma) == ["it", "be", "rain", ".", "", "", ""]
    assert markup.spell(markup.feats)[:2] == ["Case=Nom", ""]
    assert markup.upos[-3:].tolist() == [Upos.X, Upos.X, Upos.PUNCT]
    assert markup.breaks.tolist() == [2, 0, 0, 0, 2, 0, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("x b", "line 2: “x” is not a word's number"), ("2 b b NN", "“NN” is not a universal"), ("2 b b X _ _ 7", "head")],
)
def test_faults_are_located(line, cause):
    with pytest.raises(InputError, match=cause):
        conllu("1 a", line)


@pytest.mark.parametrize(
    "treebank", ["ru/treebanks/ru_taiga-ud-dev", "en/treebanks/en_ewt-ud-test", "pt/treebanks/pt_bosque-ud-test"]
)
def test_a_treebanks_rows_come_out_as_they_went_in(treebank):
    def rows(content):
        fields = (line.split("\t") for line in content.decode().split("\n"))
        return [(row[0], row[1], row[3], row[5]) for row in fields if row[0].isdigit()]

    content = gzip.decompress(shared_data(f"{treebank}.conllu.gz").read_bytes())
    assert rows(write_markup(read("a.conllu", content).markup, "conllu")) == rows(content)


@given(st.lists(st.lists(st.text("абвxyz#=.", min_size=1, max_size=5), min_size=1, max_size=4), min_size=1, max_size=4))
def test_rows_keep_their_forms_and_the_comments_before_them(sentences):
    lines = []
    for name, forms in enumerate(sentences):
        lines += [f"# sent_id = {name}", *(f"{n}\t{form}" + "\t_" * 8 for n, form in enumerate(forms, 1)), ""]
    rows = list(parse("a.conllu", "\r\n".join(lines)))
    assert [row.form for row in rows] == [form for forms in sentences for form in forms]
    assert [row.comments for row in rows if row.comments] == [{"sent_id": str(n)} for n in range(len(sentences))]
