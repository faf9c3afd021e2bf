"""Runs a model of text on ONNX Runtime, and holds no more memory than it needs.

A MiniLM's word table is 12 MB, of which a sentence uses a dozen rows. So the table stays in its
file, and each run is given a table of only the rows that it uses. Mapping the file would not do,
since the kernel maps so much around each row that the whole table is soon in memory.
"""

import hashlib
import os
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lampd.inference.onnx_file import WordTable, read_graph

Tokens = NDArray[np.int64]

_tokenizers: dict[bytes, Any] = {}
_TOKENIZERS_KEPT = 2


def read_tokenizer(file: Path) -> Any:
    """Returns a tokenizer that neither pads nor cuts. It is shared, so never change it.

    One takes 7 MB, and the files of the parser and the search differ only in their layout.
    """
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    digest = hashlib.sha256(tokenizer.to_str().encode()).digest()
    if len(_tokenizers) < _TOKENIZERS_KEPT:
        _tokenizers.setdefault(digest, tokenizer)
    return _tokenizers.get(digest, tokenizer)


def open_session(
    file: Path, vocabulary_size: int | None, threads: int
) -> tuple[Any, list[WordTable]]:
    # ONNX Runtime reports to its maker unless told not to, before it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    graph, tables = read_graph(file, vocabulary_size)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", str(file.parent)
    )
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"]), tables


class TextModel:
    def __init__(
        self, file: Path, tokens_input: str, vocabulary_size: int, *, threads: int = 1
    ) -> None:
        file = file.resolve()  # ONNX Runtime follows no link out of the model's folder
        self._file = os.open(file, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        self._session, self._tables = open_session(file, vocabulary_size, threads)
        self._tokens_input = tokens_input

    def run(self, tokens: Tokens, **other_inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """Returns the model's outputs. `tokens` has a row for each text."""
        ids = tokens.ravel().tolist()
        inputs = {table.name: self._rows(table, ids) for table in self._tables}
        places = np.arange(tokens.size, dtype=np.int64).reshape(tokens.shape)
        inputs[self._tokens_input] = places if self._tables else tokens
        return list(self._session.run(None, inputs | other_inputs))

    def _rows(self, table: WordTable, ids: list[int]) -> NDArray[Any]:
        size = table.row_bytes
        rows = b"".join([os.pread(self._file, size, table.offset + size * row) for row in ids])
        return np.frombuffer(rows, table.dtype).reshape(len(ids), *table.row_shape)
