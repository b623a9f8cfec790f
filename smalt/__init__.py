"""SMALT from Python: `load` texts, `run` a method, list the `methods`. Bad input raises `InputError`.

The subpackages are the web application and the `smalt` command. Nothing here imports them, or Django.
"""

from typing import TYPE_CHECKING, Any

from analysis import __version__

if TYPE_CHECKING:
    from analysis.messages import InputError
    from smalt.scripting import load, methods, run

__all__ = ["InputError", "__version__", "load", "methods", "run"]


def __getattr__(name: str) -> Any:
    # On first use, so that `smalt --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'smalt' has no attribute {name!r}")
    import smalt.scripting as scripting

    return getattr(scripting, name)


def __dir__() -> list[str]:
    return __all__
