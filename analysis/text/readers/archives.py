"""Zip archives of texts. Nothing is written to disk."""

import re
import struct
import unicodedata
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from analysis.messages import InputError, Message, _
from analysis.text.document import UserFile
from analysis.text.readers.limits import MAX_ARCHIVE_BYTES, MAX_UNPACKED_BYTES, check_size
from analysis.text.readers.package import Package, check_count
from analysis.text.readers.plain import detect

_UTF8_NAME, _UNICODE_PATH = 0x800, 0x7075
LITTER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|(Thumbs\.db|desktop\.ini|Icon\r)$)", re.IGNORECASE)
_NAME_ENCODINGS = ("utf-8", "cp866", "cp1251", "cp850")


class Refusal(NamedTuple):
    name: str
    message: Message


class _Member(NamedTuple):
    path: str
    package: Package
    entry: zipfile.ZipInfo


def unpack(name: str, content: bytes) -> Iterator[UserFile | Refusal]:
    """The files of an archive with their paths, and of the archives in it, such as `Author/novel.fb2.zip`.

    A damaged or oversized archive is refused at once. Whether a file is a text is for `read` to say.
    """
    check_size(name, len(content), MAX_ARCHIVE_BYTES)
    members: list[_Member | Refusal] = []
    size = 0

    def admit(found: list[_Member]) -> list[_Member]:
        nonlocal size
        size += sum(member.entry.file_size for member in found)
        check_size(name, size, MAX_UNPACKED_BYTES)
        check_count(name, len(members) + len(found))
        return found

    for member in admit(_members(name, content, "")):
        if not member.path.lower().endswith(".zip"):
            members.append(member)
            continue
        try:
            inner = _members(member.path, _extract(member), "".join(member.path.rpartition("/")[:2]))
        except InputError as error:
            members.append(Refusal(member.path, error.message))
        else:
            members += admit(inner)
    check_count(name, len(members))
    return map(_file, members)


def _file(member: _Member | Refusal) -> UserFile | Refusal:
    if isinstance(member, Refusal):
        return member
    try:
        return UserFile(member.path, _extract(member))
    except InputError as error:
        return Refusal(member.path, error.message)


def _extract(member: _Member) -> bytes:
    check_size(member.path, member.entry.file_size)
    return member.package.extract(member.entry, member.path)


def _members(name: str, content: bytes, folder: str) -> list[_Member]:
    package, members = Package(name, content), []
    entries = package.zip.infolist()
    # Windows writes names in its DOS code page, and macOS in UTF-8, both without saying so.
    unmarked = " ".join(entry.orig_filename for entry in entries if not entry.flag_bits & _UTF8_NAME)
    encoding = detect(unmarked.encode("cp437"), _NAME_ENCODINGS)[0] or "utf-8"
    for entry in entries:
        written = unicodedata.normalize("NFC", _name(entry, encoding)).replace("\\", "/")
        path = "/".join(part for part in written.split("/") if part not in ("", ".", ".."))
        if path and not written.endswith("/") and not LITTER.search(path):
            members.append(_Member(folder + re.sub(r"[\0-\x1f]", " ", path), package, entry))
    if not members:
        raise InputError(_("“{name}” is empty.", name=name))
    return members


def _name(entry: zipfile.ZipInfo, encoding: str) -> str:
    if entry.flag_bits & _UTF8_NAME:
        return entry.orig_filename
    extra = entry.extra
    while len(extra) >= 4:
        kind, length = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH and length > 5:
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    return entry.orig_filename.encode("cp437").decode(encoding, "replace")
