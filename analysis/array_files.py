"""A versioned file of arrays: a NumPy archive with a JSON header. Nothing in it is pickled."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from analysis.messages import InputError, _

Arrays = dict[str, NDArray[Any]]


class Header(msgspec.Struct, kw_only=True):
    """Subclass it with whatever is not an array."""

    version: int = 1


H = TypeVar("H", bound=Header)


def pack_arrays(header: Header, arrays: Mapping[str, NDArray[Any]], compress: bool = True) -> bytes:
    buffer, save = io.BytesIO(), np.savez_compressed if compress else np.savez
    save(buffer, allow_pickle=False, header=np.frombuffer(msgspec.json.encode(header), np.uint8), **arrays)
    return buffer.getvalue()


def unpacked_size(content: bytes) -> int:
    """`unpack_arrays` inflates no more than this, whatever the members really hold."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(member.file_size for member in archive.infolist())


def unpack_arrays(content: bytes, kind: type[H], version: int, most_bytes: int | None = None) -> tuple[H, Arrays]:
    """Read a file of this `version` or an earlier one. Give `most_bytes`, unpacked, for a file that a user may send."""
    if most_bytes is not None and unpacked_size(content) > most_bytes:
        raise ValueError("The arrays are larger than this kind of file may be.")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
        header = _decode_header(_read_array(archive, members.pop("header")).data, kind, version)
        return header, {name: _read_array(archive, member) for name, member in members.items()}


def _decode_header(encoded: memoryview, kind: type[H], version: int) -> H:
    """A header may hold a whole novel, so it is decoded twice only if it does not fit."""
    with suppress(msgspec.ValidationError):
        if (header := msgspec.json.decode(encoded, type=kind)).version <= version:
            return header
    if msgspec.json.decode(encoded, type=Header).version > version:
        raise InputError(_("This file was saved by a newer SMALT. Upgrade to open it."))
    raise ValueError("The header is of another kind of file.")


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Inflates no more than the member's declared size, whatever it really holds."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("The other kinds of compression inflate without bound.")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _read_array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    # NumPy reads as much as an array's own header asks for, which zipfile would inflate before cutting it short.
    with io.BytesIO(read_member(archive, member.filename)) if member.compress_type else archive.open(member) as source:
        try:
            return np.lib.format.read_array(source)
        except (MemoryError, OverflowError) as error:
            raise ValueError("An array claims an impossible size.") from error
