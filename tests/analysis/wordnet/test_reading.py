import gzip
import io
import lzma
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.messages import InputError
from analysis.text.document import UserFile
from analysis.text.tagset import Upos
from analysis.wordnet import read_wordnet, reading, wordnet_for
from tests.analysis.wordnet import samples
from tests.support import require, shared_data


def read(files, language=None):
    return read_wordnet([UserFile(*file) for file in files.items()], language)


def above(wordnet, lemma):
    return [wordnet.labels[hypernym] for sense in wordnet.senses(lemma) for hypernym in wordnet.hypernyms(sense)]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"dict/{name}", content)
            archive.writestr(f"__MACOSX/dict/._{name}", b"\0\5")
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"release/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


ENGLISH = {
    "lmf": {"small.xml": samples.LMF},
    "gzip": {"small.xml.gz": gzip.compress(samples.LMF)},
    "xz": {"SMALL.XML.XZ": lzma.compress(samples.LMF)},
    "tar": {"small.tar.gz": tarred({"LICENSE": b"free", "small.xml": samples.LMF})},
    "wndb": samples.WNDB,
    "windows": {name: content.replace(b"\n", b"\r\n") for name, content in samples.WNDB.items()},
    "zip": {"small.zip": zipped(samples.WNDB)},
    "packed": {"small.wordnet": read(samples.WNDB).to_bytes()},
}


@pytest.mark.parametrize("kind", ENGLISH)
def test_every_format_gives_the_same_wordnet(kind):
    wordnet = read(ENGLISH[kind])
    assert wordnet.language == "en"
    assert wordnet.name.startswith("Small WordNet 1")
    assert [above(wordnet, word) for word in ("Kitchen", "bathroom", "room", "area")] == [
        ["room"],
        ["room"],
        ["area"],
        [],
    ]
    assert [len(wordnet.senses("room", upos)) for upos in (None, Upos.NOUN, Upos.VERB, Upos.ADJ)] == [2, 1, 1, 0]
    assert len(wordnet.senses("cellar")) == 0


@pytest.mark.parametrize(
    "files",
    [
        samples.TABLES,
        {
            "Synsets.csv": "Синсеты;\r\n\r\nLemma;Synset ID\r\nкухня;1.0\r\nкомната;3\r\nсветелка;3\r\n".encode(
                "cp1251"
            ),
            "hypernyms.tsv": samples.TABLES["hypernyms.tsv"],
        },
        {"ruwordnet.db": samples.database(samples.RUWORDNET)},
        {"wiki.db": samples.database(samples.WIKI)},
    ],
)
def test_russian_wordnets_are_looked_up_in_any_spelling(files):
    wordnet = read(files)
    assert (wordnet.language, above(wordnet, "кухня")) == ("ru", ["комната"])
    assert len(wordnet.senses("свѣтёлка", Upos.NOUN)) == len(wordnet.senses("светелка")) == 1


def test_a_wordnet_without_relations_borrows_them_through_the_interlingual_index():
    files = {"en.xml": samples.LMF, "pt.xml": samples.PORTUGUESE_LMF}
    wordnet = read(files, "pt")
    assert (wordnet.name, above(wordnet, "cozinha"), len(wordnet.senses("kitchen"))) == ("Pequena 1", ["cômodo"], 0)
    with pytest.raises(InputError, match=r"several languages \(en, pt\)"):
        read(files)


def test_the_language_chooses_among_installed_wordnets_and_a_given_file_comes_first():
    packed = {"en.wordnet": samples.WNDB, "ru.wordnet": samples.TABLES}
    installed = [UserFile(name, read(files).to_bytes()) for name, files in packed.items()]
    assert [wordnet_for(installed, language).language for language in ("ru", "en")] == ["ru", "en"]
    assert wordnet_for(installed, "pt") is None
    assert (
        wordnet_for([*installed, UserFile("wiki.db", samples.database(samples.WIKI))], "ru").name == "wiki-ru-wordnet"
    )


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": b"kitchen"}, "no wordnet in “notes.txt”"),
        ({"page.xml": b"<TEI/>"}, "no wordnet"),
        ({"other.db": samples.database("CREATE TABLE t (a)")}, "no wordnet"),
        ({"data.noun": samples.WNDB["data.noun"]}, "lacks its file “index.noun”"),
        ({"synsets.tsv": samples.TABLES["synsets.tsv"]}, "lacks its file “hypernyms.tsv”"),
        ({**samples.TABLES, "hypernyms.tsv": b"1\t3\n2\t3"}, "needs the columns synset_id and hypernym_synset_id"),
        ({"small.xml": samples.LMF[:900]}, "damaged"),
        (samples.TABLES, r"another language \(ru\)"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        read(files, "en")


def test_a_packed_wordnet_that_points_outside_itself_is_refused():
    wordnet = read(samples.WNDB)
    with pytest.raises(InputError, match="damaged"):
        read({"a.wordnet": replace(wordnet, sense_synsets=wordnet.sense_synsets + 100).to_bytes()})


def test_the_size_limit_applies_to_the_unpacked_files(monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="at most 1 MB"):
        read({"small.xml.gz": gzip.compress(samples.LMF + b" " * 2**20)})
    with pytest.raises(InputError, match="at most 1 MB"):
        read({"small.wordnet": replace(read(samples.WNDB), name=" " * 2**20).to_bytes()})


@given(st.sampled_from(sorted(ENGLISH)), st.floats(0, 1), st.binary(max_size=3))
def test_damage_anywhere_gives_a_wordnet_or_a_message(kind, where, patch):
    (name, content), *others = ENGLISH[kind].items()
    place = int(where * len(content))
    try:
        assert read({name: content[:place] + patch + content[place + 3 :], **dict(others)}).lemmas
    except InputError as error:
        assert "wordnet" in str(error)


def test_princeton_wordnet():
    folder = Path("/usr/share/wordnet")
    require(folder.exists(), "Debian's wordnet-base is not installed")
    wordnet = read({name: (folder / name).read_bytes() for name in ("data.noun", "index.noun")})
    assert (wordnet.name, len(wordnet.labels), len(wordnet.senses("room"))) == ("WordNet 3.0", 82115, 4)
    assert above(wordnet, "kitchen") == ["room"]
    assert above(wordnet, "Homer")[1] == "poet"


def test_the_wiktionary_wordnet():
    wordnet = read({path.name: path.read_bytes() for path in shared_data("ru/wordnet").iterdir()})
    assert (wordnet.language, len(wordnet.labels), len(wordnet.hypernym_synsets)) == ("ru", 104696, 53033)
    assert set(wordnet.senses("конечно")) & set(wordnet.senses("разумѣется"))
