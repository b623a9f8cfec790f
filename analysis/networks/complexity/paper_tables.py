"""The paper's own analysis of graded texts: its classifiers for each window, RIPPER's rules, the canonical plane."""

import numpy as np

from analysis.figures.kinds import Plot
from analysis.messages import Label, _
from analysis.method import Progress
from analysis.networks.complexity.discriminant import canonical_variates
from analysis.networks.complexity.features import view_label
from analysis.networks.complexity.grading import mean_row
from analysis.networks.complexity.pair import cloud
from analysis.networks.complexity.ripper import Ripper
from analysis.networks.complexity.validation import (
    CLASSIFIERS,
    Dataset,
    accuracy_of,
    classify,
    held_out_classes,
    view_rows,
)
from analysis.result import Cell, Column, Result, Table
from analysis.text.markup import Floats


def add_classifiers(
    result: Result, graded: Dataset, names: list[str], new: list[tuple[str, Floats]], progress: Progress
) -> None:
    """`new` has the title and the features of each text to be graded."""
    features = graded.features
    scores = {key: accuracy_of(answers, graded.levels) for key, answers in held_out_classes(graded, progress).items()}
    rows: list[list[Cell]] = []
    result.summary["classifiers"] = []
    for view in features.paper_views:
        own, links = {name: scores[view, name].value for name in CLASSIFIERS}, features.views[view]
        rows.append([view_label(links), *own.values(), min(scores[view, name].p for name in CLASSIFIERS)])
        result.summary["classifiers"].append({"window": "syntax" if links.links == "syntax" else links.window, **own})
    columns = [Column(name, ".1%") for name in CLASSIFIERS.values()]
    result.tables["classifiers"] = Table(
        _("The paper's classifiers"),
        [Column(_("Network")), *columns, Column(_("p of the best"), ".1g")],
        rows,
        _("Cross-validated on the same folds. The best cell is partly luck, so do not quote it as the accuracy."),
    )
    best = max(features.paper_views, key=lambda view: sum(scores[view, name].value for name in CLASSIFIERS))
    result.tables["rules"] = _rule_table(graded, best, names)
    if new:
        known, unknown = view_rows(features, best, features.values, np.array([row for _title, row in new]))
        answers = classify(known, graded.levels, unknown, graded.seed)
        result.tables["votes"] = Table(
            _("The paper's classifiers on the new texts ({network})", network=view_label(features.views[best])),
            [Column(_("Text")), *map(Column, CLASSIFIERS.values())],
            [[title, *(names[answers[name][at]] for name in CLASSIFIERS)] for at, (title, _row) in enumerate(new)],
            _("A second opinion only: these always name a level, and err more often."),
        )


def _rule_table(graded: Dataset, view: int, names: list[str]) -> Table:
    features, columns = graded.features, graded.features.where("metrics", [view])
    values = features.values[:, columns]
    values = np.where(np.isnan(values), np.nan_to_num(mean_row(values)), values)
    ripper = Ripper(graded.seed).fit(values, graded.levels)
    applied = ripper.rule_numbers(values)
    rows: list[list[Cell]] = []
    for place, (rule, level) in enumerate(ripper.rules):
        conditions: list[Label] = [
            _("{name} {sign} {value:.4g}", name=features.label(columns[column]), sign="≤>"[is_above], value=value)
            for column, is_above, value in rule
        ]
        condition = _("if {conditions}", conditions=conditions) if rule else _("otherwise")
        covered = graded.levels[applied == place]
        rows.append([place + 1, condition, names[level], len(covered), int((covered != level).sum())])
    return Table(
        _("RIPPER's rules, learnt from all the graded texts"),
        [Column(_("Order")), Column(_("Rule")), Column(_("Level")), Column(_("Texts")), Column(_("Wrong"))],
        rows,
    )


def canonical_figures(graded: Dataset, names: list[str]) -> dict[str, Plot]:
    features, figures = graded.features, {}
    for view in features.paper_views:
        scaled = view_rows(features, view, features.values, features.values)[0]
        if scaled.shape[1] < 2:
            continue
        plane = canonical_variates(scaled, graded.levels)
        figures[f"canonical-{view + 1}"] = Plot(
            title=_(
                "Canonical projection ({network}). It is fitted to these very texts, so it flatters the separation.",
                network=view_label(features.views[view]),
            ),
            series=[cloud(name, plane[graded.levels == level], level) for level, name in enumerate(names)],
            x_label=_("First canonical variable"),
            y_label=_("Second canonical variable") if len(names) > 2 else _("Widest remaining direction"),
        )
    return figures
