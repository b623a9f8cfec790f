"""The verdict again without each reference work, each rival and each family of features: a jackknife."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.attribution.style.questioned import Questioned, Weighed
from analysis.attribution.style.verdict import Evidence
from analysis.attribution.style.verification import Unit
from analysis.messages import Label, _
from analysis.population.scoring import Residuals, Scorer
from analysis.text.markup import Indices
from analysis.validation import Flags

FAMILY_NAMES = {
    "words": _("single words"),
    "pairs": _("pairs of words"),
    "grammar": _("patterns of parts of speech"),
    "letters": _("endings and letters"),
    "punctuation": _("punctuation"),
}
CONTENDERS = 3
"""The other candidates' ratios are not worked out again: they are too far behind."""
PASSAGE_FLOOR = np.log(1 / 3)
"""A passage that leans to a candidate loses the name if the population speaks more than this against it."""


class Variant(NamedTuple):
    left_out: Label
    scorer: Scorer
    text: Residuals
    used: Flags


def unit_name(unit: Unit) -> str:
    return "; ".join(work.title for work in unit.works[:3]) + "…" * (len(unit.works) > 3)


def variants(text: Questioned, weighed: Weighed, authors: Indices) -> Iterator[Variant]:
    """Works are left out for these `authors`, the first of whom always stays."""
    verifier, residuals, scorer, used = text.verifier, weighed.residuals, text.scorer, text.used
    assert verifier and residuals
    for number, unit in enumerate(verifier.units):
        if unit.author in authors and np.count_nonzero(verifier.author == unit.author) > 1:
            name = _("“{title}” ({author})", title=unit_name(unit), author=verifier.authors[unit.author])
            yield Variant(name, scorer, residuals, used & (np.arange(len(used)) != number))
    for rival in range(verifier.candidates):
        if rival != authors[0]:
            yield Variant(verifier.authors[rival], scorer, residuals, used & (verifier.author != rival))
    if len(verifier.authors) > verifier.candidates:
        yield Variant(_("the other authors of the library"), scorer, residuals, verifier.author < verifier.candidates)
    unexplained = verifier.regression.unexplained(residuals.projection, residuals.coefficients)
    for family, name in FAMILY_NAMES.items():
        if unexplained[:, ignored := verifier.family == family].any():
            yield Variant(name, *scorer.without_features(residuals, unexplained, ignored), used)


def jackknife(text: Questioned, weighed: Weighed) -> list[tuple[Label, Evidence]]:
    """By the population's evidence alone, which is the first row: the classifier is not trained again."""
    verifier, ratios = text.verifier, weighed.ratios
    assert verifier and ratios
    contenders = weighed.evidence.ranking[:CONTENDERS]
    rows: list[tuple[Label, Evidence]] = []
    if text.classifier:
        rows.append((_("the direct comparison of the candidates"), text.evidence(ratios.log_ratios[0], ratios)))
    for name, scorer, residuals, used in variants(text, weighed, contenders):
        present = np.isin(np.arange(verifier.candidates), verifier.author[used])
        log_ratios, again = np.where(present, ratios.log_ratios[0], -np.inf), contenders[present[contenders]]
        log_ratios[again] = verifier.ratios(scorer, residuals, used, again).log_ratios[0]
        rows.append((name, text.evidence(log_ratios, ratios)))
    return rows


def passage_keeps_its_name(text: Questioned, sentences: Flags, author: int) -> bool:
    if not (verifier := text.verifier):
        return bool(text.probabilities(sentences).argmax() == author)
    weighed, own = text.weigh(sentences), np.array([author])
    if weighed.evidence.leader != author or not (weighed.evidence.is_closed or weighed.evidence.unbounded[author] > 0):
        return False
    return weighed.evidence.is_closed or all(
        verifier.ratios(scorer, residuals, used, own).log_ratios.item() >= PASSAGE_FLOOR
        for _name, scorer, residuals, used in variants(text, weighed, own)
    )
