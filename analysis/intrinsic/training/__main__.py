"""Train and write the shipped weights. Measure them afresh afterwards: `python -m benchmarks.intrinsic`."""

import argparse
from pathlib import Path

from analysis.intrinsic.kolmogorov.features import Norms
from analysis.intrinsic.training.corpora import newspaper_extracts, population
from analysis.intrinsic.training.detector import train_detector
from analysis.intrinsic.training.folds import EXTRACT_SAMPLE_WORDS, learn_background
from analysis.intrinsic.training.kolmogorov import train_pretrained
from analysis.intrinsic.weights import WEIGHTS


def main() -> None:
    parser = argparse.ArgumentParser("python -m analysis.intrinsic.training", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DIR", help="the folder of public corpora")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    corpora = {language: population(arguments.data, language) for language in ("ru", "en")}
    detector, pretrained = train_detector(corpora, arguments.seed), train_pretrained(corpora, arguments.seed)
    # The Portuguese extracts are too short to splice, so they only tell what is usual in the language.
    extracts = newspaper_extracts(arguments.data / "pt" / "treebanks")
    detector.backgrounds["pt"] = learn_background(extracts, EXTRACT_SAMPLE_WORDS)
    pretrained.norms["pt"] = Norms.learn([extract.markup for extract in extracts])
    detector.save(WEIGHTS["style-shift"])
    pretrained.save(WEIGHTS["kolmogorov"])


if __name__ == "__main__":
    main()
