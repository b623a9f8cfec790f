"""The corrections that a person makes, each as an edit. Words are numbered as in `Markup`."""

from collections.abc import Sequence

import numpy as np

from analysis.messages import InputError, _
from analysis.tagging import alternatives, retag
from analysis.text.edits import Assign, Splice, apply_edits, assign, rows_of
from analysis.text.markup import COLUMNS, Indices, Markup
from analysis.text.shapes import Shape, shape_of
from analysis.text.spelling import fold, modernise
from analysis.text.tagset import CODE_NAMES, FEATS_OF_CODE, ROLE_OF_CODE, UPOS_OF_CODE, Break, Role, Upos
from analysis.text.tokens import tokenize

MAX_LEMMA_LENGTH = 100
MAX_REPLACED_CHARACTERS = 1000
CONTEXT_WORDS = 12


def token_of(markup: Markup, word: int) -> int:
    if not 0 <= word < len(markup.words):
        raise InputError(
            _("There is no word {number}: the last one is {last}.", number=word, last=len(markup.words) - 1)
        )
    return int(markup.words[word])


def correct(markup: Markup, words: Sequence[int], lemma: str | None = None, code: int | None = None) -> Assign:
    """Give the words a lemma, a code or both. The codes of quotation and heading keep the part of speech underneath."""
    tokens = np.array([token_of(markup, word) for word in sorted(set(words))], np.intp)
    columns = rows_of(markup, tokens, ("lemma", "code", "upos", "feats"))
    if lemma is not None:
        columns["lemma"] = [clean_lemma(lemma)] * len(tokens)
    if code in ROLE_OF_CODE:
        columns["role"] = [int(ROLE_OF_CODE[code])] * len(tokens)
    elif code is not None:
        if code not in CODE_NAMES:
            raise InputError(_("{code} is not a SMALT code: they run from 0 to 23.", code=code))
        grammar: dict[int, tuple[int, str]] = {}
        for row, token in enumerate(tokens.tolist()):
            if columns["code"][row] != code:
                form = int(markup.form[token])
                grammar[form] = grammar.get(form) or _grammar(markup, token, code)
                columns["code"][row], (columns["upos"][row], columns["feats"][row]) = int(code), grammar[form]
    return assign(markup, tokens, **columns, confidence=[1.0] * len(tokens))


def clean_lemma(lemma: str) -> str:
    """Lemmas are modern and lower-case, however they were typed."""
    words = lemma.split()
    if not words or len(lemma) > MAX_LEMMA_LENGTH or not "".join(words).isprintable():
        raise InputError(_("An initial form has 1 to {limit} printable characters.", limit=MAX_LEMMA_LENGTH))
    return " ".join(modernise(word) or word for word in words).lower()


def _grammar(markup: Markup, token: int, code: int) -> tuple[int, str]:
    for parse in alternatives(markup, token):
        if parse.code == code and parse.upos != Upos.PUNCT:
            return int(parse.upos), parse.feats
    return int(UPOS_OF_CODE.get(code, Upos.X)), FEATS_OF_CODE.get(code, "")


def words_of_forms(markup: Markup, keys: Sequence[str]) -> dict[str, Indices]:
    """For each key that `fold` gives, the words that are spelled so, if any are."""
    forms, wanted = markup.form[markup.words], set(keys)
    spellings: dict[str, list[int]] = {}
    for form in np.flatnonzero(np.bincount(forms)).tolist():
        if (key := fold(markup.strings[form])) in wanted:
            spellings.setdefault(key, []).append(form)
    return {key: np.flatnonzero(np.isin(forms, found)) for key, found in spellings.items()}


def set_role(markup: Markup, first: int, last: int, role: Role) -> Assign:
    """Say whose the words from `first` to `last` are, with their punctuation."""
    token_of(markup, first), token_of(markup, last)
    tokens = markup.tokens(min(first, last), max(first, last) + 1)
    return assign(markup, np.arange(tokens.start, tokens.stop), role=[int(role)] * (tokens.stop - tokens.start))


def set_break(markup: Markup, word: int, kind: Break) -> Assign:
    """Begin a sentence or a paragraph at the word, or join it to the one before."""
    token = token_of(markup, word)
    if not word:
        raise InputError(_("The first word always begins a paragraph."))
    between = np.arange(markup.words[word - 1] + 1, token + 1)
    opening = markup.tokens(word, word + 1).start
    return assign(markup, between, breaks=np.where(between == opening, kind, Break.NONE).tolist())


