"""Reads an ONNX file's graph and leaves its 8-bit weights and its word tables in the file.

The `onnx` package reads only whole files and cannot tell where a tensor lies, so this walks the
file's Protocol Buffers fields itself. The field numbers are those of onnx.proto.
"""

import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_GRAPH = 7
_INITIALIZER, _INPUT = 5, 11
_DIMS, _DATA_TYPE, _NAME, _RAW_DATA, _EXTERNAL_DATA, _DATA_LOCATION = 1, 2, 8, 9, 13, 14
_IS_EXTERNAL = 1
_DTYPES = {1: "float32", 2: "uint8", 3: "int8", 10: "float16"}
_NUMBER, _SIZED = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}
_LEAST_BYTES_LEFT = 1 << 16


class WordTable(NamedTuple):
    """A tensor with a row for each token of the vocabulary."""

    name: str
    dtype: str
    row_shape: tuple[int, ...]
    offset: int
    row_bytes: int


class _Field(NamedTuple):
    number: int
    value: int
    """A number's value, or else the length of the field's content."""
    whole: slice
    content: slice


def read_graph(file: Path, vocabulary_size: int | None) -> tuple[bytes, list[WordTable]]:
    """Returns a small model that refers to the file for its weights, and the word tables.

    Each word table has become an input of that model.
    """
    model, graph, tables = b"", [], []
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for part in _fields(data, slice(0, len(data))):
            if part.number != _GRAPH:
                model += data[part.whole]
                continue
            for field in _fields(data, part.content):
                if field.number == _INITIALIZER:
                    written, table = _initializer(data, field, file.name, vocabulary_size)
                    tables += [table] if table else []
                else:
                    written = data[field.whole]
                graph.append(written)
    return model + _written(_GRAPH, b"".join(graph)), tables


def _initializer(
    data: mmap.mmap, tensor: _Field, file_name: str, vocabulary_size: int | None
) -> tuple[bytes, WordTable | None]:
    """Returns the field that takes the tensor's place in the graph, and the table if it is one."""
    fields = list(_fields(data, tensor.content))
    named = {field.number: field for field in fields}
    raw, data_type = named.get(_RAW_DATA), named[_DATA_TYPE].value
    if raw is None or data_type not in _DTYPES:
        return data[tensor.whole], None

    dims = tuple(field.value for field in fields if field.number == _DIMS)
    if dims[:1] == (vocabulary_size,):
        name, row_bytes = data[named[_NAME].content], raw.value // dims[0]
        table = WordTable(name.decode(), _DTYPES[data_type], dims[1:], raw.content.start, row_bytes)
        tensor_type = _written(1, _written(1, data_type))
        return _written(_INPUT, _written(1, name) + _written(2, tensor_type)), table

    # Wider numbers stay in the graph, because the file does not align them.
    if not _DTYPES[data_type].endswith("int8") or raw.value < _LEAST_BYTES_LEFT:
        return data[tensor.whole], None
    kept = [data[field.whole] for field in fields if field is not raw]
    place = {"location": file_name, "offset": raw.content.start, "length": raw.value}
    for key, value in place.items():
        entry = _written(1, key.encode()) + _written(2, str(value).encode())
        kept.append(_written(_EXTERNAL_DATA, entry))
    return _written(_INITIALIZER, b"".join(kept) + _written(_DATA_LOCATION, _IS_EXTERNAL)), None


def _fields(data: mmap.mmap, message: slice) -> Iterator[_Field]:
    start = message.start
    while start < message.stop:
        key, at = _read_number(data, start)
        number, kind = divmod(key, 8)
        value, at = (_FIXED_BYTES[kind], at) if kind in _FIXED_BYTES else _read_number(data, at)
        end = at if kind == _NUMBER else at + value
        if end > message.stop or kind not in (_NUMBER, _SIZED, *_FIXED_BYTES):
            raise ValueError("the file is cut short, or is not an ONNX model")
        yield _Field(number, value, slice(start, end), slice(at, end))
        start = end


def _read_number(data: mmap.mmap, start: int) -> tuple[int, int]:
    """Returns a number of seven bits to a byte, and the place after it."""
    number = 0
    for count, byte in enumerate(data[start : start + 10]):
        number |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return number, start + count + 1
    raise ValueError("the file is cut short, or is not an ONNX model")


def _written(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return _written_number(8 * number + _NUMBER) + _written_number(value)
    return _written_number(8 * number + _SIZED) + _written_number(len(value)) + value


def _written_number(number: int) -> bytes:
    rest, low = divmod(number, 0x80)
    return bytes([low + 0x80]) + _written_number(rest) if rest else bytes([low])
