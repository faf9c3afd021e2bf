"""Turns sentences into vectors that lie close when their meanings do.

It runs all-MiniLM-L6-v2 on ONNX Runtime.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lampd.errors import Unavailable
from lampd.inference.downloads import copy_from_hub
from lampd.inference.text_model import TextModel, read_tokenizer

Vectors = NDArray[np.float32]

DIMENSIONS = 384
CURE = "Check LAMPD_EMBEDDING_MODEL and the network, then run `lampd setup embeddings`."
# The 8-bit model is a quarter of the size, and twice as fast.
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MAX_TOKENS = 64
_BATCH = 32
_SCENES = "vectors"


@dataclass(frozen=True)
class EmbeddingWeights:
    source: str
    """A hub name, or a folder laid out as on the hub."""
    cache: Path

    @property
    def folder(self) -> Path:
        local = Path(self.source).expanduser()
        is_local = local.is_dir() or self.source.startswith(("/", ".", "~"))
        return local if is_local else self._own_folder

    @property
    def _own_folder(self) -> Path:
        return self.cache / "embeddings" / re.sub(r"[^\w.-]+", "--", self.source)

    @property
    def model_file(self) -> Path:
        return self.folder / _FILES[0]

    @property
    def tokenizer_file(self) -> Path:
        return self.folder / _FILES[1]

    def are_ready(self) -> bool:
        return all((self.folder / name).is_file() for name in _FILES)

    def fetch(self) -> None:
        if self.are_ready():
            return
        try:
            if self.folder != self._own_folder:
                raise FileNotFoundError(f"the folder must hold {' and '.join(_FILES)}")
            copy_from_hub(self.source, _FILES, self.folder)
        except Exception as error:  # the hub client's errors share no base class
            raise self.failure(error) from error

    def vectors_file(self, texts: Sequence[str], shelf: str = _SCENES) -> Path:
        """Returns the file in which the vectors of exactly these texts are kept."""
        digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
        return self._own_folder / f"{shelf}-{digest}.npy"

    def failure(self, error: Exception) -> Unavailable:
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
        return Unavailable(f"The embedding model {self.source} cannot be had ({reason}).", CURE)


class Embedder:
    """Turns texts into vectors. The weights must be fetched first, and every call blocks."""

    def __init__(self, weights: EmbeddingWeights, *, threads: int = 1) -> None:
        self._weights = weights
        try:
            self._tokenizer = read_tokenizer(weights.tokenizer_file)
            vocabulary_size = self._tokenizer.get_vocab_size(with_added_tokens=False)
            self._model = TextModel(
                weights.model_file, "input_ids", vocabulary_size, threads=threads
            )
            if len(self.embed("lamp")) != DIMENSIONS:
                raise ValueError("it is not all-MiniLM-L6-v2")
        except Exception as error:  # neither library has a base class for its errors
            raise weights.failure(error) from error

    def embed(self, text: str) -> Vectors:
        """Returns the text's vector. It has length 1, so a dot product is a cosine."""
        vector: Vectors = self._run([self._tokens(text)])[0]
        return vector

    def embed_all(self, texts: Sequence[str]) -> Vectors:
        """Embeds many texts, in batches of equal length so that they need no padding."""
        by_length: dict[int, list[tuple[int, list[int]]]] = {}
        for index, text in enumerate(texts):
            ids = self._tokens(text)
            by_length.setdefault(len(ids), []).append((index, ids))
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
        for group in by_length.values():
            for start in range(0, len(group), _BATCH):
                indexes, batch = zip(*group[start : start + _BATCH], strict=True)
                vectors[list(indexes)] = self._run(batch)
        return vectors

    def embed_kept(self, texts: Sequence[str], shelf: str = _SCENES) -> Vectors:
        """Embeds many texts and caches the result in a file, since thousands take seconds.

        Each `shelf` keeps only its latest file.
        """
        path = self._weights.vectors_file(texts, shelf)
        try:
            return np.asarray(np.load(path), dtype=np.float32).reshape(len(texts), DIMENSIONS)
        except (OSError, ValueError, EOFError):  # not made yet, or cut short
            vectors = self.embed_all(texts).astype(np.float16)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            for outdated in path.parent.glob(f"{shelf}-*.npy"):
                outdated.unlink(missing_ok=True)
            np.save(path, vectors)
        except OSError as error:
            raise self._weights.failure(error) from error
        return vectors.astype(np.float32)

    def _tokens(self, text: str) -> list[int]:
        """A text that is too long is cut, and keeps the token that ends it."""
        *tokens, last = self._tokenizer.encode(text).ids
        return [*tokens[: _MAX_TOKENS - 1], last]

    def _run(self, batch: Sequence[list[int]]) -> Vectors:
        ids = np.array(batch, dtype=np.int64)
        ones, zeros = np.ones_like(ids), np.zeros_like(ids)
        means = self._model.run(ids, attention_mask=ones, token_type_ids=zeros)[0].mean(axis=1)
        vectors: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors
