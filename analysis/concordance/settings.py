"""The settings of a search for keywords."""

from dataclasses import dataclass
from typing import Annotated

from analysis.messages import _
from analysis.parameters import Option, Parameters

UNITS = {"lemma": _("initial forms"), "word": _("word forms"), "pos": _("parts of speech")}
MEASURES = {"log-likelihood": _("log-likelihood"), "zeta": _("Zeta")}


@dataclass(frozen=True, kw_only=True)
class KeywordParameters(Parameters):
    unit: Annotated[str, Option(_("What to count"), choices=UNITS)] = "lemma"
    length: Annotated[
        int, Option(_("Words in a phrase"), _("1 gives keywords; 2 and more give key n-grams."), minimum=1, maximum=5)
    ] = 1
    measure: Annotated[
        str,
        Option(
            _("Rank by"),
            _("Log-likelihood favours what is frequent; Zeta favours what is used throughout the texts."),
            choices=MEASURES,
        ),
    ] = "log-likelihood"
    segment: Annotated[
        int, Option(_("Segment for Zeta"), _("In words. Short texts shorten it."), minimum=50, maximum=100_000)
    ] = 2000
    least_texts: Annotated[
        int,
        Option(
            _("Found in at least this many texts"),
            _("Keeps out the names and subjects of a single work. A shorter list needs all its texts."),
            minimum=1,
            maximum=1000,
        ),
    ] = 2
    top: Annotated[int, Option(_("Rows for each list"), minimum=1, maximum=5000)] = 100
