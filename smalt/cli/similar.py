"""`smalt similar`: which of these files say the same thing?"""

import argparse
from pathlib import Path

from analysis.loading import find_texts
from smalt.cli.methods import plan_of, run_and_print

METHODS = ["similar"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="DIR", help="a folder of texts, at any depth, or a file")
    parser.add_argument("--against", type=Path, metavar="DIR", help="compare the texts with this library alone")


def run(arguments: argparse.Namespace) -> None:
    if arguments.against:
        arguments.method = "similar-in-library"
    distinct = {path.resolve(): path for path in find_texts(arguments.paths) if isinstance(path, Path)}
    run_and_print(arguments, plan_of(arguments, distinct.values(), arguments.against))
