"""An original against its simplification: the whole networks, node by node, and their clusters of nodes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.figures.kinds import Plot, Series
from analysis.figures.palette import series_colour
from analysis.messages import InputError, Label, Message, _
from analysis.method import Progress, ignore_progress
from analysis.networks.arithmetic import correlation, is_constant, number, ratio
from analysis.networks.building import LemmaEncoder, LemmaStream, Network, join
from analysis.networks.complexity.clusters import Clusters, cluster_z_score, find_clusters
from analysis.networks.complexity.settings import SimplificationParameters
from analysis.networks.metrics.measures import Measures, measure
from analysis.networks.metrics.names import KEYS, MEANINGS, NAMES
from analysis.result import Cell, Column, Result, Table
from analysis.text.markup import Floats

SIDES = _("original"), _("simplification")
PLOTTED = ("strength", "path")


@dataclass(frozen=True, eq=False)
class Version:
    title: str
    network: Network
    measures: Measures
    clusters: Clusters
    cluster_score: float


def study_version(
    stream: LemmaStream, encoder: LemmaEncoder, settings: SimplificationParameters, progress: Progress = ignore_progress
) -> Version:
    network = join([stream], encoder, settings, settings.directed)
    network = network if settings.weighted else network.unweighted()
    if not network.edge_count:
        raise InputError(_("No two words of “{title}” are linked.", title=stream.document.title))
    progress(0)
    measures = measure(network, most_work=np.inf)
    clusters = find_clusters(measures.values, settings.cluster_width)
    score = cluster_z_score(clusters.number, network, settings, progress)
    return Version(stream.document.title, network, measures, clusters, score)


def shared_nodes(original: Version, simplified: Version) -> tuple[list[str], Floats, Floats]:
    """The words of both versions, and their metrics in each."""
    words, first, second = np.intersect1d(original.network.lemmas, simplified.network.lemmas, return_indices=True)
    return words.tolist(), original.measures.values[first], simplified.measures.values[second]


def least_squares(x: Floats, y: Floats) -> tuple[float, float, float]:
    """The slope and intercept of the least-squares line, and Pearson's r, over the points that are defined."""
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    if len(x) < 3 or is_constant(x):
        return np.nan, np.nan, np.nan
    slope = float((x - x.mean()) @ y / (len(x) * x.var()))
    return slope, float(y.mean() - slope * x.mean()), correlation(x, y)


def compare_pair(original: Version, simplified: Version) -> dict[str, Any]:
    before, after = original.measures.moments(), simplified.measures.moments()
    words, x, y = shared_nodes(original, simplified)
    change = ratio(after[0] - before[0], before[0], np.nan)
    metrics = {}
    for at, key in enumerate(KEYS):
        slope, _intercept, r = least_squares(x[:, at], y[:, at])
        means, variations = [before[0, at], after[0, at]], [before[2, at], after[2, at]]
        metrics[key] = {"mean": means, "change": change[at], "variation": variations, "slope": slope, "r": r}
    versions = original, simplified
    return {
        "titles": [version.title for version in versions],
        "nodes": [len(version.network) for version in versions],
        "shared_nodes": len(words),
        "clusters": [version.clusters.number for version in versions],
        "cluster_scores": [version.cluster_score for version in versions],
        "metrics": metrics,
    }


def describe_pair(original: Version, simplified: Version) -> Result:
    summary = compare_pair(original, simplified)
    metrics, (words, x, y) = summary["metrics"], shared_nodes(original, simplified)
    result = Result(
        answer=change_sentence(metrics["strength"]["change"], metrics["path"]["change"]),
        notes=[
            _(
                "This compares “{first}” with “{second}”. One pair proves nothing about simplification in general.",
                first=original.title,
                second=simplified.title,
            )
        ],
        summary={"pairs": [summary]},
    )
    if len(words) < min(summary["nodes"]) / 2:
        result.notes.append(_("The two share less than half of their words. Are they versions of one text?"))
    for key in PLOTTED:
        result.figures[f"nodes-{key}"] = _scatter(NAMES[key], x[:, KEYS.index(key)], y[:, KEYS.index(key)])
    for place, (side, version) in enumerate(zip(SIDES, (original, simplified), strict=True), 1):
        result.figures[f"clusters-{place}"] = _cluster_figure(side, version)
    result.tables = {
        "metrics": _metric_table(metrics),
        "clusters": _cluster_table(original, simplified),
        "words": Table(
            _("Node by node"),
            [Column(_("Word")), *(Column(_sided(NAMES[key], side), ".4g") for key in MEANINGS for side in SIDES)],
            [
                [word, *(number(side[row, KEYS.index(key)]) for key in MEANINGS for side in (x, y))]
                for row, word in enumerate(words)
            ],
        ),
    }
    return result


def change_sentence(strength: float, path: float) -> Message:
    return _(
        "From original to simplification, the links per word change by {strength:+.1%} and the distance between "
        "words by {path:+.1%}; simpler texts tend to gain links and lose distance.",
        strength=float(strength),
        path=float(path),
    )


def _sided(name: Label, side: Message) -> Message:
    return _("{name} ({side})", name=name, side=side)


def _scatter(name: Message, x: Floats, y: Floats) -> Plot:
    known = np.isfinite(x) & np.isfinite(y)
    series = [Series(_("a word"), x[known].tolist(), y[known].tolist(), False, "blue")]
    slope, intercept, _r = least_squares(x, y)
    if np.isfinite(slope):
        ends = np.array([x[known].min(), x[known].max()])
        series.append(Series(_("best line"), ends.tolist(), (intercept + slope * ends).tolist(), True, "rose"))
        series.append(Series(_("no change"), ends.tolist(), ends.tolist(), True, "grey"))
    return Plot(title=_("Node by node: {metric}", metric=name), series=series, x_label=SIDES[0], y_label=SIDES[1])


def cloud(label: str, points: Floats, number: int) -> Series:
    return Series(label, points[:, 0].tolist(), points[:, 1].tolist(), False, series_colour(number))


def _cluster_figure(side: Message, version: Version) -> Plot:
    points, labels = version.clusters
    return Plot(
        title=_sided(_("Clusters of nodes"), side),
        series=[cloud(str(label + 1), points[labels == label], label) for label in range(version.clusters.number)],
        x_label=_("First principal component"),
        y_label=_("Second principal component"),
    )


def _metric_table(metrics: dict[str, dict[str, Any]]) -> Table:
    columns = [Column(_("Metric")), *(Column(_sided(_("mean"), side), ".4g") for side in SIDES)]
    columns += [Column(_("Change"), "+.1%"), *(Column(_sided(_("variation"), side), ".3f") for side in SIDES)]
    rows: list[list[Cell]] = [
        [NAMES[key], *map(number, [*each["mean"], each["change"], *each["variation"], each["slope"], each["r"]])]
        for key, each in metrics.items()
    ]
    note = _(
        "Slope and r set each shared word's metric in one version against the other; both are 1 if it is kept. "
        "A low r lowers the slope too."
    )
    return Table(_("The two networks"), [*columns, Column(_("Slope"), ".3f"), Column("r", ".3f")], rows, note)


def _cluster_table(*versions: Version) -> Table:
    return Table(
        _("Clusters of nodes"),
        [Column(_("Text")), Column(_("Nodes")), Column(_("Clusters")), Column(_("Against random networks, z"), "+.2f")],
        [
            [_sided(each.title, side), len(each.network), each.clusters.number, number(each.cluster_score)]
            for side, each in zip(SIDES, versions, strict=True)
        ],
        _("Fewer clusters mean fewer patterns of connection: a more regular network."),
    )
