"""Draws a word network in the page itself, so that its words and links can be followed."""

from typing import Any

from django import template
from django.template import Context

from analysis.figures.palette import INKS
from smalt.results.templatetags.results import figure

register = template.Library()
STAR_RADIUS = 135
MAP_SCALE = 640


@register.inclusion_tag("methods/networks/star.html", takes_context=True)
def star(context: Context, name: str, panel: str) -> dict[str, Any]:
    """A neighbourhood: the first node is the word, and each spoke leads to its lines in the panel's texts."""
    shown = context["shown"]
    graph = shown.result.figures[name]
    word, places = graph.nodes[0].label, [(node.x * STAR_RADIUS, -node.y * STAR_RADIUS) for node in graph.nodes]
    spokes = []
    for edge in (edge for edge in graph.edges if not edge.source):
        node, (x, y) = graph.nodes[edge.target], places[edge.target]
        spokes.append(
            {
                "node": node,
                "count": edge.label,
                "width": f"{min(edge.weight**0.5, 7):.1f}",
                **{name: _point(x * share, y * share) for name, share in (("end", 1), ("middle", 0.7), ("label", 1.1))},
                "anchor": "start" if x > 0 else "end",
                "word": shown.detail_address({"word": node.label}),
                "lines": shown.detail_address({"word": word, "neighbour": node.label, "panel": panel}),
            }
        )
    chords = [f"M{_point(*places[e.source])}L{_point(*places[e.target])}" for e in graph.edges if e.source]
    return figure(context, name) | {"word": word, "spokes": spokes, "chords": "".join(chords)}


@register.inclusion_tag("methods/networks/map.html", takes_context=True)
def word_map(context: Context, name: str) -> dict[str, Any]:
    shown = context["shown"]
    graph = shown.result.figures[name]
    places = [complex(node.x, 0.8 * (1 - node.y)) * MAP_SCALE for node in graph.nodes]
    words = shown.result.data["mapped"]
    nodes = [
        {
            "word": word,
            "community": community,
            "place": _point(place.real, place.imag),
            "radius": f"{3 * node.size:.1f}",
            "colour": INKS[node.colour],
            "address": shown.detail_address({"word": word}),
        }
        for node, place, (word, community) in zip(graph.nodes, places, words, strict=True)
    ]
    edges = [
        {
            "path": _arc(places[edge.source], places[edge.target]),
            "width": f"{0.5 + edge.weight:.1f}",
            "name": " – ".join(ends := (words[edge.source][0], words[edge.target][0])),
            "address": shown.detail_address({"word": ends[0], "neighbour": ends[1]}),
        }
        for edge in graph.edges
    ]
    return figure(context, name) | {"nodes": nodes, "edges": edges}


def _arc(start: complex, end: complex) -> str:
    """Bent, so that a link along a row of words does not seem to touch each of them."""
    bend = start + (end - start) * (0.5 + 0.12j)
    return "M{}Q{} {}".format(*(_point(point.real, point.imag) for point in (start, bend, end)))


def _point(x: float, y: float) -> str:
    return f"{x:.0f} {y:.0f}"
