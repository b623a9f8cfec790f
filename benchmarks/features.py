"""Each feature through each interface, on an article, a novel and ten novels."""

import tempfile
from functools import partial
from pathlib import Path

from analysis.loading import group_files, load_study
from analysis.method import Study
from analysis.registry import find_method
from benchmarks.measuring import command_line, seconds, whole_process
from benchmarks.site import pages_of
from tests.site import SMALT, LocalSite

SIZES = (1_000, 100_000, 1_000_000)
WRITERS = ("goncharov", "grigorovich", "saltykov_shchedrin")
REFERENCES = ("chekhov", "korolenko")
COMMANDS = {
    "style": "attribute",
    "tree": "attribute",
    "cosine-delta": "attribute",
    "style-shift": "intrinsic",
    "chi-square": "intrinsic",
    "kolmogorov": "intrinsic",
    "network": "network",
    "similar-in-library": "similar",
}


def write_texts(authors: Path, folder: Path) -> list[Path]:
    lines = [
        line
        for name in WRITERS
        for path in sorted((authors / name).glob("*.txt"))
        for line in path.read_text("utf-8").splitlines(True)
    ]
    for size in SIZES:
        words = 0
        with (folder / f"{size}.txt").open("w", encoding="utf-8") as file:
            file.writelines(line for line in lines if (words := words + len(line.split())) <= size * 1.05)
    for author, paths in group_files(authors, REFERENCES).items():
        (folder / "references" / author).mkdir(parents=True)
        for path in paths:
            (folder / "references" / author / path.name).write_bytes(path.read_bytes())
    return [folder / f"{size}.txt" for size in SIZES]


def command_of(name: str, text: Path, references: Path) -> list[object]:
    if COMMANDS[name] == "similar":
        return ["similar", text, "--against", references, "--json"]
    more = ["--references", references] if COMMANDS[name] == "attribute" else []
    return [COMMANDS[name], "--method", name, *more, "--json", text]


def main(corpora: Path, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch, LocalSite(Path(scratch, "site")) as site:
        paths, references = write_texts(corpora / "ru" / "authors", Path(scratch)), Path(scratch, "references")
        # Commands go first: a child's peak memory starts from its parent's.
        runs = {name: [whole_process(*SMALT, *command_of(name, path, references)) for path in paths] for name in names}
        tagging = [whole_process(*SMALT, "tag", path) for path in paths]
        project, page, groups = site.project(), pages_of(site), group_files(references)
        site.upload(project, {f"{author}/{path.name}": path for author in groups for path in groups[author]})
        uploads = [seconds(partial(site.upload, project, {path.name: path})) for path in paths]
        ids = [text["id"] for text in site.call("GET", "texts/")["results"][-len(paths) :]]
        texts, documents = load_study(paths, groups)

        print(
            "| Method | Words | Command, s | Its memory, MB | Library, s | REST job, s | Page, s |\n" + "|---" * 7 + "|"
        )
        for size, run, upload, pk in zip(SIZES, tagging, uploads, ids, strict=True):
            shown = seconds(partial(page, f"/texts/{pk}/"))
            print(f"| Marking up | {size:,} | {run.seconds:.1f} | {run.megabytes} | | {upload:.2f} | {shown:.2f} |")
        for name in names:
            method = find_method(name)
            order = {"groups": [f"author:{author}" for author in groups]}
            list(method.run(Study(texts[:1], documents if method.groups else {})))
            for size, run, text, pk in zip(SIZES, runs[name], texts, ids, strict=True):
                study = Study([text], documents if method.groups else {})
                library = seconds(lambda method=method, study=study: list(method.run(study)))
                job = seconds(partial(site.experiment, project, name, texts=[pk], **order))
                shown = seconds(partial(page, f"/experiments/{site.call('GET', 'experiments/')['count']}/"))
                times = f"{run.seconds:.1f} | {run.megabytes} | {library:.2f} | {job:.2f} | {shown:.2f}"
                print(f"| `{name}` | {size:,} | {times} |", flush=True)


if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("methods", nargs="*", default=list(COMMANDS), help=f"by default all: {', '.join(COMMANDS)}")
    arguments = parser.parse_args()
    main(arguments.corpora, arguments.methods)
