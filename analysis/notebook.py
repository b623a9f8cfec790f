"""The parts of a result as a notebook shows them. Every text is escaped, since titles and words are users' own."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from analysis.figures.kinds import Figure
from analysis.messages import InputError, _

MAX_ROWS = 20
# Jupyter would typeset whatever stands between two dollar signs.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


def result_html(answer: object, notes: Iterable[object], parts: Iterable[str]) -> str:
    body = [_element("p", answer, "strong"), *(_element("p", note) for note in notes), *parts]
    return f'<div class="{_NO_FORMULAS}">{"".join(body)}</div>'


def figure_html(name: str, figure: Figure) -> str:
    """As an image, so that the SVG's styles and ids stay out of the notebook's page."""
    from analysis.figures.draw import draw

    source = f"data:image/svg+xml;base64,{b64encode(draw(figure, 'svg')).decode()}"
    image = f'<img src="{source}" alt="{escape(str(figure.title))}" style="max-width:100%;background:white">'
    return f"<figure>{image}<figcaption>{_caption(figure.title, name)}</figcaption></figure>"


def table_html(
    name: str, title: object, lines: Sequence[Iterable[object]], total: int, note: object, shut: bool
) -> str:
    """`lines` are the header and the first of `total` rows."""
    header, *rows = (
        f"<tr>{''.join(_element('td' if place else 'th', cell) for cell in line)}</tr>"
        for place, line in enumerate(lines)
    )
    more = total > len(rows) and f"{len(rows)} of {total:,} rows; result.to_pandas({name!r}) has them all."
    return (
        f"<details{'' if shut else ' open'}><summary>{_caption(title, name)}</summary>"
        f"<table><thead>{header}</thead><tbody>{''.join(rows)}</tbody></table>"
        f"{''.join(_element('p', text) for text in (more, note) if text)}</details>"
    )


def data_frame(header: Sequence[object], rows: Sequence[Sequence[object]]) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise InputError(
            _("pandas is not installed. Run “pip install pandas”, or take result.tables[name].plain_rows().")
        ) from error
    return pandas.DataFrame(rows, columns=header)


def _caption(title: object, name: str) -> str:
    return f"{escape(str(title))} {_element('code', name)}"


def _element(tag: str, text: object, inner: str = "") -> str:
    return f"<{tag}>{_element(inner, text) if inner else escape(str(text))}</{tag}>"
