import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from analysis.networks.explore.communities import find_communities
from analysis.networks.metrics.measures import measure, shortest_paths
from analysis.networks.metrics.names import KEYS, key_of
from tests.analysis.networks.support import network_of, networks, zipf_network


def same(found, expected):
    np.testing.assert_allclose(found, list(expected), rtol=1e-9, atol=1e-11)


def mean(values):
    values = [value for value in values if not math.isnan(value)]
    return sum(values) / len(values) if values else math.nan


def check_against_networkx(network):
    graph, found = network.to_networkx(), measure(network)
    same(found["betweenness"], nx.betweenness_centrality(graph).values())
    same(found["clustering"], nx.clustering(nx.Graph(graph)).values())
    same(found["strength"], dict((graph.out_degree if network.directed else graph.degree)(weight="weight")).values())
    for key, weight in (("path", None), ("weighted_path", "distance")):
        lengths = (nx.shortest_path_length(graph, node, weight=weight) for node in graph)
        same(found[key], (mean(length for length in each.values() if length) for each in lengths))
    same(np.ravel(shortest_paths(network)), np.ravel([found["path"], found["weighted_path"], found["betweenness"]]))


@given(networks())
def test_metrics_agree_with_networkx(network):
    check_against_networkx(network)


@pytest.mark.parametrize("directed", [True, False])
def test_metrics_agree_with_networkx_over_several_batches(directed, monkeypatch):
    monkeypatch.setattr("analysis.networks.metrics.batches._WORK_PER_BATCH", 50_000)
    network = zipf_network(620, directed)
    assert len(network) > 256
    check_against_networkx(network)


def test_a_stream_as_deep_as_it_is_long():
    found = shortest_paths(network_of([(n, n + 1) for n in range(299)], 300))
    same(found.path, [*((300 - n) / 2 for n in range(299)), math.nan])
    same(found.betweenness, (n * (299 - n) / (299 * 298) for n in range(300)))


@given(networks())
def test_levels_follow_their_definitions(network):
    graph, found = network.to_networkx(), measure(network)
    skeleton = nx.Graph(graph)
    for level in (1, 2, 3):
        expected = {name: [] for name in ("strength", "clustering", "locality", "path", "weighted_path", "betweenness")}
        for node in graph:
            inner, ring = (nx.descendants_at_distance(skeleton, node, steps) for steps in (level - 1, level))
            ball = nx.ego_graph(skeleton, node, level)
            inside, leaving = ball.number_of_edges(), nx.cut_size(skeleton, ball)
            expected["strength"].append(sum(w for *_, w in nx.edge_boundary(graph, inner, ring, "weight")))
            expected["clustering"].append(nx.density(skeleton.subgraph(ring)))
            expected["locality"].append(inside / (inside + leaving) if inside else math.nan)
            for name in ("path", "weighted_path", "betweenness"):
                expected[name].append(mean(found[name][network.lemmas.index(other)] for other in inner))
        for name, values in expected.items():
            same(found[key_of(name, level)], values)


@given(networks(8))
def test_diversity_is_the_entropy_of_all_self_avoiding_walks(network):
    graph, found = network.to_networkx(), measure(network)
    for row, origin in enumerate(graph):
        walks = {(origin,): 1.0}
        for level in (1, 2, 3):
            longer, ends = {}, Counter()
            for walk, chance in walks.items():
                ways = {node: edge["weight"] for node, edge in graph[walk[-1]].items() if node not in walk}
                for node, weight in ways.items():
                    longer[*walk, node] = chance * weight / sum(ways.values())
                    ends[node] += longer[*walk, node]
            walks, shares = longer, [chance / ends.total() for chance in ends.values()]
            entropy = -sum(share * math.log(share) for share in shares) / math.log(max(len(graph) - 1, 2))
            assert found[key_of("diversity", level)][row] == pytest.approx(entropy, abs=1e-10)


def test_a_triangle_with_a_tail_by_hand():
    found = measure(network_of([(0, 1), (1, 2), (2, 0), (2, 3), (2, 3)], 4, directed=False))
    same(found["strength"], [2, 2, 4, 2])
    same(found["clustering"], [1, 1, 1 / 3, 0])
    same(found["locality"], [3 / 4, 3 / 4, 1, 1 / 3])
    same(found["weighted_path"], [3.5 / 3, 3.5 / 3, 2.5 / 3, 3.5 / 3])
    same(found["betweenness"], [0, 0, 2 / 3, 0])
    assert found["diversity_2"][3] == pytest.approx(math.log(2) / math.log(3))
    same(found.moments()[:, KEYS.index("strength")], [2.5, 0.75**0.5, 0.75**0.5 / 2.5])


def test_a_sample_is_seeded_and_its_errors_are_the_real_ones():
    network = zipf_network(7000)
    exact, sampled = measure(network), measure(network, most_work=1, seed=3)
    assert (exact.errors, sampled.sample) == (None, 1024)
    np.testing.assert_array_equal(sampled.values, measure(network, most_work=1, seed=3).values)
    assert (np.abs(sampled.moments()[0] - exact.moments()[0]) <= 4 * sampled.errors + 1e-12).all()
    hubs = np.argsort(-exact["betweenness"])[:200]
    deviations = (sampled["betweenness"] - exact["betweenness"])[hubs] / sampled.node_errors.betweenness[hubs]
    assert 0.3 < np.median(np.abs(deviations)) < 1.1


def test_cancelling_stops_the_batches():
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        measure(zipf_network(3000), cancel)


@given(networks())
def test_communities_are_connected_and_their_modularity_is_networkx_s(network):
    community, modularity = find_communities(network)
    graph = nx.from_scipy_sparse_array(network.links + network.links.T)
    parts = [set(np.flatnonzero(community == each)) for each in range(community.max() + 1)]
    assert all(nx.is_connected(graph.subgraph(part)) for part in parts)
    assert [len(part) for part in parts] == sorted(map(len, parts), reverse=True)
    assert modularity == pytest.approx(nx.community.modularity(graph, parts) if graph.size() else 0, abs=1e-12)


def test_communities_are_as_good_as_networkx_s():
    network = zipf_network(1500, directed=False)
    graph = network.to_networkx()
    theirs = nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0))
    assert find_communities(network)[1] > theirs - 0.01
    caves = nx.connected_caveman_graph(4, 5)
    assert len({(node // 5, each) for node, each in enumerate(find_communities(network_of(caves.edges, 20))[0])}) == 4
