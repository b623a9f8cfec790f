"""TEI, read as the source has it: the original spelling, with the editor's corrections of misprints."""

from analysis.text.readers.flow import BLOCK, EDITORIAL, HEADING, INLINE, LINE, QUOTATION, SKIP, SPACE, Flow, Rule
from analysis.text.readers.trees import Element, find, note_mark, tag, text_of
from analysis.text.source import Source
from analysis.text.tagset import Role

_APPARATUS = "teiHeader facsimile standOff note noteGrp fw del surplus figDesc desc metamark index witDetail"
_BLOCKS = "p ab div lg sp item cell opener closer signed salute dateline postscript text"
_RULES = {
    **dict.fromkeys(_APPARATUS.split(), SKIP),
    **dict.fromkeys(_BLOCKS.split(), BLOCK),
    **dict.fromkeys(("head", "speaker", "trailer", "titlePage", "byline"), HEADING),
    **dict.fromkeys(("front", "back"), EDITORIAL),
    **dict.fromkeys(("quote", "cit"), Rule(role=Role.QUOTATION)),
    **dict.fromkeys(("lb", "pb", "cb", "space", "s", "stage"), Rule(SPACE)),
    "epigraph": QUOTATION,
    "supplied": Rule(role=Role.EDITORIAL),
    "l": Rule(LINE),
}
_PREFERRED = ("orig", "corr", "abbr", "lem")


def read_tree(name: str, root: Element) -> Source:
    for alternatives in list(root.iter("{*}choice", "{*}app")):
        _choose(alternatives)
    for replacement in root.iter("{*}subst"):
        _close_up(replacement)
    flow = Flow(name)
    flow.walk(root, _rule)
    for note in root.iterfind(".//{*}titleStmt//{*}note"):
        note.clear(keep_tail=True)
    author = find(root, "titleStmt/author")
    names = "" if author is None else " ".join(map(str, author.itertext()))
    return flow.source(text_of(find(root, "titleStmt/title")), names)


def _choose(alternatives: Element) -> None:
    """Keep one reading."""
    _close_up(alternatives)
    readings = [child for child in alternatives if _RULES.get(tag(child)) is not SKIP]
    chosen = next((child for name in _PREFERRED for child in readings if tag(child) == name), None)
    alternatives[:] = readings[:1] if chosen is None else [chosen]


def _close_up(element: Element) -> None:
    """Spaces between alternatives are the file's indentation, and may be inside a word."""
    element.text = (element.text or "").strip()
    for child in element:
        child.tail = (child.tail or "").strip()


def _rule(element: Element) -> Rule:
    name = tag(element)
    if element.get("break") == "no":
        return Rule(joins=True)
    if name == "ref" and note_mark(element):
        return SKIP
    if name == "div" and element.get("type") in ("notes", "footnotes", "endnotes"):
        return SKIP
    if name == "w" and not element.tail and (following := element.getnext()) is not None and tag(following) == "w":
        element.tail = "" if element.get("join") == "right" or following.get("join") == "left" else SPACE
    return _RULES.get(name, INLINE)
