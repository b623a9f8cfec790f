"""Keywords and key n-grams of one list of texts against another."""

from collections.abc import Iterator

from analysis.concordance.settings import KeywordParameters
from analysis.messages import _
from analysis.method import Method, Need, Study
from analysis.result import Result


def _keywords(study: Study, parameters: KeywordParameters) -> Iterator[Result]:
    from analysis.concordance.keyness import compare

    yield compare(study, parameters)


KEYWORDS = Method(
    name="keywords",
    title=_("Keywords"),
    question=_("Which words and phrases set one list of texts apart from another?"),
    parameters=KeywordParameters,
    function=_keywords,
    groups=Need(_("Two authors or lists"), least=2, most=2),
)
