"""The running site, timed over HTTP: `python -m benchmarks.site workbench|library|load|workers --corpora DIR`."""

import random
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psycopg
import requests
from playwright.sync_api import sync_playwright

from benchmarks.measuring import command_line, seconds
from tests.services import Postgres, Server, new_database
from tests.site import SMALT, Api, LocalSite, wait_for
from tests.support import program

NOVEL = ("goncharov/obryv.txt", "goncharov/oblomov.txt", "grigorovich/pereselentsy.txt")
READERS, LOAD_SECONDS, PAUSE_SECONDS = 20, 30, 1.0


def row(name: str, times: list[float]) -> None:
    print(f"| {name} | {1000 * np.median(times):,.0f} | {1000 * max(times):,.0f} |", flush=True)


def peak_memory(pid: int) -> str:
    return f"{int(re.findall(r'VmHWM:.*?([0-9]+)', Path(f'/proc/{pid}/status').read_text())[0]) / 1024:,.0f} MB"


def novel(corpus: Path) -> str:
    return "\n".join((corpus / name).read_text("utf-8") for name in NOVEL)


def references(corpus: Path, *authors: str) -> dict[str, Path]:
    return {f"{author}/{path.name}": path for author in authors for path in sorted((corpus / author).glob("*.txt"))}


def pages_of(site: LocalSite) -> Callable[[str], object]:
    session = requests.Session()
    session.trust_env = False
    session.get(site.link)
    return lambda address: session.get(site.address + address).raise_for_status()


def workbench(corpus: Path) -> None:
    """One text of 500,000 words."""
    rng = random.Random(0)
    print("| | Median, ms | Slowest, ms |\n|---|---|---|")
    row("`smalt --help`", [seconds(lambda: subprocess.run([*SMALT, "--help"], capture_output=True)) for _ in range(5)])
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        with LocalSite(folder) as site:
            page = pages_of(site)
            row("First start, to the first page", [time.perf_counter() - started])
            project = site.project()
            row("Upload and mark up the novel", [seconds(lambda: site.upload(project, {"novel.txt": novel(corpus)}))])
            words = site.call("GET", "texts/1/")["words"]

            def repeat(name: str, action: Callable[[int], object], times: int = 20) -> None:
                row(name, [seconds(lambda: action(rng.randrange(words))) for _ in range(times)])

            repeat("A page of the text", lambda word: page(f"/texts/1/?word={word}"))
            repeat("A word's alternatives", lambda word: site.call("GET", f"texts/1/words/{word}/"))
            repeat(
                "Save a correction", lambda word: site.call("PATCH", f"texts/1/words/{word}/", json={"code": 7}), 200
            )
            misprint = {"action": "respell", "text": "два слова"}
            repeat(
                "Mend a misprint", lambda word: site.call("POST", "texts/1/changes/", json=misprint | {"word": word})
            )
            repeat("Undo", lambda word: site.call("POST", "texts/1/changes/undo/"))
            repeat("Fragments with a bigram", lambda word: page(f"/texts/1/fragments/?codes=9,1&word={word}"))
            repeat("The review queue", lambda word: page("/texts/1/review/"), 5)
            repeat("A word's occurrences", lambda word: page(f"/texts/1/words/{word}/like/"), 5)
            repeat("The profile", lambda word: page("/texts/1/profile/"), 5)
            for format in ("csv", "conllu", "xls", "xlsx", "ods"):
                row(f"Export as {format}", [seconds(lambda format=format: page(f"/texts/1/export.{format}"))])
            site.upload(project, references(corpus, "dal", "leskov"))
            order = {"texts": [1], "groups": ["author:dal", "author:leskov"]}
            row("Attribute it by the tree", [seconds(lambda: site.experiment(project, "tree", **order))])
            repeat("A coloured page", lambda word: page(f"/experiments/1/?word={word}"))
            row("Until the coloured text scrolls in Chromium", scrolling(site))
            print(f"{words:,} words. The web process peaked at {peak_memory(site.process.pid)}.")


def scrolling(site: LocalSite) -> list[float]:
    with sync_playwright() as playwright:
        options = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=program("chromium"), args=options).new_page()
        page.goto(site.link)

        def open_and_scroll() -> None:
            page.goto(f"{site.address}/experiments/1/", wait_until="domcontentloaded")
            page.evaluate("new Promise(done => { scrollBy(0, 5000); requestAnimationFrame(() => setTimeout(done)) })")

        return [seconds(open_and_scroll) for _ in range(3)]


