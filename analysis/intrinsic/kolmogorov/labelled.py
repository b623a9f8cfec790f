"""Users' labelled documents: plain texts, each with an XML file in PAN's format that marks its foreign passages."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from analysis.intrinsic.kolmogorov.classes import LANGUAGES
from analysis.intrinsic.kolmogorov.features import CHUNK, Norms, chunk_features
from analysis.intrinsic.kolmogorov.learning import LabelledChunks, shipped_pretrained
from analysis.intrinsic.passages import Range
from analysis.messages import InputError, Message, _
from analysis.method import Progress, ignore_progress
from analysis.text.document import UserFile
from analysis.text.markup import Markup
from analysis.text.readers import read
from analysis.text.source import Source

MOST_CHARACTERS = 60_000_000
HELP = _(
    "Plain texts, each with the XML file in PAN's format that marks its foreign passages; or a zip archive of them."
)


class Annotated(NamedTuple):
    source: Source
    foreign: list[Range]
    """In characters, counted after the byte order mark."""


class Corpus(NamedTuple):
    markups: list[Markup]
    foreign: list[list[Range]]
    documents: list[LabelledChunks]
    notes: list[Message]


def read_annotated(files: Sequence[UserFile]) -> list[Annotated]:
    """Pair each text with the XML file of the same name, in the same folder."""
    texts: dict[str, UserFile] = {}
    labels: dict[str, UserFile] = {}
    for file in _unpacked(files):
        path = PurePosixPath(file.name.lower())
        if path.name.startswith(".") or path.name in ("thumbs.db", "desktop.ini") or path.stem == "readme":
            continue
        if path.suffix not in (".txt", ".xml"):
            raise InputError(_("“{name}” is neither a .txt text nor an .xml file of labels.", name=file.name))
        found, stem = (texts if path.suffix == ".txt" else labels), str(path.with_suffix(""))
        if stem in found:
            raise InputError(_("Two files are named “{name}”.", name=file.name))
        found[stem] = file
    for stem in sorted(texts.keys() ^ labels.keys()):
        name = (texts | labels)[stem].name
        raise InputError(_("“{name}” has no partner: every .txt text needs an .xml file of the same name.", name=name))
    documents, size = [], 0
    for stem in sorted(texts):
        source = read(*texts[stem])
        size += len(source.text)
        if size > MOST_CHARACTERS:
            raise InputError(
                _(
                    "The labelled texts have more than {limit} million characters. Choose fewer.",
                    limit=MOST_CHARACTERS // 10**6,
                )
            )
        documents.append(Annotated(source, read_labels(labels[stem], len(source.text))))
    return documents


def _unpacked(files: Sequence[UserFile]) -> Iterator[UserFile]:
    from analysis.text.readers.archives import unpack

    for file in files:
        for member in unpack(*file) if file.name.lower().endswith(".zip") else [file]:
            if not isinstance(member, UserFile):
                raise InputError(member.message)
            yield member


def read_labels(file: UserFile, length: int) -> list[Range]:
    """The `<feature name="plagiarism" this_offset="…" this_length="…"/>` of a text of `length` characters."""
    from analysis.text.readers.trees import parse_xml, tag

    root = parse_xml(*file)
    if tag(root).lower() != "document":
        raise InputError(_("“{name}” is not in PAN's format: its root must be <document>.", name=file.name))
    ranges = []
    for feature in root.iter("*"):
        values = {str(key).lower(): str(value).strip() for key, value in feature.items()}
        # PAN 2009 calls them "artificial-plagiarism", and detectors write "detected-plagiarism".
        if "plagiarism" not in values.get("name", "").lower() and "this_offset" not in values:
            continue
        numbers = values.get("this_offset", ""), values.get("this_length", "")
        place = {"name": file.name, "line": feature.sourceline or 1}
        if not all(number.isdecimal() and len(number) < 12 for number in numbers) or not int(numbers[1]):
            raise InputError(
                _(
                    "Line {line} of “{name}” needs whole numbers in this_offset and this_length, the length above 0.",
                    **place,
                )
            )
        start, size = map(int, numbers)
        if start + size > length:
            raise InputError(
                _("Line {line} of “{name}” marks a passage past the text's end. Count characters, not bytes.", **place)
            )
        ranges.append((start, start + size))
    return sorted(set(ranges))


def norms_of(language: str) -> Norms:
    if language not in LANGUAGES:
        raise InputError(_("This method reads Russian, English and Portuguese. Try the chi-square test."))
    return shipped_pretrained().norms[language]


def load_corpus(files: Sequence[UserFile], language: str | None = None, progress: Progress = ignore_progress) -> Corpus:
    """Read, mark up and measure the documents. They must all be in `language`, or else in one language."""
    from analysis.tagging import tag_sources

    annotated = read_annotated(files)
    markups = tag_sources([source for source, _foreign in annotated], None, lambda share: progress(share / 2))
    corpus, short = Corpus([], [], [], []), []
    for number, (markup, (source, foreign)) in enumerate(zip(markups, annotated, strict=True)):
        progress((1 + number / len(markups)) / 2)
        if len(markup.counted) < 2 * CHUNK:
            short.append(source.name)
            continue
        language = language or markup.language
        if markup.language != language:
            raise InputError(_("“{name}” is not in the language of the other texts.", name=source.name))
        chunks = chunk_features(markup, norms_of(language))
        corpus.markups.append(markup)
        corpus.foreign.append(foreign)
        corpus.documents.append(LabelledChunks(chunks, chunks.labels(markup, foreign)))
    if short:
        corpus.notes.append(_("Left out as shorter than {words} words: {names}.", words=2 * CHUNK, names=list(short)))
    return corpus
