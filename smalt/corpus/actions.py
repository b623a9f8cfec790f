"""The corrections that the editor and the API offer, each with its line for the history."""

import textwrap
import uuid
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from analysis import corrections
from analysis.messages import InputError, Label, Message, _, ngettext
from analysis.text.edits import Edit
from analysis.text.markup import Markup
from analysis.text.spelling import fold
from analysis.text.tagset import CODE_NAMES, ROLE_NAMES, Break, Role
from smalt.corpus.changes import Correction, record
from smalt.corpus.markups import markup_of
from smalt.corpus.models import Change, RememberedWord, Text

RESHAPINGS = {"role": "role", "border": "border", "split": "at", "merge": "word", "respell": "text"}
"""The corrections other than tags, each with the field of a request that holds its value."""
BREAK_NAMES: dict[int, Message] = {
    Break.NONE: _("continues the sentence"),
    Break.SENTENCE: _("begins a sentence"),
    Break.PARAGRAPH: _("begins a paragraph"),
}


class Ticked(NamedTuple):
    """Words of one text, numbered as in the revision that the user saw."""

    text: Text
    revision: int | None
    words: Sequence[int]


def tag(markup: Markup, words: Sequence[int], lemma: str | None = None, code: int | None = None) -> Correction:
    edit = corrections.correct(markup, words, lemma, code)
    parse = [edit.columns["lemma"][0], CODE_NAMES[edit.columns["code"][0] if code is None else code]]
    sample = edit.sources[0]
    what = ngettext("{word}, {count} time", "{word}, {count} times", len(words), word=sample) if words[1:] else sample
    if lemma is None and code is None:
        return Correction(edit, min(words), _("{words}: confirmed", words=what))
    return Correction(edit, min(words), _("{words} → {new}", words=what, new=parse))


def reshape(markup: Markup, action: str, word: int, last: int, value: Any) -> Correction:
    """One of `RESHAPINGS`, with its value. Only `role` and `respell` run on to the word `last`."""
    edit: Edit
    new: Label
    match action:
        case "role":
            edit, new = corrections.set_role(markup, word, last, Role(value)), ROLE_NAMES[value]
        case "border":
            edit, new, last = corrections.set_break(markup, word, Break(value)), BREAK_NAMES[value], word
        case "split":
            edit, source = corrections.split_word(markup, word, value), _quote(markup, word, word)
            new, last = f"{source[:value]} | {source[value:]}", word
        case "merge":
            edit, new, last = corrections.merge_words(markup, word), _("one word"), word + 1
        case _:
            edit, new = corrections.respell(markup, word, last, value), value
    return Correction(edit, word, _("{words} → {new}", words=_quote(markup, word, last), new=new))


def _quote(markup: Markup, first: int, last: int) -> str:
    first, last = sorted((first, last))
    passage = markup.text[markup.start[markup.words[first]] : markup.end[markup.words[last]]]
    return passage if first == last else textwrap.shorten(passage[:200], 80, placeholder="…")


def tag_many(
    ticked: Sequence[Ticked], user: User, lemma: str | None, code: int | None, remember: bool = False
) -> list[Change]:
    """One correction of words in several texts, as one step to undo."""
    if not ticked:
        raise InputError(_("Tick at least one word."))
    if remember and (lemma is None or code is None):
        raise InputError(_("To remember a word, give both its initial form and its part of speech."))
    batch, changes = uuid.uuid4(), []
    with transaction.atomic():
        for text, revision, words in sorted(ticked, key=lambda each: each.text.pk):
            changes.append(record(text, user, partial(tag, words=words, lemma=lemma, code=code), revision, batch))
            if remember and lemma and code is not None:
                markup = markup_of(text, revision)
                for form in set(markup.spell(markup.form[markup.words[list(words)]])):
                    RememberedWord.objects.update_or_create(
                        project=text.project,
                        language=markup.language,
                        form=fold(form),
                        defaults={"lemma": corrections.clean_lemma(lemma), "code": code},
                    )
    return changes
