import pytest

from analysis.tagging import tag
from analysis.text.voices import is_verse, only_voice


def words(text, speech):
    markup = only_voice(tag(text), speech)
    return " ".join(markup.spell(markup.form[markup.counted_tokens]))


@pytest.mark.parametrize(
    ("text", "speech", "narration"),
    [
        (
            "Он вошел.\n\n— Ты — мой друг, — сказал он. — Садись.\n\nВсе сели.",
            "Ты мой друг Садись",
            "Он вошел сказал он Все сели",
        ),
        ("Она читала «Войну и мир» и думала: «Как скучно!»", "Как скучно", "Она читала Войну и мир и думала"),
        (
            '"Come in," said she, "and sit." The boys\' room was dark.',
            "Come in and sit",
            "said she The boys room was dark",
        ),
        ("‘Stay here,’ he said to the girls’ aunt.", "Stay here", "he said to the girls aunt"),
    ],
)
def test_speech_and_narration_share_the_words(text, speech, narration):
    assert (words(text, True), words(text, False).replace("'", "").replace("’", "")) == (speech, narration)


@pytest.mark.parametrize("line_break", ["\n", " "])
def test_verse_is_known_without_its_line_breaks(line_break):
    lines = ["Уснул над речкой старый сад,", "И в окнах свет давно погас,", "А звёзды холодно глядят", "На нас."] * 3
    assert is_verse(tag(line_break.join(lines)))
    assert not is_verse(tag(" ".join(lines).lower()))
