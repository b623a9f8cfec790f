"""The declaration of the default method."""

from collections.abc import Iterator, Mapping

from analysis.attribution.overlap import CheckedText, OverlapCheck
from analysis.attribution.style.settings import StyleParameters
from analysis.attribution.tree.vote_files import VOTES_JSON
from analysis.attribution.verdicts import CANDIDATES, TEXT_IN_QUESTION
from analysis.messages import _
from analysis.method import Method, Study
from analysis.result import Result
from analysis.text.document import Document

LEARNING = 0.8
"""The share of the progress."""


def attribute_by_style(study: Study, settings: StyleParameters) -> Iterator[Result]:
    from analysis.attribution.style.judge import Judge
    from analysis.attribution.style.report import answer_of, caveats, illustrate, summary_of
    from analysis.attribution.style.validation import Validation

    overlap = OverlapCheck(study.groups)
    judge = Judge(overlap, settings, lambda share: study.progress(LEARNING * share))
    validation = Validation(judge)
    keys = [",".join(work.key for work in works) for works in overlap.groups.values()]

    def answer(text: Document, checked: CheckedText) -> Result:
        judgement = judge.judge(checked.markup)
        tried = judgement.opinion.calibration, judgement.trials
        result = Result(
            answer=answer_of(judgement, overlap.authors),
            notes=[*caveats(judgement), *validation.notes(*tried)],
            summary=summary_of(judgement, overlap.authors) | validation.summary(*tried),
        )
        if not study.brief:
            illustrate(result, judge, judgement, text.key, keys)
            result.tables |= validation.tables(*tried)
        return result

    return overlap.answer_each(study, answer, LEARNING)


def _explain(study: Study, settings: StyleParameters, result: Result, query: Mapping[str, str]) -> Result:
    from analysis.attribution.style.evidence import explain_passage

    return explain_passage(study, result, query)


STYLE = Method(
    name="style",
    title=_("Attribution by style"),
    question=_("Who wrote this text, and did another hand touch it?"),
    parameters=StyleParameters,
    function=attribute_by_style,
    texts=TEXT_IN_QUESTION,
    each_text=True,
    groups=CANDIDATES,
    detail=_explain,
    downloads={"votes.json": VOTES_JSON},
)
