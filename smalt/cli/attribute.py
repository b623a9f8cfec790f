"""`smalt attribute`: who wrote these files?"""

import argparse
from pathlib import Path

from analysis import attribution
from smalt.cli.methods import plan_of, run_and_print

METHODS = [name for name in attribution.METHODS if name != "votes"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", type=Path, metavar="FILE", help="a text in question")
    purpose = "laid out as DIR/<author>/<work>; with none, use --method leads"
    parser.add_argument("--references", type=Path, metavar="DIR", help=purpose)
    parser.add_argument("--authors", default="", metavar="A,B", help="only these candidates, in this order")


def run(arguments: argparse.Namespace) -> None:
    run_and_print(arguments, plan_of(arguments, arguments.texts, arguments.references, arguments.authors))
