"""A network at a glance: its central words, communities and metrics."""

from typing import Any

import numpy as np

from analysis.figures.kinds import Edge, Graph, Node
from analysis.figures.palette import SERIES
from analysis.messages import InputError, Message, _
from analysis.method import Study
from analysis.networks.arithmetic import number
from analysis.networks.building import Network, build_network
from analysis.networks.explore.communities import find_communities
from analysis.networks.explore.settings import ExploreParameters
from analysis.networks.metrics.measures import EXACT_WORK, PATH_METRICS, Measures, measure
from analysis.networks.metrics.names import KEYS, MEANINGS, METRICS, MOMENTS, NAMES
from analysis.networks.neighbours import word_link
from analysis.result import Cell, Column, Result, Table
from analysis.text.markup import Indices

MAPPED_WORDS = 60
MAPPED_LINKS_PER_WORD = 3
NAMED_WORDS, CHIEF_WORDS = 5, 10
MOST_NODES = 200_000


def describe_network(study: Study, settings: ExploreParameters) -> Result:
    network = build_network(study.texts, settings)
    if not network.edge_count:
        raise InputError(_("No two words are linked: the text is too short, or all its words are stop words."))
    if len(network) > MOST_NODES:
        raise InputError(_("The network has more than {limit} words. Choose fewer texts.", limit=MOST_NODES))
    most_work = np.inf if settings.exact else EXACT_WORK
    measures = measure(network, lambda share: study.progress(0.9 * share), most_work=most_work, seed=settings.seed)
    community, modularity = find_communities(network, settings.seed)
    central = np.argsort(-measures["betweenness"], kind="stable")
    words = _words(network, measures, community, central)
    moments = dict(zip(MOMENTS, measures.moments(), strict=True))
    moments |= {} if measures.errors is None else {"error": measures.errors}
    result = Result(
        answer=_(
            "The shortest paths of this network run most often through {words} (nodes: {nodes}; links: {edges}).",
            words=[network.lemmas[node] for node in central[:NAMED_WORDS]],
            nodes=len(network),
            edges=network.edge_count,
        ),
        summary={
            "tokens": int(network.counts.sum()),
            "nodes": len(network),
            "edges": network.edge_count,
            "density": network.links.nnz / (len(network) * (len(network) - 1)),
            "directed": settings.directed,
            "weighted": settings.weighted,
            "window": settings.window,
            "communities": int(community.max()) + 1,
            "modularity": modularity,
            "sample": None if measures.errors is None else measures.sample,
            "metrics": {key: {name: row[at] for name, row in moments.items()} for at, key in enumerate(KEYS)},
            "words": words,
        },
    )
    result.notes.append(_("Most metrics change with a text's length: compare them between texts of one size only."))
    if measures.errors is not None:
        result.notes.append(
            _(
                "The network is huge, so paths and levels 2 and 3 rest on {sample} words drawn at random "
                "(seed {seed}). The tables give the standard errors.",
                sample=measures.sample,
                seed=settings.seed,
            )
        )
    if not study.brief:
        mapped = np.argsort(-network.counts, kind="stable")[:MAPPED_WORDS]
        result.figures = {"map": _map(network, mapped, community, settings.seed)}
        result.data = {"mapped": [(network.lemmas[node], community[node] + 1) for node in mapped]}
        result.tables = {
            "words": _word_table(words, measures.errors is not None),
            "communities": _community_table(network, community, modularity),
            "metrics": _metric_table(result.summary["metrics"]),
            "levels": _level_table(words),
        }
        result.procedure = [settings.described(), _procedure(settings)]
    return result


