"""Texts as rows of numbers, in blocks that the classifiers weigh as wholes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from analysis.messages import Label, Message, _
from analysis.method import Progress, ignore_progress
from analysis.networks.building import LemmaEncoder, LemmaStream, is_parsed, join
from analysis.networks.complexity.linguistic import MEASURES, linguistic_measures, pattern_counts
from analysis.networks.complexity.link_statistics import LINK_STATISTICS, link_statistics
from analysis.networks.metrics.measures import measure
from analysis.networks.metrics.names import MOMENTS, NAMES
from analysis.networks.settings import REACHES, STOP_LISTS, LinkParameters, StopParameters
from analysis.text.markup import Floats

MOST_RATES = 3000
RATE_UNIT = 1000
"""Rates are per so many words."""
BLOCKS = {
    "metrics": _("the paper's network metrics"),
    "links": _("how links recur and break off"),
    "measures": _("sentence and word length, repetition"),
    "patterns": _("grammatical patterns"),
    "words": _("vocabulary"),
    "length": _("length of the text"),
}
RATE_BLOCKS = ("patterns", "words")


class Feature(NamedTuple):
    block: str
    name: Label
    view: int = -1
    """For a network's feature, which network."""
    moment: Message | None = None


@dataclass(frozen=True, eq=False)
class Features:
    values: Floats
    """A row for each text and a column for each of `columns`. None is negative; NaN is undefined."""
    columns: list[Feature]
    views: list[LinkParameters]

    def where(self, block: str, views: Sequence[int] | None = None) -> np.ndarray:
        return np.flatnonzero([each.block == block and (views is None or each.view in views) for each in self.columns])

    @property
    def paper_views(self) -> list[int]:
        return sorted({column.view for column in self.columns if column.block == "metrics"})

    def rows(self, chosen: slice) -> Self:
        return replace(self, values=self.values[chosen])

    def label(self, column: int) -> Label:
        block, name, view, moment = self.columns[column]
        if block in RATE_BLOCKS:
            return _("“{pattern}” per 1,000 words", pattern=name)
        if view < 0:
            return name
        name = _("{metric}: {moment}", metric=name, moment=moment) if moment else name
        return _("{name} ({side})", name=name, side=view_label(self.views[view]))


def view_label(view: LinkParameters) -> Message:
    if view.links == "syntax":
        return _("syntactic network")
    parts: list[Label] = [f"w = {view.window}"]
    parts += [REACHES[view.reach]] * (view.reach != "text") + [_("stop words kept")] * (view.stop_list == "own")
    return _("{parts}", parts=parts)


def views_of(streams: Sequence[LemmaStream], widest: int) -> tuple[list[LinkParameters], list[LinkParameters]]:
    """The paper's networks, with the syntactic one if all texts have heads; and others, for link statistics alone."""
    papers = [LinkParameters(window=window) for window in range(1, widest + 1)]
    papers += [LinkParameters(links="syntax")] * all(is_parsed(stream.document.markup) for stream in streams)
    choices = product(STOP_LISTS, REACHES, sorted({1, (widest + 1) // 2, widest}))
    others = (LinkParameters(stop_list=stop_list, reach=reach, window=window) for stop_list, reach, window in choices)
    return papers, [view for view in others if view not in papers]


def describe_texts(
    streams: Sequence[LemmaStream],
    encoder: LemmaEncoder,
    widest: int,
    graded: int,
    progress: Progress = ignore_progress,
) -> Features:
    """Only the first `graded` texts decide which patterns and words get a column."""
    papers, others = views_of(streams, widest)
    views, rows = [*papers, *others], []
    all_words = LemmaEncoder(streams[0].document.markup.language, StopParameters(stop_list="own"))
    for done, stream in enumerate(streams):
        progress(done / len(streams))
        metrics = [measure(join([stream], encoder, view), most_work=np.inf).moments().ravel() for view in papers]
        by_stop_list = {"standard": stream, "own": all_words.encode(stream.document)}
        statistics = [link_statistics(by_stop_list[view.stop_list], view) for view in views]
        rows.append(
            np.concatenate([*metrics, *statistics, linguistic_measures(stream), [len(stream.document.markup.counted)]])
        )
    described = product(range(len(papers)), MOMENTS.values(), NAMES.values())
    columns = [Feature("metrics", name, place, moment) for place, moment, name in described]
    columns += [Feature("links", name, place) for place in range(len(views)) for name in LINK_STATISTICS.values()]
    columns += [*(Feature("measures", name) for name in MEASURES.values()), Feature("length", BLOCKS["length"])]
    blocks = [np.array(rows)]
    patterns = [pattern_counts(stream.document.markup) for stream in streams]
    words = [Counter(encoder.vocabulary.spellings[node] for node in stream.nodes.tolist()) for stream in streams]
    for block, counters in zip(RATE_BLOCKS, (patterns, words), strict=True):
        names, counts = _commonest(counters, graded)
        columns += [Feature(block, name) for name in names]
        blocks.append(RATE_UNIT * counts / blocks[0][:, -1:])
    return Features(np.hstack(blocks), columns, views)


def _commonest(counters: Sequence[Counter[str]], graded: int) -> tuple[list[str], Floats]:
    """What two or more texts have. The levels play no part, and each training then applies its own stricter floor."""
    spread = Counter(name for counter in counters[:graded] for name in counter)
    names = sorted((name for name in spread if spread[name] > 1), key=lambda name: (-spread[name], name))[:MOST_RATES]
    place, counts = {name: column for column, name in enumerate(names)}, np.zeros((len(counters), len(names)))
    for row, counter in zip(counts, counters, strict=True):
        known = counter.keys() & place.keys()
        row[[place[name] for name in known]] = [counter[name] for name in known]
    return names, counts
