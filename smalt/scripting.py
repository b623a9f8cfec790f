"""What `import smalt` gives. docs/python.md is its manual."""

import os
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from analysis import loading
from analysis.loading import Texts
from analysis.messages import InputError, _, quoted
from analysis.method import Method, Progress, ignore_progress
from analysis.parameters import Parameters
from analysis.registry import METHOD_NAMES, find_method
from analysis.result import Result
from analysis.text.document import Document
from smalt.studies import prepare


class Results(list[Result]):
    """A result for each text, in order. `files` has the texts' paths."""

    def __init__(self, results: Iterable[Result], files: Iterable[str]) -> None:
        super().__init__(results)
        self.files = list(files)

    def _repr_html_(self) -> str:
        pairs = zip(self.files, self, strict=False)
        return "".join(f"<h4><code>{escape(key)}</code></h4>{result._repr_html_()}" for key, result in pairs)


class Methods(dict[str, Method[Any]]):
    def __missing__(self, name: str) -> Method[Any]:
        return find_method(name)

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        return "\n".join(f"{name:{width}}  {method.title}. {method.question}" for name, method in self.items())


def methods() -> Methods:
    """Every method by its name. Print one to see what it takes, and its settings with their defaults.

    >>> print(methods()["style-shift"])  # doctest: +ELLIPSIS
    style-shift: ...
      texts: Text in question, 1 or more
      sensitivity='usual': ... (strict, usual, keen)
    """
    return Methods({name: find_method(name) for name in METHOD_NAMES})


def load(
    texts: Texts,
    language: str | None = None,
    *,
    encoding: str | None = None,
    pipeline: str | None = None,
    grammar: bool = True,
    progress: Progress | None = None,
) -> Document | list[Document]:
    """Read and mark up texts once, to give them to `run` many times.

    One file or open text gives a `Document`; a list, a folder or a pattern with `*` gives a list. The language and the
    encoding are recognised unless they are named. `pipeline` names an installed spaCy pipeline to use as the tagger.
    `grammar=False` is much quicker, and suits only the methods that read no lemmas or parts of speech.

    >>> import io
    >>> markup = load(io.StringIO("Мы нашли рукопись.")).markup
    >>> markup.spell(markup.lemma)
    ['мы', 'найти', 'рукопись', '.']
    """
    progress = ignore_progress if progress is None else progress
    documents = loading.load(texts, language, progress, grammar, encoding=encoding, pipeline=pipeline)
    if isinstance(texts, str | os.PathLike):
        return documents[0] if Path(texts).expanduser().is_file() else documents
    return documents[0] if hasattr(texts, "read") or not isinstance(texts, Iterable) else documents


def run(
    method: str | Method[Any],
    texts: "Texts | Mapping[str, Texts] | None" = None,
    references: "Texts | Mapping[str, Texts] | None" = None,
    *,
    authors: str | Iterable[str] | None = None,
    language: str | None = None,
    encoding: str | None = None,
    pipeline: str | None = None,
    detail: Mapping[str, object] | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Result | Results:
    """Run a method on paths or loaded texts. One text gives one `Result`.

    Several texts give a list if the method answers for each. `references` is a folder laid out as
    `<author>/<work>`, or `{author: [path, …]}`; `authors` chooses among them, in its order. The other keywords are the
    method's settings and files: `print(methods()[name])` lists them. `detail` asks a further question of the result,
    such as `{"word": "sea"}`, and `progress` is called with the share done.

    >>> import io
    >>> run("network", io.StringIO("The cold sea met the grey sky. The sea was cold."), window=2)  # doctest: +ELLIPSIS
    <Result ...>
    >>> run("delta", "unsigned.txt")
    Traceback (most recent call last):
    analysis.messages.InputError: There is no method 'delta'. Did you mean: cosine-delta, burrows-delta, eder-delta?
    """
    chosen = method if isinstance(method, Method) else find_method(method)
    if chosen.groups and references is None and not (chosen.texts and chosen.texts.least):
        texts, references = None, texts
    if detail is not None and not isinstance(detail, Mapping):
        raise InputError(_("Give detail as a dict, such as {{'word': 'sea'}}, not {value}.", value=quoted(detail)))
    if detail and not chosen.detail:
        raise InputError(_("The method {method} answers no further questions. Leave detail out.", method=chosen.name))
    plan = prepare(
        chosen,
        texts,
        references,
        _flattened(settings),
        authors=() if authors is None else authors,
        language=language,
        encoding=encoding,
        pipeline=pipeline,
        progress=ignore_progress if progress is None else progress,
    )
    results = list(map(_plain, plan.results()))
    if detail:
        results = [_plain(plan.follow_up(result, detail, place)) for place, result in enumerate(results)]
    return results[0] if len(results) == 1 else Results(results, (text.key for text in plan.study.texts))


def _plain(result: Result) -> Result:
    """As the site stores it: the summary is then what `--json` prints, with no NumPy types in it."""
    return Result.from_json(result.to_json())


def _flattened(settings: dict[str, Any]) -> dict[str, Any]:
    """A dict given as `settings=`, or as `parameters=` like REST's, counts as keywords."""
    for name in ("settings", "parameters"):
        given = settings.pop(name, None)
        if isinstance(given, Parameters):
            given = vars(given)
        if not isinstance(given, Mapping | None):
            raise InputError(_("Give the settings by name, as in {{'seed': 1}}, not {value}.", value=quoted(given)))
        settings = {**(given or {}), **settings}
    return settings
