import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as nst

from analysis.array_files import Header, pack_arrays, unpack_arrays
from analysis.messages import InputError

ARRAYS = st.dictionaries(st.sampled_from(["a", "ru.rates"]), nst.arrays(nst.scalar_dtypes(), nst.array_shapes()))


class Named(Header):
    name: str


def rezipped(content, compression=zipfile.ZIP_STORED, **more):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(buffer, "w", compression) as target:
        for name, member in {"header.npy": source.read("header.npy"), **more}.items():
            target.writestr(name, member)
    return buffer.getvalue()


def npy_header(kind, length):
    buffer = io.BytesIO()
    np.lib.format.write_array_header_1_0(buffer, {"descr": kind, "fortran_order": False, "shape": (length,)})
    return buffer.getvalue()


@given(st.text(), ARRAYS, st.booleans())
def test_what_is_packed_comes_back(name, arrays, compress):
    header, again = unpack_arrays(pack_arrays(Named(name, version=2), arrays, compress), Named, 3)
    assert (header, again.keys()) == (Named(name, version=2), arrays.keys())
    for key, array in arrays.items():
        np.testing.assert_array_equal(again[key], array, strict=True)


@pytest.mark.parametrize("header", [Named("same fields", version=2), Header(version=2)])
def test_a_newer_file_asks_for_an_upgrade_whatever_its_header_holds(header):
    with pytest.raises(InputError, match="newer SMALT"):
        unpack_arrays(pack_arrays(header, {}), Named, 1)


def test_a_file_of_another_kind_is_refused():
    with pytest.raises(ValueError, match="another kind"):
        unpack_arrays(pack_arrays(Header(), {}), Named, 1)


def test_a_header_without_a_version_is_of_the_first():
    assert unpack_arrays(pack_arrays({"name": "old"}, {}), Named, 1)[0] == Named("old", version=1)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"compression": zipfile.ZIP_BZIP2}, "without bound"),
        ({"compression": zipfile.ZIP_DEFLATED, "a": bytes(10**5)}, "larger"),
        ({"a": npy_header("|u1", 2**60)}, "impossible size"),
        ({"a": npy_header("|O", 1)}, "pickle"),
        ({"a": b"not an array"}, "magic"),
    ],
)
def test_a_crafted_file_is_refused(change, fault):
    with pytest.raises(ValueError, match=fault):
        unpack_arrays(rezipped(pack_arrays(Named(""), {}), **change), Named, 1, most_bytes=10**4)
