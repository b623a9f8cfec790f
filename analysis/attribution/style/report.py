"""A judgement in words, figures and colours."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from analysis.attribution.sampling import FOLDS, even_pieces
from analysis.attribution.style.evidence import Witness, clue_table
from analysis.attribution.style.judge import NOBODY, Judge, Judgement
from analysis.attribution.style.references import BLOCK
from analysis.attribution.verdicts import ATTRIBUTED, LEAST_PROBABILITY, NONE_OF_THESE, rounded_down, summarise
from analysis.attribution.votes import among_all_words, count_votes, shares_sentence
from analysis.figures.kinds import Plot, Series
from analysis.figures.palette import series_colour
from analysis.messages import Label, Message, _, ngettext
from analysis.result import Cell, Colouring, Column, Link, Result, Span, Swatch, Table
from analysis.text.windows import covering_windows

VOTING_WINDOW, VOTING_STEP = 1000, 100
ROLLING_WINDOW = 400
CURVE_POINTS = 600
CURVES = 5
SPAN_WORDS = 120
MOST_SPANS = 1500


def summary_of(judgement: Judgement, authors: Sequence[str]) -> dict[str, Any]:
    markup, borders = judgement.markup, judgement.borders.tolist()
    segments = []
    for first, stop, author in judgement.runs:
        start, end = markup.characters(borders[first], borders[stop])
        segments.append({"start": start, "end": end, "author": None if author == NOBODY else authors[author]})
    summary = summarise(judgement.reason, authors, judgement.opinion.probabilities, segments)
    if len(authors) == 2:
        length = len(markup.counted)
        starts = covering_windows(length, VOTING_WINDOW, VOTING_STEP)
        choices = judgement.mean_scores(starts, np.minimum(starts + VOTING_WINDOW, length)).argmax(axis=1)
        votes = count_votes(length, starts, VOTING_WINDOW, VOTING_STEP, choices, len(authors))
        summary["votes"] = among_all_words(votes, markup).entries()
    return summary


def answer_of(judgement: Judgement, authors: Sequence[str]) -> Message:
    opinion, sizes = judgement.opinion, judgement.reading.sizes
    leader, probability = authors[opinion.leader], rounded_down(opinion.probabilities.max())
    main = opinion.leader if judgement.reason == ATTRIBUTED else NOBODY
    guests = [author for _first, _stop, author in judgement.runs if author not in (main, NOBODY)]
    names: list[Label] = [authors[author] for author in dict.fromkeys(guests)]
    shares = (np.bincount(judgement.author + 1, sizes, len(authors) + 1) / sizes.sum()).tolist()
    if judgement.reason == ATTRIBUTED and guests:
        return ngettext(
            "The style is that of {author} (probability {probability:.0%}), except for {count} passage in the style "
            "of: {guests}.",
            "The style is that of {author} (probability {probability:.0%}), except for {count} passages in the style "
            "of: {guests}.",
            len(guests),
            author=leader,
            probability=probability,
            guests=names,
        )
    if judgement.reason == ATTRIBUTED:
        return _(
            "The style is that of {author} (probability {probability:.0%}), and no passage by another candidate "
            "was found.",
            author=leader,
            probability=probability,
        )
    if guests:
        return _(
            "No one author can be named for the whole text. By style it divides so: {shares}.",
            shares=shares_sentence([_("no candidate"), *authors], shares),
        )
    if judgement.reason == NONE_OF_THESE:
        return _("None of these candidates seems to have written it: their own works are seldom so unlike them.")
    if probability >= LEAST_PROBABILITY:
        return _(
            "Undecided: of these candidates {author} is the nearest, but not near enough to rule out someone else.",
            author=leader,
        )
    return _(
        "Undecided: {author} comes first, but with a probability of only {probability:.0%}.",
        author=leader,
        probability=probability,
    )


def caveats(judgement: Judgement) -> list[Message]:
    if judgement.reason == ATTRIBUTED:
        return []
    return [
        _(
            "A candidate's own text can also get this answer, if it is of a genre or a period that his or her "
            "references lack."
        )
    ]


def illustrate(result: Result, judge: Judge, judgement: Judgement, key: str, reference_keys: list[str]) -> None:
    """Add what the page shows beyond the answer."""
    authors, witness = judge.references.authors, Witness(judge, judgement)
    spans, passages = [], []
    for span, evidence in _spans(judge, judgement, witness):
        spans.append(span)
        passages.append(evidence)
    used = sorted({span.swatch for span in spans}, key=lambda author: (author == NOBODY, author))
    for span in spans:
        span.swatch = used.index(span.swatch)
    legend = [Swatch(_("no candidate"), "grey") if n == NOBODY else Swatch(authors[n], series_colour(n)) for n in used]
    whole = witness.evidence(0, len(judgement.author), judgement.opinion.leader, most=12)
    result.colouring = Colouring(key, legend, spans)
    result.figures = {"rolling": _curve(judgement, authors)}
    result.tables = {"ranking": _ranking(judge, judgement)}
    if len(judgement.runs) > 1:
        result.tables["passages"] = _passage_table(judgement, authors, key)
    result.tables["features"] = clue_table(whole, authors, reference_keys, _("The most telling features of the text"))
    result.data = {"authors": authors, "keys": reference_keys, "passages": passages}
    result.procedure = _procedure(judge, judgement)


def _spans(judge: Judge, judgement: Judgement, witness: Witness) -> Iterator[tuple[Span, Any]]:
    """Pieces of a few sentences. A span's swatch is its author's number for now."""
    authors, sizes, borders = judge.references.authors, judgement.reading.sizes, judgement.borders.tolist()
    before, span_words = np.append(0, np.cumsum(sizes)), max(SPAN_WORDS, sizes.sum() / MOST_SPANS)
    pieces = []
    for first, stop, author in judgement.runs:
        piece = even_pieces(sizes[first:stop], round(sizes[first:stop].sum() / span_words))
        cuts = [*(first + np.flatnonzero(np.diff(piece, prepend=-1))).tolist(), stop]
        pieces += [(begin, end, author, before[first], before[stop]) for begin, end in pairwise(cuts)]
    begins, ends, _author, lowest, highest = np.array(pieces).T
    margin = np.maximum(BLOCK - (before[ends] - before[begins]), 0) / 2
    around = judgement.mean_scores(
        np.maximum(before[begins] - margin, lowest), np.minimum(before[ends] + margin, highest)
    )
    probabilities = judge.calibration(BLOCK).softmax.probabilities(around)
    for number, ((begin, end, author, *_run), chances) in enumerate(zip(pieces, probabilities, strict=True)):
        shown = int(chances.argmax()) if author == NOBODY else author
        note = _(
            "Judged by the words around it alone: {author}, {probability:.0%}.",
            author=authors[shown],
            probability=rounded_down(chances[shown]),
        )
        strength = 0.4 if author == NOBODY else float(chances[author] * judgement.certainty[begin:end].mean())
        span = Span(borders[begin], borders[end], author, strength, note, {"passage": number})
        yield span, witness.evidence(begin, end, shown)


def _curve(judgement: Judgement, authors: Sequence[str]) -> Plot:
    counted, borders = judgement.markup.counted, judgement.borders
    length = len(counted)
    window = min(max(ROLLING_WINDOW, length // 100), length)
    middles = np.unique(np.linspace(0, length - 1, min(CURVE_POINTS, length // 10), dtype=np.intp))
    starts = np.clip(middles - window // 2, 0, length - window)
    scores = judgement.mean_scores(starts, starts + window)
    named = np.isin(np.arange(len(authors)), judgement.author)
    shown = np.sort(np.lexsort((-scores.max(axis=0), ~named))[: max(CURVES, named.sum())]).tolist()
    main = judgement.opinion.leader if judgement.reason == ATTRIBUTED else NOBODY
    return Plot(
        title=_("Resemblance to each author along the text, in windows of {window} words", window=window),
        series=[
            Series(authors[n], counted[middles].tolist(), scores[:, n].tolist(), colour=series_colour(n)) for n in shown
        ],
        x_label=_("Word"),
        y_label=_("Resemblance"),
        thresholds=[0],
        bands=[(int(borders[a]), int(borders[b])) for a, b, author in judgement.runs if author not in (main, NOBODY)],
    )


def _ranking(judge: Judge, judgement: Judgement) -> Table:
    opinion, references = judgement.opinion, judge.references
    excerpts = opinion.calibration.excerpts
    rows: list[list[Cell]] = []
    for author in np.argsort(-opinion.scores, kind="stable").tolist():
        own = excerpts.scores[excerpts.author == author, author]
        usual = np.quantile(own, [0.1, 0.9]).tolist() if references.whole_works[author] else [None, None]
        probability, score = rounded_down(opinion.probabilities[author], 3), float(opinion.scores[author])
        rows.append([references.authors[author], probability, score, *usual, int(references.words[author])])
    names = (_("Resemblance"), _("Own works: from"), _("Own works: to"))
    return Table(
        _("The candidates"),
        [
            Column(_("Author")),
            Column(_("Probability"), ".1%"),
            *(Column(name, ".2f") for name in names),
            Column(_("Words used")),
        ],
        rows,
        _(
            "The probabilities suppose that one of the candidates is the author. Resemblance is 0 for a text that "
            "leans to nobody; eight in ten held-out excerpts of the author's own works lie in the range given."
        ),
    )


def _passage_table(judgement: Judgement, authors: Sequence[str], key: str) -> Table:
    markup, borders = judgement.markup, judgement.borders.tolist()
    rows: list[list[Cell]] = []
    for first, stop, author in judgement.runs:
        start, end = markup.characters(borders[first], min(borders[first] + 8, borders[stop]))
        opening = Link(" ".join(markup.text[start:end].split()) + "…", "text", {"text": key, "word": borders[first]})
        rows.append(
            [opening, _("no candidate") if author == NOBODY else authors[author], borders[first], borders[stop]]
        )
    names = (_("Begins with"), _("Style of"), _("Left border"), _("Right border"))
    return Table(_("Passages"), [Column(name) for name in names], rows)


def _procedure(judge: Judge, judgement: Judgement) -> list[Message]:
    references, calibration = judge.references, judgement.opinion.calibration
    return [
        _(
            "Spelling and typography were unified, proper names were masked, and quotations, headings and editors' "
            "words were left out. From {words:,} words of the references, {features:,} recurring features were taken: "
            "word forms, lemmas, their pairs with each other and with parts of speech, part-of-speech trigrams and "
            "four-letter sequences.",
            words=int(references.words.sum()),
            features=len(references.vocabulary.scale),
        ),
        _("Punctuation marks were counted as words are.")
        if judge.settings.punctuation
        else _("Punctuation was ignored."),
        _(
            "The authors were told apart by a linear discriminant with a shrunken covariance, in which features that "
            "vary between one author's works count for less."
        ),
        _(
            "It was checked by cross-validation in up to {folds} folds of whole works; an author's only work was "
            "divided into quarters, which served for calibration alone. Probabilities and the limits for naming an "
            "author were fitted on held-out excerpts of {length} words.",
            folds=FOLDS,
            length=calibration.length,
        ),
        _(
            "The text's resemblance to the nearest candidate, corrected for its distance in common features, was "
            "{likeness:.2f}; to rule out an outsider it had to reach {enough:.2f}.",
            likeness=judgement.opinion.likeness,
            enough=calibration.enough,
        ),
        _(
            "A run of sentences was given to another hand if its log-likelihood ratio reached {threshold:.1f}, "
            "a limit set from held-out texts without insertions.",
            threshold=judgement.threshold,
        ),
    ]
