"""From a finding to the result that every method here gives."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.figures.kinds import Plot, Series
from analysis.intrinsic.passages import Finding, Passage
from analysis.intrinsic.traits import PassageContrast
from analysis.messages import InputError, Label, Message, _, ngettext
from analysis.method import Need, Study
from analysis.parameters import Parameters
from analysis.result import Cell, Colouring, Column, Link, Result, Span, Swatch, Table
from analysis.text.document import Document
from analysis.text.markup import Markup

QUESTION = _("Is this text all by one hand? If not, where?")
TEXTS = Need(_("Text in question"))
OPENING_WORDS = 8
PASSAGE_KEYS = ("number", "first", "stop", "score", "opening", "reason")
"""The columns of the table of passages."""
NOT_PROOF = _(
    "A shift of style is not proof of plagiarism or of a second author. "
    "An inset tale, a letter, a long quotation or a new subject can cause one."
)
NOT_CLEARED = _(
    "This does not prove a single hand: a short insertion, or an editor's changes to single words, would pass unseen."
)


def too_short(text: Document, least: int) -> Result:
    words = len(text.markup.counted)
    return Result(
        answer=_(
            "The text is too short to judge. Words of the author's own: {words}; needed: {least}.",
            words=words,
            least=least,
        ),
        summary={"verdict": "too short", "words": words, "segments": []},
    )


def answer(
    text: Document,
    finding: Finding,
    measure: Message,
    notes: Sequence[Message],
    brief: bool,
    reasons: Sequence[Message] = (),
) -> Result:
    """`measure` names the curve and the scores. `reasons`, one for each passage, replace the general account of it."""
    markup, passages = text.markup, finding.passages
    share = sum(passage.end - passage.start for passage in passages) / len(markup.counted)
    result = Result(
        answer=_sentence(len(passages), share),
        notes=[NOT_PROOF if passages else NOT_CLEARED, *notes],
        summary={
            "verdict": "passages stand out" if passages else "nothing stands out",
            "words": len(markup.counted),
            "segments": [_segment(passage, markup) for passage in passages],
        },
    )
    if brief:
        return result
    result.figures = {"curve": _curve(finding, markup, measure)}
    result.colouring = Colouring(text.key, [Swatch(_("Stands out from the rest"), "yellow")], [])
    if passages:
        contrast = PassageContrast(markup)
        rows: list[list[Cell]] = []
        for number, passage in enumerate(passages, 1):
            first, stop = passage.words(markup)
            reason = reasons[number - 1] if reasons else _reason(contrast, passage)
            opening = Link(_opening(markup, first, stop), "text", {"text": text.key, "word": first})
            rows.append([number, first, stop, passage.score, opening, reason])
            note = _("Passage {number}", number=number)
            result.colouring.spans.append(Span(first, stop, 0, note=note, detail={"passage": number}))
        columns = [Column(_("Passage")), Column(_("From word")), Column(_("To word")), Column(measure, ".2f")]
        columns += [Column(_("Opening words")), Column(_("What is unusual"))]
        result.tables = {"passages": Table(_("Passages that stand out"), columns, rows)}
    return result


def show_passage(_study: Study, _settings: Parameters, result: Result, query: Mapping[str, str]) -> Result:
    """One row of the table of passages, for the margin beside the coloured text."""
    table, number = result.tables.get("passages"), PASSAGE_KEYS.index("number")
    if not table or not (rows := [row for row in table.rows if str(row[number]) == query.get("passage")]):
        raise InputError(_("There is no such passage."))
    one = Table(table.title, table.columns, rows)
    return Result(answer=_("Passage {number}", number=query["passage"]), tables={"passages": one})


def _sentence(count: int, share: float) -> Message:
    if not count:
        return _("Nothing stands out: no passage differs enough from the rest of the text.")
    return ngettext(
        "{count} passage stands out from the rest, and makes up {share:.1%} of the text.",
        "{count} passages stand out from the rest, and make up {share:.1%} of the text.",
        count,
        share=share,
    )


def _segment(passage: Passage, markup: Markup) -> dict[str, float]:
    (start, end), (first, stop) = passage.characters(markup), passage.words(markup)
    return {"start": start, "end": end, "score": passage.score, "first_word": first, "stop_word": stop}


def _opening(markup: Markup, first: int, stop: int) -> str:
    start, end = markup.characters(first, min(first + OPENING_WORDS, stop))
    return " ".join(markup.text[start:end].split()) + "…"


def _reason(contrast: PassageContrast, passage: Passage) -> Message:
    sentences = []
    if markers := contrast.markers(passage):
        listed: list[Label] = [marker.phrase() for marker in markers]
        sentences.append(_("Uses in 1,000 words, here and in the rest: {habits}.", habits=listed))
    if words := contrast.own_words(passage):
        sentences.append(_("Repeated here and found nowhere else: {words}.", words=words))
    if words := contrast.suspended_words(passage):
        sentences.append(_("Frequent before and after it, but absent here: {words}.", words=words))
    if not sentences:
        return _("No single habit or word sets it apart: many small differences add up.")
    reason = sentences.pop()
    while sentences:
        reason = _("{sentence} {more}", sentence=sentences.pop(), more=reason)
    return reason


def _curve(finding: Finding, markup: Markup, measure: Message) -> Plot:
    borders = np.append(markup.counted, len(markup.words))[finding.offsets].astype(float)
    steps = Series(
        measure, np.repeat(borders, 2)[1:-1].tolist(), [*np.repeat(finding.curve.round(3), 2).tolist()], colour="blue"
    )
    return Plot(
        title=_("How far each place stands out. Flagged passages are shaded; the dotted line is the threshold."),
        series=[steps],
        x_label=_("Word"),
        y_label=measure,
        y_range=finding.scale,
        thresholds=[finding.threshold],
        bands=[passage.words(markup) for passage in finding.passages],
    )
