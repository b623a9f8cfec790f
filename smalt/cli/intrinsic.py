"""`smalt intrinsic`: is each of these files all by one hand?"""

import argparse
from pathlib import Path

from analysis import intrinsic
from analysis.messages import InputError, _
from analysis.registry import find_method
from smalt.cli.methods import plan_of, run_and_print

METHODS = list(intrinsic.METHODS)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", type=Path, metavar="FILE", help="a text in question")


def run(arguments: argparse.Namespace) -> None:
    if arguments.texts and not find_method(arguments.method).texts:
        raise InputError(_("This method takes no FILE. Give the labelled documents with --labelled."))
    run_and_print(arguments, plan_of(arguments, arguments.texts))
