"""How far an attribution can be trusted: coverage, error rates, stability and the audit, as notes and tables."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analysis.attribution.checks import Errors, rounded_up, unchecked_note, upper_bound
from analysis.attribution.style.answer import in_words, times, verdict_name
from analysis.attribution.style.attribution import Attribution, Attributor
from analysis.attribution.style.audit import Audit, Trial
from analysis.attribution.style.insertions import SPLICES
from analysis.attribution.style.stability import jackknife, unit_name
from analysis.attribution.style.verdict import naming_threshold
from analysis.attribution.verdicts import ATTRIBUTED, MIXED, NONE_OF_THESE, UNDECIDED
from analysis.figures.kinds import Figure, Plot, Series
from analysis.messages import Message, _
from analysis.population.calibration import NOVELTIES, conditions_of
from analysis.result import Cell, Column, Link, Table

LIKE_TRIALS = 1000
LITTLE_TEXT = 10_000
MOST_LISTED = 5
BINS = np.arange(-3.125, 3.2, 0.25)
"""Of log₁₀ ratios."""


@dataclass
class Checks:
    notes: list[Message] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)
    summary: dict[str, Any] = field(default_factory=dict)


def check(attributor: Attributor, attribution: Attribution) -> Checks:
    validation = dict.fromkeys(("held_out", "smallest_insertion", "false_alarms", "unchecked"))
    checks = Checks(summary={"held_out_accuracy": None, "validation": validation, "stable": None, "suspect_works": []})
    _coverage(checks, attributor, attribution)
    if attributor.audit:
        _audit(checks, attributor.audit, attributor.authors)
        _stability(checks, attributor, attribution)
        _population_trials(checks, attributor, attribution)
        _own_trials(checks, attributor.audit, attribution)
    _insertions(checks, attributor, attribution)
    _references(checks, attributor, attribution)
    return checks


def _coverage(checks: Checks, attributor: Attributor, attribution: Attribution) -> None:
    text, main, verifier = attribution.text, attribution.main, attributor.verifier
    if attributor.settings.closed:
        checks.notes.append(_("It was taken as known that one of the candidates wrote the text."))
    if not (verifier and main.ratios and main.residuals):
        checks.notes.append(
            _(
                "For this language there is no model of writers at large. So there is no likelihood ratio, and an "
                "author is named only if it is certain that one of the candidates wrote the text."
            )
        )
        return
    leader = main.evidence.leader
    if text.is_verse:
        checks.notes.append(
            _(
                "This is verse, and the writers at large that it is compared with wrote prose. Against them any two "
                "poets look alike, so no one is named unless it is certain that one of the candidates wrote it."
            )
        )
    elif main.ratios.is_novel[0, leader, NOVELTIES.index("kinship")]:
        checks.notes.append(
            _(
                "{author} and {other} are far more alike than writers at large are, as members of one circle or school "
                "would be. Add several more authors of that circle to the library, with a work or two each. If the two "
                "are one person, give them one name.",
                author=verifier.authors[leader],
                other=verifier.authors[int(np.argmax(text.scorer.kinships(leader, text.used)))],
            )
        )
    elif not main.evidence.is_covered:
        checks.notes.append(
            _(
                "The model of writers at large has too few who write like {author}, so a shared kind of writing may "
                "pass for a shared hand. Add several authors of the same time and genre to the library.",
                author=verifier.authors[leader],
            )
        )
    if attribution.reason == UNDECIDED and np.any(main.evidence.is_other_genre):
        checks.notes.append(
            _(
                "References of another genre than the text's cannot rule a candidate out. Add works of its genre by: "
                "{authors}.",
                authors=[attributor.authors[n] for n in np.flatnonzero(main.evidence.is_other_genre)],
            )
        )
    others = np.unique(verifier.author[text.used & (verifier.author >= verifier.candidates)])
    if len(others) and attribution.reason != ATTRIBUTED:
        ratios = verifier.ratios(text.scorer, main.residuals, text.used, others).log_ratios[0]
        if ratios.max() >= naming_threshold(len(verifier.authors)):
            name = verifier.authors[others[ratios.argmax()]]
            checks.notes.append(_("The text resembles {author}, who is not a candidate. Try adding them.", author=name))


def _stability(checks: Checks, attributor: Attributor, attribution: Attribution) -> None:
    if attribution.reason == MIXED:
        return
    rows, main, authors = jackknife(attribution.text, attribution.main), attribution.main.evidence, attributor.authors
    changed = [name for name, evidence in rows if evidence.author != attribution.verdict]
    checks.summary["stable"] = not changed
    if attribution.reason == ATTRIBUTED:
        checks.notes.append(
            _(
                "The verdict is fragile: it does not hold in {count} of {trials} reruns that each leave something out, "
                "such as: {names}.",
                count=len(changed),
                trials=len(rows),
                names=changed[:MOST_LISTED],
            )
            if changed
            else _("The verdict holds without any one reference work, rival or family of features.")
        )
    ratio = Column(_("Likelihood ratio for {author}", author=authors[main.leader]))
    checks.tables["stability"] = Table(
        _("The verdict with something left out"),
        [Column(_("Without")), Column(_("Verdict")), ratio],
        [[name, verdict_name(each, authors), times(each.log_ratios[main.leader])] for name, each in rows],
        _(
            "Every row rests on the comparison with writers at large alone. Works are left out for the three leading "
            "candidates."
        ),
    )


def _audit(checks: Checks, audit: Audit, authors: list[str]) -> None:
    def title(trial: Trial) -> Link:
        return Link(unit_name(trial.unit), "text", {"text": trial.unit.works[0].key})

    for split in audit.splits:
        first, second = ([unit_name(unit) for unit in audit.units(group)] for group in (split.first, split.second))
        checks.notes.append(
            _(
                "The works given as {author} do not look like one person's. They fall into two groups: {first}; and "
                "{second}. Check whose they are, and whether one group is translated, stylised or heavily edited.",
                author=authors[split.author],
                first=[*first[:MOST_LISTED]],
                second=[*second[:MOST_LISTED]],
            )
        )
    suspects = [trial for trial in audit.works if trial.is_suspect]
    split_authors = {split.author for split in audit.splits}
    if alone := [unit_name(trial.unit) for trial in suspects if trial.unit.author not in split_authors]:
        checks.notes.append(
            _("Unlike the other works of their supposed author: {titles}. Check whose they are.", titles=[*alone])
        )
    smaller = [min(split.first, split.second, key=np.count_nonzero) for split in audit.splits]
    units = [*(trial.unit for trial in suspects), *(unit for group in smaller for unit in audit.units(group))]
    checks.summary["suspect_works"] = list(dict.fromkeys(work.key for unit in units for work in unit.works))
    rows: list[list[Cell]] = []
    for trial in audit.works:
        unit, own = trial.unit, trial.evidence.log_ratios[trial.unit.author]
        finding = _("in doubt") if unit.works[0].key in checks.summary["suspect_works"] else in_words(own)
        rows.append(
            [
                title(trial),
                authors[unit.author],
                unit.hits.length,
                times(own),
                finding,
                verdict_name(trial.evidence, authors),
            ]
        )
    if rows:
        names = _("Work"), _("Given as"), _("Words used"), _("Likelihood ratio"), _("Finding"), _("Verdict if unsigned")
        checks.tables["audit"] = Table(
            _("Each reference work against its author's others"), [*map(Column, names)], rows
        )


def _population_trials(checks: Checks, attributor: Attributor, attribution: Attribution) -> None:
    main, verifier, authors = attribution.main, attributor.verifier, attributor.authors
    assert verifier and main.ratios
    if not main.evidence.is_covered or attribution.reason == MIXED:
        return
    calibration, threshold = verifier.model.calibration, naming_threshold(len(authors))
    same, different = calibration.trials_like(conditions_of(main.ratios.measures)[0, main.evidence.leader], LIKE_TRIALS)
    alarms, works = np.mean(different.log_ratio >= threshold), len(np.unique(different.work))
    outsiders, bound = (1 - (1 - rate) ** len(authors) for rate in (alarms, upper_bound(alarms * works, works)))
    checks.summary["validation"]["population"] = {
        "works": works,
        "named_rightly": float(np.mean(same.log_ratio >= threshold)),
        "outsiders_named": float(outsiders),
        "outsiders_named_bound": float(bound),
    }
    if not attributor.settings.closed:
        checks.notes.append(
            _(
                "In trials like this one on other writers, the true author was named in {right} of {trials} and a "
                "wrong one in {wrong} of {others}. Those come from {works} works; so an outsider may get the name of "
                "one of your candidates in up to {bound:.0%} of cases (95% confidence).",
                right=int(np.sum(same.log_ratio >= threshold)),
                trials=len(same.log_ratio),
                wrong=int(np.sum(different.log_ratio >= threshold)),
                others=len(different.log_ratio),
                works=works,
                bound=rounded_up(bound),
            )
        )
        checks.notes.append(_("That is for writers at large. Those of one circle, journal or trade pass more often."))
    middles, series = ((BINS[1:] + BINS[:-1]) / 2).tolist(), []
    for label, trials, colour in ((_("by someone else"), different, "grey"), (_("by the candidate"), same, "green")):
        counts = np.histogram((trials.log_ratio / np.log(10)).clip(middles[0], middles[-1]), BINS)[0]
        series.append(Series(label, middles, (counts / counts.sum()).tolist(), colour=colour))
    shown = main.evidence.ranking[:3].tolist()
    checks.figures["trials"] = Plot(
        title=_("This text among trial texts of like length, whose author is known"),
        series=series,
        x_label=_("Likelihood ratio, as a power of ten"),
        y_label=_("Share of the trials"),
        marks=[(float(main.evidence.log_ratios[n] / np.log(10)), authors[n]) for n in shown],
    )


def _own_trials(checks: Checks, audit: Audit, attribution: Attribution) -> None:
    length, trials = audit.excerpts(int(attribution.text.sample.sizes.sum()))
    if not trials or audit.splits:
        return
    first, right, wrong, denied = np.sum(
        [
            (e.leader == own, e.author == own, e.author not in (own, None), e.reason == NONE_OF_THESE)
            for own, e in ((trial.unit.author, trial.evidence) for trial in trials)
        ],
        axis=0,
    ).tolist()
    count, bound = len(trials), upper_bound(wrong, len(trials))
    population = checks.summary["validation"].get("population", {})
    if len(audit.is_checked) > 1:
        errors = Errors.of(np.array([each.evidence.leader != each.unit.author for each in trials]), np.arange(count))
        checks.summary["held_out_errors"] = errors._asdict()
    checks.summary["held_out_accuracy"] = first / count if len(audit.is_checked) > 1 else None
    checks.summary["validation"]["held_out"] = {
        "length": length,
        "excerpts": count,
        "ranked_first": first / count,
        "named_rightly": right / count,
        "named_wrongly": wrong / count,
        "named_wrongly_bound": bound,
        "taken_for_outsiders": denied / count,
        "outsiders_named": population.get("outsiders_named"),
    }
    checks.notes.append(
        _(
            "Your own references: of {count} works, each held out and cut to {length} words, {right} got the right "
            "name and {wrong} a wrong one. With so many, the true rate of wrong names may be up to {bound:.0%}.",
            count=count,
            length=length,
            right=right,
            wrong=wrong,
            bound=rounded_up(bound),
        )
        if len(audit.is_checked) > 1
        else _(
            "Your own references: of {count} works, each held out and cut to {length} words, {right} got their "
            "author's name.",
            count=count,
            length=length,
            right=right,
        )
    )


def _insertions(checks: Checks, attributor: Attributor, attribution: Attribution) -> None:
    if not attributor.classifier:
        checks.notes.append(
            _("With one candidate, passages by another hand are not looked for, except chapter by chapter.")
        )
        return
    if attributor.classifier.counts.unchecked:
        return
    trials = attributor.search.trials(int(attribution.text.sample.sizes.sum()))
    checks.summary["validation"] |= {
        "smallest_insertion": trials.smallest_found,
        "false_alarms": trials.false_alarms / trials.clean_texts,
    }
    if not trials.found:
        return
    size = trials.smallest_found or max(trials.found)
    checks.notes.append(
        _(
            "In trial texts cut from the references, an insertion of {size} words by another candidate was found "
            "{found} times in {trials}; shorter ones, and light editing, may go unseen. Of {clean} clean texts, "
            "{alarms} raised a false alarm.",
            size=size,
            found=trials.found[size],
            trials=SPLICES,
            clean=trials.clean_texts,
            alarms=trials.false_alarms,
        )
    )
    rows: list[list[Cell]] = [[_("none (false alarms)"), trials.clean_texts, trials.false_alarms]]
    checks.tables["insertions"] = Table(
        _("Trial insertions in texts of {length} words", length=trials.length),
        [Column(_("Words inserted")), Column(_("Trials")), Column(_("Found"))],
        rows + [[size, SPLICES, count] for size, count in trials.found.items()],
        _("Both the text and the insertion come from works that were held out."),
    )


def _references(checks: Checks, attributor: Attributor, attribution: Attribution) -> None:
    if attributor.audit:
        is_checked = attributor.audit.is_checked
    else:
        assert attributor.classifier
        is_checked = attributor.classifier.counts.whole_works
    unchecked = [author for author, checked in zip(attributor.authors, is_checked, strict=True) if not checked]
    checks.summary["validation"]["unchecked"] = unchecked
    if unchecked:
        checks.notes.append(unchecked_note(unchecked))
    if little := [name for name, own in attributor.samples.items() if sum(w.sizes.sum() for w in own) < LITTLE_TEXT]:
        checks.notes.append(
            _(
                "There are fewer than {words:,} words by: {authors}. More would make the answer firmer.",
                words=LITTLE_TEXT,
                authors=[*little],
            )
        )
    if attributor.settings.voice != "all":
        checks.notes.append(
            _("The trials on writers at large used whole texts, so with one voice the ratios are rougher.")
        )
    checks.notes.append(
        _("A deliberate imitation can pass for the author's own writing, and a stylisation or parody for another's.")
    )