def split_word(markup: Markup, word: int, at: int) -> Splice:
    """Make two words of one, the second beginning at its character `at`. The text stays as it is."""
    token = token_of(markup, word)
    source = markup.source(token)
    left, right = source[:at].rstrip(), source[at:].lstrip()
    if not (at > 0 and left and right):
        raise InputError(_("A word is split between two of its letters."))
    pieces = [(0, len(left)), (len(source) - len(right), len(source))]
    # A hyphen at the cut belongs to neither word.
    if len(left) > 1 and left[-1] == "-":
        pieces[:1] = [(0, len(left) - 1), (len(left) - 1, len(left))]
    elif len(right) > 1 and right[0] == "-":
        pieces[1:] = [(pieces[1][0], pieces[1][0] + 1), (pieces[1][0] + 1, len(source))]
    return _replace(markup, token, token + 1, source, pieces)


def merge_words(markup: Markup, word: int) -> Splice:
    """Make one word of this one and the next. The text stays as it is."""
    first, last = token_of(markup, word), token_of(markup, word + 1)
    source = markup.text[markup.start[first] : markup.end[last]]
    return _replace(markup, first, last + 1, source, [(0, len(source))])


def respell(markup: Markup, first: int, last: int, text: str) -> Splice:
    """Mend a misprint: put `text` in place of the words from `first` to `last`."""
    text = " ".join(text.split())
    if not text.isprintable() or not any(map(str.isalnum, text)):
        raise InputError(_("Type the words as they should read. To leave words out, mark them as not the author's."))
    starts, ends = tokenize(text, markup.language)
    pieces = list(zip(starts.tolist(), ends.tolist(), strict=True))
    return _replace(markup, token_of(markup, min(first, last)), token_of(markup, max(first, last)) + 1, text, pieces)


def _replace(markup: Markup, first: int, stop: int, new: str, pieces: list[tuple[int, int]]) -> Splice:
    start = int(markup.start[first])
    old = markup.text[start : markup.end[stop - 1]]
    if max(len(old), len(new)) > MAX_REPLACED_CHARACTERS:
        raise InputError(_("At most {limit} characters can be changed at once.", limit=MAX_REPLACED_CHARACTERS))
    columns: dict[str, list[object]] = {name: [0] * len(pieces) for name in COLUMNS}
    columns |= {name: [""] * len(pieces) for name in ("form", "lemma", "feats")}
    columns |= {"start": [left for left, _right in pieces], "end": [right for _left, right in pieces]}
    columns["role"] = [int(markup.role[first])] * len(pieces)
    columns["upos"] = [int(Upos.X if shape_of(new[left:right]) < Shape.STOP else Upos.PUNCT) for left, right in pieces]
    columns["breaks"][0] = int(markup.breaks[first])

    word, stop_word = np.searchsorted(markup.words, [first, stop]).tolist()
    context = max(word - CONTEXT_WORDS, 0), stop_word + CONTEXT_WORDS
    offset, place = start - markup.characters(*context)[0], first - markup.tokens(*context).start
    tagged = retag(apply_edits(markup.excerpt(*context), [Splice(offset, old, new, columns)]))
    guessed = ("form", "lemma", "feats", "code", "upos", "confidence")
    columns |= rows_of(tagged, slice(place, place + len(pieces)), guessed)
    return _without_parse(markup, first, stop, Splice(start, old, new, columns))


def _without_parse(markup: Markup, first: int, stop: int, splice: Splice) -> Splice:
    """New tokens void their sentence's heads. The splice takes the sentence in, so that undo restores them."""
    left = int(np.searchsorted(markup.sentence, markup.sentence[first]))
    right = int(np.searchsorted(markup.sentence, markup.sentence[stop - 1], "right"))
    if not markup.head[left:right].any():
        return splice
    before, after = rows_of(markup, slice(left, first)), rows_of(markup, slice(stop, right))
    start, end = int(markup.start[left]), int(markup.end[right - 1])
    shifts = (-start, splice.start - start, len(splice.new) - len(splice.old) - start)
    columns: dict[str, list[object]] = {name: [] for name in COLUMNS}
    for rows, shift in zip((before, splice.columns, after), shifts, strict=True):
        for name, values in rows.items():
            columns[name] += [value + shift for value in values] if name in ("start", "end") else values
    columns["head"] = [0] * len(columns["head"])
    new = markup.text[start : splice.start] + splice.new + markup.text[splice.start + len(splice.old) : end]
    return Splice(start, markup.text[start:end], new, columns)
