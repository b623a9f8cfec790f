"""The public corpora as works of known authors."""

import gzip
import re
from collections.abc import Iterable
from pathlib import Path

from analysis.intrinsic.training.splices import Work
from analysis.tagging import tag_sources
from analysis.text.readers.conllu import parse
from analysis.text.source import Source

MARGIN = 300
"""Words dropped at each end of a work: titles, epigraphs, an editor's notes."""
LONGEST_WORK = 110_000
NOT_PROSE = ("wordsworth",)


def training_corpora(data: Path) -> dict[str, list[Work]]:
    """Public-domain prose. The other corpora there may not be trained on, or are kept for measuring."""
    return {language: authors_works(data / language / "authors", language) for language in ("ru", "en")}


def authors_works(folder: Path, language: str) -> list[Work]:
    paths = [path for path in sorted(folder.glob("*/*.txt")) if path.parent.name not in NOT_PROSE]
    texts = []
    for number, path in enumerate(paths):
        words = re.findall(r"\S+\s*", path.read_text(encoding="utf-8-sig"))[MARGIN:-MARGIN]
        start = max(len(words) - LONGEST_WORK, 0) // 2
        text = "".join(words[start : start + LONGEST_WORK])
        # Users' texts come with their paragraphs and without.
        texts.append((path.parent.name, " ".join(text.split()) if number % 2 else text))
    return tagged_works([(author, text) for author, text in texts if len(text.split()) > 1500], language)


def newspaper_extracts(treebanks: Path) -> list[Work]:
    """The extracts of UD Portuguese Bosque. Nobody knows who wrote them, so each counts as an author."""
    extracts: dict[str, list[str]] = {}
    for path in sorted(treebanks.glob("*.conllu.gz")):
        for row in parse(path.name, gzip.decompress(path.read_bytes()).decode()):
            # The sentence as printed: its rows have "de as" for "das", which no user's text has.
            if sentence := row.comments.get("text"):
                extracts.setdefault(row.comments["sent_id"].partition("-")[0], []).append(sentence)
    return tagged_works([(name, "\n".join(sentences)) for name, sentences in extracts.items()], "pt")


def tagged_works(texts: Iterable[tuple[str, str]], language: str) -> list[Work]:
    authors, contents = zip(*texts, strict=True)
    markups = tag_sources([Source(text) for text in contents], language)
    return [Work(author, markup) for author, markup in zip(authors, markups, strict=True)]