def _words(network: Network, measures: Measures, community: Indices, order: Indices) -> list[dict[str, Any]]:
    columns = {
        "lemma": np.array(network.lemmas, object),
        "count": network.counts,
        "degree": np.diff((network.links + network.links.T).indptr),
        "community": community + 1,
        **{key: measures[key] for key in KEYS},
    }
    if measures.node_errors:
        columns |= {f"{key}_error": errors for key, errors in zip(PATH_METRICS, measures.node_errors, strict=True)}
    rows = zip(*(column[order].tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _word_table(words: list[dict[str, Any]], is_sampled: bool) -> Table:
    columns = {
        "count": Column(_("Frequency")),
        "degree": Column(_("Neighbours")),
        "community": Column(_("Community")),
    }
    for key, name in METRICS.items():
        columns[key] = Column(name, {"strength": ".0f", "betweenness": ".5f"}.get(key, ".3f"))
        if is_sampled and key in PATH_METRICS:
            columns[f"{key}_error"] = Column(_("{metric}, standard error", metric=name), columns[key].format)
    rows: list[list[Cell]] = [[word_link(word["lemma"]), *(number(word[key]) for key in columns)] for word in words]
    return Table(_("Words and their metrics"), [Column(_("Word")), *columns.values()], rows)


def _level_table(words: list[dict[str, Any]]) -> Table:
    keys = [key for key in KEYS if key not in METRICS]
    return Table(
        _("Words at hierarchical levels 2 and 3"),
        [Column(_("Word")), *(Column(NAMES[key], ".0f" if key.startswith("strength") else ".4g") for key in keys)],
        [[word_link(word["lemma"]), *(number(word[key]) for key in keys)] for word in words],
        _("Level 2 looks one step beyond a word's neighbours, and level 3 two steps."),
    )


def _metric_table(metrics: dict[str, dict[str, float]]) -> Table:
    names = [*MOMENTS.values(), _("standard error of the mean")][: len(metrics[KEYS[0]])]
    return Table(
        _("The network as a whole"),
        [Column(_("Metric")), *(Column(name, ".5g") for name in names), Column(_("Meaning"))],
        [[NAMES[key], *map(number, moments.values()), MEANINGS.get(key)] for key, moments in metrics.items()],
    )


def _community_table(network: Network, community: Indices, modularity: float) -> Table:
    order = np.lexsort((-network.counts, community))
    groups = np.split(order, np.cumsum(np.bincount(community))[:-1])
    return Table.of(
        _("Communities"),
        (Column(_("Community")), range(1, len(groups) + 1)),
        (Column(_("Words")), map(len, groups)),
        (Column(_("Share of the text"), ".1%"), np.bincount(community, network.counts) / network.counts.sum()),
        (Column(_("Chief words")), [", ".join(network.lemmas[node] for node in each[:CHIEF_WORDS]) for each in groups]),
        note=_(
            "Words linked more among themselves than to the rest. Modularity is {modularity:.2f}. Even shuffled words "
            "fall into communities, and another seed moves their borders: read them as hints at topics.",
            modularity=modularity,
        ),
    )


def _map(network: Network, shown: Indices, community: Indices, seed: int) -> Graph:
    """The words shown, each with its strongest links among them."""
    import networkx

    weights = (network.links + network.links.T)[shown][:, shown].toarray()
    kept = np.zeros_like(weights, bool)
    np.put_along_axis(kept, np.argsort(-weights, axis=1, kind="stable")[:, :MAPPED_LINKS_PER_WORD], True, axis=1)
    weights = np.where(kept | kept.T, np.sqrt(weights / max(weights.max(), 1)), 0)
    places = networkx.spring_layout(networkx.from_numpy_array(weights), k=0.6, iterations=100, seed=seed)
    points = _spread(np.array(list(places.values())))
    sizes = 0.6 + 2.4 * np.sqrt(network.counts[shown] / network.counts.max())
    colours = {each: SERIES[place] for place, each in enumerate(list(dict.fromkeys(community[shown]))[: len(SERIES)])}
    return Graph(
        title=_("The most frequent words and their strongest links. Colour and number show the community."),
        nodes=[
            Node(f"{network.lemmas[node]} ({community[node] + 1})", x, y, size, colours.get(community[node], "grey"))
            for node, (x, y), size in zip(shown, points.tolist(), sizes.tolist(), strict=True)
        ],
        edges=[Edge(a, b, float(3 * weights[a, b])) for a, b in np.argwhere(np.triu(weights)).tolist()],
    )


def _spread(points: np.ndarray) -> np.ndarray:
    """Move each point to a cell of its own in a staggered grid, so that no two labels overlap."""
    from scipy.optimize import linear_sum_assignment

    columns = int(np.ceil(np.sqrt(len(points))))
    rows = int(np.ceil(1.4 * len(points) / columns))
    row, column = np.divmod(np.arange(rows * columns), columns)
    cells = np.column_stack([(column + row % 2 / 2) / columns, row / rows])
    ranks = points.argsort(axis=0).argsort(axis=0) / len(points)
    return cells[linear_sum_assignment(((ranks[:, None] - cells) ** 2).sum(axis=2))[1]] * [1.5, 1]


def _procedure(settings: ExploreParameters) -> Message:
    return _(
        "The network was {direction} and {weight}. Betweenness counts steps; a weighted path takes a link of weight "
        "w as 1/w long. Communities were found by the Louvain method with the seed {seed}.",
        direction=_("directed") if settings.directed else _("undirected"),
        weight=_("weighted") if settings.weighted else _("unweighted"),
        seed=settings.seed,
    )
