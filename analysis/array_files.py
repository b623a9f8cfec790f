"""A versioned file of arrays: a NumPy archive with a JSON header. Nothing in it is pickled."""

import io
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from analysis.messages import InputError, _

Arrays = dict[str, NDArray[Any]]


class Header(msgspec.Struct, kw_only=True):
    """Subclass it with whatever is not an array."""

    version: int


H = TypeVar("H", bound=Header)


def pack_arrays(header: Header, arrays: Mapping[str, NDArray[Any]], compress: bool = True) -> bytes:
    buffer, save = io.BytesIO(), np.savez_compressed if compress else np.savez
    save(buffer, allow_pickle=False, header=np.frombuffer(msgspec.json.encode(header), np.uint8), **arrays)
    return buffer.getvalue()


def unpack_arrays(content: bytes, kind: type[H], version: int, most_bytes: int | None = None) -> tuple[H, Arrays]:
    """Read a file of this `version` or an earlier one. Give `most_bytes`, unpacked, for a file that a user may send."""
    with np.load(io.BytesIO(content)) as archive:
        if most_bytes is not None and sum(member.file_size for member in archive.zip.infolist()) > most_bytes:
            raise ValueError("The arrays are larger than this kind of file may be.")
        arrays = dict(archive)
    header = arrays.pop("header").data
    if msgspec.json.decode(header, type=Header).version > version:
        raise InputError(_("This file was saved by a newer SMALT. Upgrade to open it."))
    return msgspec.json.decode(header, type=kind), arrays