def library(corpus: Path) -> None:
    """5,000 texts of 200 words."""
    words = novel(corpus).split() * 2
    files = {f"Author {n % 50}/{n}.txt": " ".join(words[n * 200 : n * 200 + 200]) for n in range(5000)}
    print("| | Median, ms | Slowest, ms |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, LocalSite(folder) as site:
        page, project = pages_of(site), site.project()
        row("Store the upload", [seconds(lambda: site.upload(project, files, wait=False))])
        row(
            "Mark it up",
            [seconds(lambda: wait_for(lambda: site.call("GET", "texts/5000/")["words"] or time.sleep(1), 900))],
        )
        pages = {"The catalogue": "", "A search in it": "?q=author+7&sort=-words", "A study's form": "research/style/"}
        for name, address in pages.items():
            row(name, [seconds(lambda address=address: page(f"/projects/{project}/{address}")) for _ in range(5)])
        row("A page of one text", [seconds(lambda number=number: page(f"/texts/{number}/")) for number in range(1, 21)])


def load(corpus: Path) -> None:
    """Twenty people each read a page, open a word and correct it, pausing a second on average after each."""
    with Postgres(durable=True) as postgres, Server(new_database(postgres.url)) as server:
        project = server.project()
        texts = list(server.upload(project, references(corpus, "dostoevsky", "tolstoy", "turgenev", "leskov")).values())
        sizes = {text: server.call("GET", f"texts/{text}/")["words"] for text in texts}
        cookie = server.smalt("shell", "--no-imports", "--command", SESSION).stdout.decode().strip()
        deadline = time.monotonic() + LOAD_SECONDS
        times: list[float] = []
        errors: list[int] = []
        studies: list[int] = []

        def person(seed: int) -> None:
            rng, api = random.Random(seed), Api(server.address, "anna")
            text = rng.choice(texts)
            while time.monotonic() < deadline:
                word = rng.randrange(sizes[text])
                steps = [("GET", f"/texts/{text}/?word={word}"), ("GET", f"/api/texts/{text}/words/{word}/")]
                for method, address in [*steps, ("PATCH", steps[1][1])]:
                    time.sleep(rng.uniform(0, 2 * PAUSE_SECONDS))
                    started = time.perf_counter()
                    options = {"json": {"code": 7}, "cookies": {"sessionid": cookie}, "allow_redirects": False}
                    status = api.http.request(method, server.address + address, **options).status_code
                    times.append(time.perf_counter() - started)
                    errors.extend([status] if status != 200 else [])

        def scholar(text: int) -> None:
            api, groups = (
                Api(server.address, "anna"),
                [f"author:{name}" for name in ("dostoevsky", "tolstoy", "leskov")],
            )
            while time.monotonic() < deadline:
                studies.append(api.experiment(project, "style", texts=[text], groups=groups))

        threads = [threading.Thread(target=person, args=[seed]) for seed in range(READERS)]
        threads += [threading.Thread(target=scholar, args=[text]) for text in texts[:2]]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    median, most = 1000 * np.percentile(times, [50, 95])
    print(f"{len(times)} requests, {len(errors)} errors and {len(studies)} studies.")
    print(f"Median {median:.0f} ms; 95% under {most:.0f} ms.")


SESSION = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get())
print(client.session.session_key)
"""


def until_marked_up(server: Server) -> None:
    with psycopg.connect(server.environment["SMALT_DATABASE_URL"], autocommit=True) as database:
        wait_for(lambda: not database.execute("SELECT 1 FROM jobs_job WHERE state <> 'ready'").fetchone(), 900)


def workers(corpus: Path) -> None:
    """All of ru/authors, from the upload's answer to the last text."""
    files = references(corpus, *(folder.name for folder in sorted(corpus.iterdir()) if folder.is_dir()))
    times = []
    with Postgres(durable=True) as postgres:
        for count in (1, 2):
            with Server(new_database(postgres.url), count) as server:
                project = server.project()
                server.upload(project, references(corpus, "pushkin"))
                server.upload(project, files, wait=False)
                times.append(seconds(lambda: until_marked_up(server)))
    print(f"One worker {times[0]:.1f} s, two {times[1]:.1f} s: {times[0] / times[1]:.2f} times as fast")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (workbench, library, load, workers)}
    parser = command_line(__doc__)
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.corpora / "ru" / "authors")
