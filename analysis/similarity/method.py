"""The declarations: the pairs in a list of texts, and one text against a library."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from analysis.messages import _
from analysis.method import Method, Need, Study
from analysis.result import Result
from analysis.similarity.settings import SimilarityParameters


def find_similar(study: Study, settings: SimilarityParameters) -> Iterator[Result]:
    from analysis.similarity.search import search

    yield search(study, settings)


def open_pair(study: Study, settings: SimilarityParameters, result: Result, query: Mapping[str, str]) -> Result:
    from analysis.similarity.side_by_side import side_by_side

    return side_by_side(study, settings, result, query)


SIMILAR = Method(
    name="similar",
    title=_("Parallel texts"),
    question=_("Which of these texts are translations or retellings of one another, and where exactly?"),
    parameters=SimilarityParameters,
    function=find_similar,
    texts=Need(_("Texts"), _("Long ones are compared by chapter. A single text has its own chapters compared.")),
    files={
        "wordnet": Need(_("Wordnet"), _("Without one, words are compared by lemma."), least=0, folded=True),
        "known_pairs": Need(
            _("Known pairs"),
            _("To measure accuracy: a table in which each row has the titles of texts that belong together."),
            least=0,
            most=1,
            folded=True,
        ),
    },
    detail=open_pair,
)
IN_LIBRARY = replace(
    SIMILAR,
    name="similar-in-library",
    title=_("Sources and echoes"),
    question=_("What does this text repeat or retell from the library?"),
    texts=Need(_("Text in question")),
    groups=Need(_("Library"), _("Its texts are not compared with each other."), library=True),
)
