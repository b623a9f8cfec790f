"""`smalt consistency`: how consistently do the authors use each word?"""

import argparse
from pathlib import Path

from smalt.cli.methods import plan_of, print_result
from smalt.cli.network import add_word_options, word_query

METHODS = ["consistency"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="laid out as DIR/<author>/<work>")
    parser.add_argument("--authors", default="", metavar="A,B", help="only these authors, in this order")
    add_word_options(parser)


def run(arguments: argparse.Namespace) -> None:
    plan = plan_of(arguments, None, arguments.folder, arguments.authors)
    print_result(arguments, plan.follow_up(next(plan.results()), word_query(arguments)))
