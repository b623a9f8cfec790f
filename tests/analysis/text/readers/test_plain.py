import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.messages import InputError
from analysis.text.readers import SUFFIXES, is_text_file, limits, read

RUSSIAN = "Он вошёл в комнату и долго молчал.\r\nПотом сказал: - Здравствуйте, господа!\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866"]
)
@pytest.mark.parametrize("start", ["", "An English preface. " * 50], ids=["bare", "after ASCII"])
def test_every_encoding_gives_the_same_text(encoding, start):
    source = read("a.TXT", (start + RUSSIAN).encode(encoding))
    assert source.text == start + RUSSIAN
    assert read("a.txt", (start + RUSSIAN).encode(encoding), source.encoding).text == source.text


def test_utf8_is_seen_after_any_length_of_ascii():
    text = "A long English preface. " * 20_000 + RUSSIAN
    assert read("a.txt", text.encode()).text == text


def test_a_page_may_declare_an_encoding_that_is_not_otherwise_recognised():
    assert read("a.html", '<meta charset="windows-1250"><p>Zażółć gęślą'.encode("cp1250")).text == "Zażółć gęślą"


@pytest.mark.parametrize("text", ["Não há razão para a confusão, disse João.", "“We’ll stay,” she said — and left."])
def test_western_windows_text(text):
    assert read("a.txt", text.encode("cp1252")).text == text


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"])))
def test_utf8_is_never_altered(text):
    assert read("a.txt", f"a{text}".encode()).text == f"a{text}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_stray_null_becomes_a_space(encoding):
    assert read("a.txt", f"{RUSSIAN}\0{RUSSIAN}".encode(encoding)).text == f"{RUSSIAN} {RUSSIAN}"


def test_the_encoding_can_be_chosen():
    assert read("a.txt", "да".encode("koi8-r"), "Windows-1251").text == "ДБ"
    with pytest.raises(InputError, match=r"Line 3 .* not valid UTF-8"):
        read("a.txt", RUSSIAN.encode() + b"\xff", "utf-8")
    with pytest.raises(InputError, match="must be one of"):
        read("a.txt", b"word", "rot13")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", "\ufeff \n— … \n".encode(), "has no words"),
        ("a.txt", RUSSIAN.encode() + b"\xff" + RUSSIAN.encode(), "known encoding. Choose one"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not plain text"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.jpg", b"picture", "not a kind of file"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_an_overlong_text_is_refused():
    with pytest.raises(InputError, match="20 million characters"):
        read("a.txt", b"a" * (limits.MAX_TEXT_CHARACTERS + 1))


@given(
    st.sampled_from(sorted(SUFFIXES)),
    st.sampled_from([b"", b"PK\x03\x04", b"<", b"{\\rtf1", b"%PDF-", b"1\t", b"a,b,1\n"]),
    st.binary(max_size=60),
)
def test_any_bytes_give_a_text_or_a_message(suffix, start, rest):
    try:
        assert read(f"a{suffix}", start + rest).text
    except InputError as error:
        assert f"a{suffix}" in str(error.message)


def test_an_index_beside_the_texts_is_not_a_text(tmp_path):
    (tmp_path / "index.tsv").write_text("file\ttitle\twords\na.txt\tA\t1200\n")
    (tmp_path / "markup.csv").write_text("It,it,3\nrains,rain,4\n")
    names = ["index.tsv", "markup.csv", "a.TXT", "cover.png"]
    assert [name for name in names if is_text_file(tmp_path / name)] == ["markup.csv", "a.TXT"]
