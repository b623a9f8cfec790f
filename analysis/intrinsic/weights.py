"""The shipped weights, which `python -m analysis.intrinsic.training` fits."""

from functools import cache
from hashlib import sha256
from pathlib import Path

FORMAT_VERSION = 1
WEIGHTS = {
    "style-shift": Path(__file__).parent / "detector" / "weights.npz",
    "kolmogorov": Path(__file__).parent / "kolmogorov" / "weights.npz",
}


@cache
def checksum(method: str) -> str:
    """The start of the SHA-256 of a method's weights; empty for a method that has none."""
    return sha256(WEIGHTS[method].read_bytes()).hexdigest()[:12] if method in WEIGHTS else ""
