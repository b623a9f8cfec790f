"""`smalt wordnet`: install the wordnets that the analysis commands use when they are given none."""

import argparse
import os
import re
from dataclasses import replace
from pathlib import Path

from analysis.loading import read_files
from analysis.messages import InputError, _
from analysis.wordnet import Wordnet, read_wordnet
from smalt.cli.methods import show_progress
from smalt.environment import data_folder
from smalt.folders import wordnet_path


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show what is installed and what can be fetched (the default)")
    install = actions.add_parser("install", help="fetch a wordnet from its publisher, or read one from files")
    install.add_argument("sources", nargs="+", metavar="SOURCE", help="ru, en or pt; or files, or a folder")
    install.add_argument("--lang", help="the language, if the files do not say or hold several")
    actions.add_parser("remove", help="remove an installed wordnet").add_argument("language")


def run(arguments: argparse.Namespace) -> None:
    from analysis.wordnet.publishers import PUBLISHERS, download

    if arguments.action == "remove":
        if not _place(arguments.language).is_file():
            raise InputError(_("No wordnet is installed for “{language}”.", language=arguments.language))
        _place(arguments.language).unlink()
    elif arguments.action == "install" and set(arguments.sources) <= set(PUBLISHERS):
        for language in arguments.sources:
            print(
                f"Fetching {PUBLISHERS[language].name} ({PUBLISHERS[language].credit}), {PUBLISHERS[language].terms}."
            )
            _install(download(language, show_progress))
    elif arguments.action == "install":
        if absent := [source for source in arguments.sources if not Path(source).exists()]:
            raise InputError(
                _("“{name}” is neither a file nor one of: {languages}.", name=absent[0], languages=[*PUBLISHERS])
            )
        wordnet = read_wordnet(read_files(arguments.sources), arguments.lang)
        if not (language := arguments.lang or wordnet.language):
            raise InputError(_("The files do not name their language. Give it with --lang."))
        _install(replace(wordnet, language=language))
    else:
        pattern = wordnet_path("*")
        for path in sorted(pattern.parent.glob(pattern.name)):
            print("Installed:", _described(read_wordnet(read_files(path))))
        for language, publisher in PUBLISHERS.items():
            print(f"smalt wordnet install {language}: {publisher.name} ({publisher.credit}), {publisher.terms}")


def _install(wordnet: Wordnet) -> None:
    path = _place(wordnet.language)
    data_folder()  # makes it, for its owner alone
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(wordnet.to_bytes())
    unfinished.replace(path)
    print("Installed:", _described(wordnet))


def _described(wordnet: Wordnet) -> str:
    sizes = f"{len(wordnet.labels):,} synsets, {len(wordnet.hypernym_synsets):,} hypernym links"
    return f"{wordnet.name} ({wordnet.language}), {sizes}"


def _place(language: str) -> Path:
    if not re.fullmatch("[a-z]{2,3}", language):
        raise InputError(_("“{language}” is not a language code such as ru.", language=language))
    return wordnet_path(language)
