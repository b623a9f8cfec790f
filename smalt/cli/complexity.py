"""`smalt complexity`: tell levels of difficulty apart, grade new texts, or compare originals with simplifications."""

import argparse
from pathlib import Path

from analysis.loading import group_files
from analysis.messages import InputError, _
from smalt.cli.methods import plan_of, run_and_print

METHODS = ["complexity", "simplification"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("graded", type=Path, metavar="DIR", help="graded texts, laid out as DIR/<level>/<text>")
    parser.add_argument("simplified", nargs="?", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--levels", default="", metavar="A,B", help="only these levels, in this order")
    parser.add_argument("--grade", nargs="+", default=[], type=Path, metavar="FILE", help="new texts to grade")
    parser.epilog = "--method simplification takes DIR --levels ORIGINAL,SIMPLE, or two files: the original first."


def run(arguments: argparse.Namespace) -> None:
    run_and_print(arguments, plan_of(arguments, arguments.grade, _groups(arguments)))


def _groups(arguments: argparse.Namespace) -> dict[str, list[Path]]:
    levels = [name.strip() for name in arguments.levels.split(",") if name.strip()]
    if arguments.method == "complexity":
        if arguments.simplified:
            raise InputError(_("Put --grade before the new texts, or compare two with --method simplification."))
    elif arguments.grade or len(levels) != (0 if arguments.simplified else 2):
        raise InputError(_("Give two files, the original first, or a folder with --levels ORIGINAL,SIMPLE."))
    elif arguments.simplified:
        return {"original": [arguments.graded], "simplification": [arguments.simplified]}
    return group_files(arguments.graded, levels)
