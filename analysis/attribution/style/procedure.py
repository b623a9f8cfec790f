"""The methods paragraph of a report."""

import numpy as np

from analysis.attribution.style.attribution import Attribution, Attributor
from analysis.attribution.style.counts import FOLDS
from analysis.attribution.style.settings import VOICES
from analysis.attribution.style.verdict import naming_threshold
from analysis.messages import Message, _


def procedure_of(attributor: Attributor, attribution: Attribution) -> list[Message]:
    settings, verifier, classifier = attributor.settings, attributor.verifier, attributor.classifier
    sentences = [
        _(
            "Spelling and typography were unified, proper names were masked, and quotations, headings and editors' "
            "words were left out. The features were word forms, lemmas, their pairs with each other and with parts of "
            "speech, grammatical frames, endings and four-letter sequences."
        ),
        _("Punctuation marks were counted as words are.") if settings.punctuation else _("Punctuation was ignored."),
    ]
    if settings.voice != "all":
        sentences.append(_("Words studied: {voice}.", voice=VOICES[settings.voice]))
    if verifier:
        population = verifier.model.population
        sentences += [
            _(
                "In {features:,} features, the text and the references were regressed on {works} texts by writers at "
                "large. A candidate's score is the partial correlation with the text, given those and the {others} "
                "other authors of the study.",
                features=len(population.space),
                works=len(population.works),
                others=len(verifier.authors) - 1,
            ),
            _(
                "Scores became likelihood ratios by a logistic regression, fitted on mock studies of held-out writers, "
                "that allows for the text's length, the amount of reference text and the distance in genre. Against "
                "someone else, it took a ratio of {threshold:.0f} to name a candidate.",
                threshold=float(np.exp(naming_threshold(len(attributor.authors)))),
            ),
        ]
    if classifier:
        sentences += [
            _(
                "The candidates were told from one another by a linear discriminant with a shrunken covariance, on "
                "{features:,} features that recur in their works, cross-validated in up to {folds} folds of "
                "whole works.",
                features=len(classifier.counts.features.scale),
                folds=FOLDS,
            ),
            _(
                "Passages were found by binary segmentation of its sentence scores between two authors. One kept a "
                "name only if that held without any one reference work, rival or family of features."
            ),
        ]
    return sentences
