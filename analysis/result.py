"""What a method answers. A result is plain data in no particular language, and is stored as JSON."""

from typing import Any, Literal

import msgspec
import numpy as np

from analysis.figures.kinds import Figure
from analysis.messages import Label, Message, Translator, format_number, render

FORMAT_VERSION = 1


class Link(msgspec.Struct, tag=True):
    """A label that leads somewhere on the site, and is plain text elsewhere.

    | `target` | `query` |
    |---|---|
    | `text` | `text`: a document's key; `word`: the word to open it at |
    | `fragments` | `text`; `codes`: an n-gram such as `"9,1"` |
    | `concordance` | `cql`; `texts`: keys, comma-separated, if not the whole project |
    | `detail` | whatever the method's own `detail` function reads |
    """

    label: Label
    target: Literal["text", "fragments", "concordance", "detail"]
    query: dict[str, str | int] = {}


Cell = str | int | float | Message | Link | None


class Column(msgspec.Struct):
    name: Label
    format: str = ""
    """How pages and the terminal show its numbers, such as `.1%`. Exports keep them whole."""
    key: str | msgspec.UnsetType = msgspec.UNSET
    """What templates and code call it, in any language."""


class Table(msgspec.Struct):
    title: Message
    columns: list[Column]
    rows: list[list[Cell]]
    note: Message | None = None

    @property
    def headings(self) -> dict[str | int, Label]:
        """By column key. A column without one, as in results stored before keys, goes by its position."""
        return {column.key or position: column.name for position, column in enumerate(self.columns)}

    @property
    def records(self) -> list[dict[str | int, Cell]]:
        """The rows, with the keys of `headings`."""
        keys = list(self.headings)
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def plain_rows(self, translator: Translator | None = None) -> list[list[str | int | float | None]]:
        """The header and the rows, as a spreadsheet takes them."""
        header: list[Cell] = [column.name for column in self.columns]
        return [[plain(cell, translator) for cell in row] for row in (header, *self.rows)]


class Swatch(msgspec.Struct):
    label: Label
    colour: str
    """A name from `analysis.figures.palette.HIGHLIGHTS`."""


class Span(msgspec.Struct, omit_defaults=True):
    """The words `start` to `end`, half-open, numbered among all the text's words."""

    start: int
    end: int
    swatch: int
    strength: float = 1.0
    note: Message | None = None
    """Shown on hover and focus."""
    detail: dict[str, str | int] | None = None
    """If set, a click shows the method's `detail` for this query."""


class Colouring(msgspec.Struct):
    """Spans are in order and do not overlap. Words outside them, and words not counted, take no colour."""

    text: str
    legend: list[Swatch]
    spans: list[Span]


class Result(msgspec.Struct, kw_only=True):
    answer: Message
    """One plain sentence that answers the user's question."""
    notes: list[Message] = []
    """How far the answer can be trusted, and what could not be checked."""
    figures: dict[str, Figure] = {}
    tables: dict[str, Table] = {}
    colouring: Colouring | None = None
    procedure: list[Message] = []
    """The sentences of a methods paragraph, for the report."""
    summary: dict[str, Any] = {}
    """What the command prints with `--json`."""
    data: dict[str, Any] = {}
    """Anything else that the method's own page, `detail` or `downloads` need."""
    version: int = FORMAT_VERSION

    def to_json(self) -> bytes:
        return to_json(self)

    @classmethod
    def from_json(cls, content: bytes) -> "Result":
        return msgspec.json.decode(content, type=cls)


def plain(cell: Cell, translator: Translator | None = None) -> str | int | float | None:
    if isinstance(cell, Link):
        return render(cell.label, translator)
    return cell.render(translator) if isinstance(cell, Message) else cell


def shown(cell: Cell, column: Column, translator: Translator | None = None) -> str:
    value = plain(cell, translator)
    if value is None or isinstance(value, str):
        return value or ""
    # Four significant digits, but never an exponent for a large number.
    usual = ".4g" if isinstance(value, float) and abs(value) < 1000 else ".0f"
    return format_number(value, column.format or usual, translator)


def to_json(value: object) -> bytes:
    """NumPy's arrays and scalars become lists and numbers; NaN becomes null."""
    return msgspec.json.encode(value, enc_hook=_from_numpy)


def _from_numpy(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise NotImplementedError(type(value))
