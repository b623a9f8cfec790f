"""What consistency goes with: word norms, frequency and ambiguity (Table 6), and free associations (Table 7)."""

import numpy as np
from scipy.special import betainc

from analysis.messages import InputError, Label, _
from analysis.method import Study
from analysis.networks.arithmetic import correlation, number
from analysis.networks.building import typed_words, word_key
from analysis.networks.consistency.associations import MAX_DISTANCE, Associations
from analysis.networks.consistency.comparison import class_label, class_members
from analysis.networks.consistency.indices import Consistency
from analysis.networks.consistency.settings import CLASSES, INDICES, ConsistencyParameters
from analysis.networks.consistency.word_lists import read_associations, read_norms
from analysis.networks.neighbours import Corpus, word_link
from analysis.result import Cell, Column, Result, Table
from analysis.text.markup import Floats, Indices
from analysis.wordnet import wordnet_for

LEAST_RATED = 10
PROBES, MOST_PROBES = 12, 200


def correlate_norms(result: Result, study: Study, corpus: Corpus, found: Consistency, classes: Indices) -> None:
    lemmas = [corpus.lemmas[node] for node in found.nodes]
    rows: list[list[Cell]] = []
    result.summary["norms"] = []
    for key, (label, values) in _properties(result, study, lemmas, found).items():
        for name, members in class_members(classes).items():
            rated = members & np.isfinite(values)
            count = int(rated.sum())
            r = {index: correlation(values[rated], found.indices[index][rated]) for index in INDICES}
            if count < LEAST_RATED or np.isnan(list(r.values())).all():
                continue
            best = max(r, key=lambda index: np.nan_to_num(abs(r[index]), nan=-1))
            p = min(len(INDICES) * float(betainc(count / 2 - 1, 0.5, 1 - r[best] ** 2)), 1.0)
            rows.append([label, class_label(name), count, INDICES[best], r[best], p, *map(number, r.values())])
            result.summary["norms"].append({"norm": key, "class": name, "words": count, "strongest": best, "p": p, **r})
    columns = [Column(_("Property")), Column(_("Class")), Column(_("Words")), Column(_("Strongest index"))]
    result.tables["norms"] = Table(
        _("Consistency and other properties of words"),
        [*columns, Column("r", "+.2f"), Column("p", ".2g"), *(Column(name, "+.2f") for name in INDICES.values())],
        rows,
        _("Pearson's r, where at least ten words have a value. p allows for choosing the strongest of six indices."),
    )


def _properties(result: Result, study: Study, lemmas: list[str], found: Consistency) -> dict[str, tuple[Label, Floats]]:
    """A value for each shared word, NaN where it has none."""
    properties: dict[str, tuple[Label, Floats]] = {}
    files, keys = study.files.get("norms", ()), [word_key(lemma) for lemma in lemmas]
    for file in files:
        norms = {name: np.array([norm.get(key, np.nan) for key in keys]) for name, norm in read_norms(file).items()}
        if not any(np.isfinite(values).sum() >= LEAST_RATED for values in norms.values()):
            result.notes.append(
                _("“{name}” rates fewer than ten of the shared words. Is it in the texts' language?", name=file.name)
            )
        for name, values in norms.items():
            label = f"{file.name}: {name}" if len(files) > 1 else name
            properties[label] = label, values
    properties["corpus frequency"] = _("frequency in these texts"), found.counts.sum(axis=0).astype(float)
    properties["number of neighbours"] = _("number of neighbours"), found.neighbours.astype(float)
    if wordnet := wordnet_for(study.files.get("wordnet", ()), study.documents[0].markup.language):
        senses = np.array([len(wordnet.senses(lemma)) or np.nan for lemma in lemmas])
        properties["number of senses"] = _("ambiguity (number of senses)"), senses
    return properties


def look_up_associations(
    result: Result, study: Study, corpus: Corpus, found: Consistency, classes: Indices, settings: ConsistencyParameters
) -> None:
    if not (files := study.files.get("associations")):
        return
    associations, lemmas = Associations(read_associations(files[0])), corpus.lemmas
    rows_by_key = {word_key(lemmas[node]): row for row, node in enumerate(found.nodes)}
    probes = list(dict.fromkeys(typed_words(settings.probes)))
    if len(probes) > MOST_PROBES:
        raise InputError(_("Look up at most {limit} words in the associations.", limit=MOST_PROBES))
    if not probes:
        keys, rank = list(rows_by_key), np.where(classes < len(CLASSES), classes, -1)
        best_first = (keys[row] for row in np.lexsort((-found.indices[settings.index], -rank)))
        probes = [key for key in best_first if key in associations.nodes][:PROBES]
    rows: list[list[Cell]] = []
    result.summary["associations"] = []
    for key in probes:
        if key in rows_by_key:
            sharing = found.sharing[[rows_by_key[key]]]
            neighbours = (word_key(lemmas[node]) for node in sharing.indices[sharing.data >= settings.shared_by])
            if closeness := associations.closeness(key, neighbours):
                lemma, ratios = lemmas[corpus.encoder.vocabulary.numbers[key]], list(map(number, closeness.ratios))
                rows.append([word_link(lemma), closeness.known, *ratios])
                result.summary["associations"].append({"lemma": lemma, "neighbours": closeness.known, "ratios": ratios})
    if absent := [key for key in probes if key not in rows_by_key or key not in associations.nodes]:
        result.notes.append(_("Not used by every author, or not in the associations: {words}.", words=[*absent]))
    if not probes:
        result.notes.append(
            _("“{name}” has none of the shared words. Is it in the texts' language?", name=files[0].name)
        )
    result.tables["associations"] = Table(
        _("Neighbours in the texts against free associations"),
        [Column(_("Word")), Column(_("Neighbours")), *(Column(f"d = {d}", ".2f") for d in range(1, MAX_DISTANCE + 1))],
        rows,
        _("How many times more of a word's neighbours lie d associations away from it than of words picked at random."),
    )
