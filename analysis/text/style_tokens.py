"""Which tokens stylometry counts as one."""

import re

from analysis.text.vocabulary import DASH, ELLIPSIS, normalise

IGNORED = 0
"""The vocabulary's number for quotation marks and a printer's ornaments."""
NUMBER = "0"
MARKS = frozenset(".,;:!?()" + DASH + ELLIPSIS)
_WORD = re.compile(r"[^\W_]")
_DIGIT = re.compile(r"\d")


def style_token(token: str) -> str:
    """The normalised token, with all numbers made one; empty for what is the printer's choice."""
    key = normalise(token)
    if key.isalpha():
        return key
    if _WORD.search(key):
        return NUMBER if _DIGIT.search(key) else key
    return key[:1] if key[:1] in MARKS else ""
