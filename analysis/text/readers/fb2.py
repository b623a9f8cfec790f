"""FictionBook."""

from analysis.text.readers.flow import BLOCK, EDITORIAL, HEADING, INLINE, LINE, QUOTATION, SKIP, Flow, Rule
from analysis.text.readers.trees import Element, find, note_mark, tag, text_of
from analysis.text.source import Source

_RULES = {
    **dict.fromkeys(("description", "binary", "stylesheet"), SKIP),
    **dict.fromkeys(("p", "section", "stanza", "td", "th", "text-author", "date", "empty-line"), BLOCK),
    **dict.fromkeys(("title", "subtitle"), HEADING),
    **dict.fromkeys(("epigraph", "cite"), QUOTATION),
    "annotation": EDITORIAL,
    "v": Rule(LINE),
}
_NOTES = ("notes", "comments", "footnotes", "примечания", "комментарии")


def read_tree(name: str, root: Element) -> Source:
    flow = Flow(name)
    flow.walk(root, _rule)
    first, middle, last, nickname = (
        "" if (author := find(root, "title-info/author")) is None else text_of(find(author, part))
        for part in ("first-name", "middle-name", "last-name", "nickname")
    )
    return flow.source(text_of(find(root, "title-info/book-title")), f"{first} {middle} {last}".strip() or nickname)


def _rule(element: Element) -> Rule:
    name = tag(element)
    if name == "body":
        return SKIP if element.get("name", "").lower() in _NOTES else BLOCK
    if name in ("a", "sup") and (element.get("type") == "note" or note_mark(element)):
        return SKIP
    return _RULES.get(name, INLINE)
