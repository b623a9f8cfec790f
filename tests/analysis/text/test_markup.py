import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.text.edits import rows_of
from analysis.text.fingerprints import FINGERPRINTS, fingerprints
from analysis.text.markup import Markup
from tests.support import markup_of

TOKENS = st.lists(st.sampled_from(["домъ", "идётъ/4", ">чужое", ",", ".", "—", "¶", "𝔞"]), max_size=25)
MARKUPS = TOKENS.map(lambda tokens: markup_of(" ".join(["слово", *tokens])))


@given(MARKUPS)
def test_a_stored_markup_comes_back_whole(markup):
    again = Markup.from_bytes(markup.to_bytes())
    again.check()
    assert (again.text, again.language, rows_of(again, slice(None))) == (
        markup.text,
        "ru",
        rows_of(markup, slice(None)),
    )


@given(MARKUPS, st.integers(1, 25))
def test_excerpts_tile_the_text_and_keep_their_words(markup, cut):
    parts = [markup.excerpt(0, cut), markup.excerpt(cut, 99)]
    assert "".join(part.text for part in parts) == markup.text
    assert len(parts[0].words) == min(cut, len(markup.words))
    assert [part.source(t) for part in parts for t in range(len(part))] == list(map(markup.source, range(len(markup))))


def test_a_dash_that_opens_a_speech_goes_with_it():
    markup = markup_of("Он ушёл . — Стой !")
    assert markup.text[slice(*markup.characters(2, 3))] == "— Стой !"


def test_a_blob_that_would_inflate_is_refused():
    blob = io.BytesIO()
    np.savez_compressed(blob, header=np.zeros(10**6, np.uint8))
    with pytest.raises(ValueError, match="larger"):
        Markup.from_bytes(blob.getvalue())


def test_fingerprints_follow_the_wording_and_not_the_spelling():
    words = [f"{a}{b}{c}" for a in ("ле", "хле", "све", "ме", "бе") for b in "бвгдклмнпрст" for c in ("ам", "ом", "у")]
    modern = set(fingerprints(markup_of(" ".join(words))))
    old = " , ".join(words).replace("е", "ѣ").replace("м ", "мъ ").upper()
    assert set(fingerprints(markup_of(old))) == modern
    assert len(modern & set(fingerprints(markup_of(" ".join(words[:-15]))))) > 0.7 * FINGERPRINTS
    assert not modern & set(fingerprints(markup_of(" ".join(reversed(words)))))
