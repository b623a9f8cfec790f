"""`python -m benchmarks.networks consistency|halves|complexity|simplification|sampling|speed --corpora DIR`."""

from pathlib import Path

from benchmarks import networks_complexity, networks_consistency, networks_speed
from benchmarks.measuring import command_line


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("part", choices=["consistency", "halves", "complexity", "simplification", "sampling", "speed"])
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's database files")
    arguments = parser.parse_args()
    parts = {
        "consistency": lambda data: networks_consistency.reproduce(data, arguments.wordnet),
        "halves": networks_consistency.false_differences,
        "complexity": networks_complexity.accuracy,
        "simplification": networks_complexity.simplification,
        "sampling": networks_speed.sampling,
        "speed": networks_speed.speed,
    }
    parts[arguments.part](arguments.corpora)


if __name__ == "__main__":
    main()
