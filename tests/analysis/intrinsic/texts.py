"""Real prose by authors whom the shipped weights never saw, and made-up works for training."""

import re
from functools import cache

import numpy as np

from analysis.intrinsic.training.splices import Work
from analysis.text.document import UserFile
from tests.support import markup_of, shared_data

PANAEVA, VOVCHOK = "ru/old-spelling/prose/panaeva/paseka.txt", "ru/old-spelling/prose/vovchok/likhoy_chelovek.txt"
KHVOSHCHINSKAYA = "ru/old-spelling/prose/khvoshchinskaya_n/proshchanie.txt"
PLAIN = [
    "Он пошел домой и лег спать.",
    "Мы долго ждали его у ворот.",
    "Она сказала, что не придет.",
    "Я взял книгу и вышел.",
]
ORNATE = [
    "Величественное старинное здание украшало широкую городскую площадь.",
    "Торжественная тишина осеннего вечера.",
]


@cache
def _sentences(path):
    return re.split(r"(?<=[.!?])\s+(?=[А-ЯA-Z])", " ".join(shared_data(path).read_text(encoding="utf-8-sig").split()))


def prose(path, first, words):
    """Whole sentences, from about the word `first`."""
    sentences = _sentences(path)
    start, stop = np.searchsorted(np.cumsum([len(sentence.split()) for sentence in sentences]), [first, first + words])
    return " ".join(sentences[start:stop]) + " "


def joined():
    """A text in two halves, and the character at which they meet."""
    first = prose(PANAEVA, 3000, 1500)
    return first + prose(KHVOSHCHINSKAYA, 2000, 1500), len(first)


def self_spliced():
    """Turgenev, with a page from another of his works, and the characters of that page."""
    host, guest = (f"ru/authors/turgenev/{name}.txt" for name in ("rudin", "zatishe"))
    before, inserted = prose(host, 9000, 1500), prose(guest, 9000, 700)
    return before + inserted + prose(host, 10_500, 1500), (len(before), len(before) + len(inserted))


def spliced():
    """A text and the characters of its insertion."""
    before, inserted, after = prose(PANAEVA, 3000, 1500), prose(KHVOSHCHINSKAYA, 2000, 500), prose(PANAEVA, 4500, 1500)
    return before + inserted + after, (len(before), len(before) + len(inserted))


@cache
def made_up_works(authors=6, words=3700):
    """Every author favours some of the common words, and every work has names of its own."""
    rng, works = np.random.default_rng(0), []
    common = [f"w{number}/{(0, 4, 1, 7, 10, 3)[number % 6]}" for number in range(150)]
    for author in range(authors):
        shares = rng.dirichlet(np.full(len(common), 1.5))
        for work in range(2):
            items = rng.choice(common, words, p=shares).astype(object)
            items[1::5] = [f"r{number}/0" for number in rng.integers(300, size=len(items[1::5]))]
            items[::25] = [
                f"{'ABCDEFGHIJKL'[2 * author + work]}name{n}/0" for n in rng.integers(3, size=len(items[::25]))
            ]
            items[rng.random(words) < 0.08] += " ."
            works.append(Work(f"author {author}", markup_of(" ".join(items))))
    return works


def made_up(seed):
    rng = np.random.default_rng(seed)
    before, inserted, after = (
        " ".join(rng.choice(sentences, count)) + " "
        for sentences, count in ((PLAIN, 80 + 9 * seed), (ORNATE, 55), (PLAIN, 90))
    )
    return before + inserted + after, (len(before), len(before) + len(inserted))


@cache
def labelled(count=6):
    files = []
    for number in range(count):
        text, (start, end) = made_up(number)
        xml = f'<document><feature name="plagiarism" this_offset="{start}" this_length="{end - start}"/></document>'
        files += [UserFile(f"{number}.txt", text.encode()), UserFile(f"{number}.xml", xml.encode())]
    return files
