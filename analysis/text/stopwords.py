"""spaCy's stop lists."""

import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from analysis.text.tagset import LANGUAGE_NAMES


@cache
def stop_words(language: str) -> frozenset[str]:
    """The lower-case stop words of a language; none only if spaCy itself says that it has no such list."""
    if not language.isalpha():
        return frozenset()
    # Every command recognises languages by these lists, and importing spaCy takes longer than tagging a novel.
    if (package := find_spec("spacy")) and package.origin:
        path = Path(package.origin).parent / "lang" / language / "stop_words.py"
        if path.is_file():
            return frozenset(runpy.run_path(str(path))["STOP_WORDS"])

    from spacy.util import get_lang_class

    try:
        return frozenset(get_lang_class(language).Defaults.stop_words)
    except ImportError:
        if language in LANGUAGE_NAMES:
            raise
        return frozenset()
