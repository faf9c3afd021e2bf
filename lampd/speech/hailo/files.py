"""Lists the modes in which a chip can run Whisper, and fetches the files that each needs."""

import logging
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from lampd.errors import Unavailable
from lampd.inference.downloads import download, run_in_subprocess
from lampd.speech.hailo.messages import Board

log = logging.getLogger(__name__)

NpuMode = Literal["encoder", "full", "speech2text"]

TERMS = "These files are Hailo's. They come under Hailo's own terms, not under lampd's licence."

_RESOURCES = "https://hailo-csdata.s3.eu-west-2.amazonaws.com/resources"
_TABLES = _RESOURCES + "/npy%20files/whisper/decoder_assets/{size}/decoder_tokenization"
_SPEECH2TEXT = "https://dev-public.hailo.ai/v{runtime}/blob/Whisper-Base.hef"
_FIRST_SPEECH2TEXT = (5, 1, 1)

_FOLDERS_FOR_8 = {"HAILO8": "h8", "HAILO8L": "h8l"}
_HEFS_FOR_8 = {
    "tiny": ("encoder-10s_15dB", "decoder-fixed-sequence-matmul-split"),
    "base": ("encoder-5s", "decoder-fixed-sequence-matmul-split"),
}
_HEFS_FOR_10H = {
    "tiny": ("encoder-10s", "decoder-fixed-sequence"),
    "base": ("encoder-10s", "decoder-10s-out-seq-64"),
}
_CURE = "Check the network and LAMPD_HAILO_MIRROR, then run `lampd setup speech`: it resumes."


@dataclass(frozen=True)
class NpuFiles:
    board: Board
    mode: NpuMode
    size: str
    urls: dict[Path, str]
    """Maps each file's path in the cache to its URL.

    The order is encoder, decoder, token table, positions. Speech2Text has only one file.
    """

    def __str__(self) -> str:
        where = {
            "encoder": f"encoder on the {self.board.name} and its decoder on the CPU",
            "full": f"encoder and decoder on the {self.board.name}",
            "speech2text": f"whole pipeline on the {self.board.name} (Speech2Text)",
        }
        return f"Whisper {self.size}, with its {where[self.mode]}"

    def are_ready(self) -> bool:
        return all(path.is_file() for path in self.urls)

    def times(self) -> list[int] | None:
        """Gives when each file was written, or None unless all are there."""
        try:
            return [path.stat().st_mtime_ns for path in self.urls] if self.are_ready() else None
        except OSError:
            return None

    def fetch(self) -> None:
        if not self.are_ready():
            log.warning("Fetching Whisper for the %s. %s", self.board.name, TERMS)
        for path, url in self.urls.items():
            download(url, path, cure=_CURE)

    async def fetch_apart(self) -> None:
        """Does what `fetch` does, in subprocesses that can be stopped."""
        for path, url in self.urls.items():
            await run_in_subprocess(__name__, url, path, what=f"Fetching {path.name}", cure=_CURE)


@dataclass(frozen=True, kw_only=True)
class NpuCatalogue:
    whisper_model: str
    mode: NpuMode | Literal["auto"]
    cache: Path
    mirror: str | None

    def candidates(self, board: Board) -> list[NpuFiles]:
        """Gives the modes that the settings allow, best first. Raises `Unavailable` for none."""
        return self.every(board) if self.mode == "auto" else [self._files(board, self.mode)]

    def every(self, board: Board) -> list[NpuFiles]:
        """Gives each mode that this board and model have: a named one first, then the best."""
        # Only `encoder` has the tuned decoder, and no limit on tokens. `full` is the slowest.
        modes: list[NpuMode] = ["encoder" if self.mode == "auto" else self.mode]
        if self._size():
            modes.append("encoder")
        if _has_speech2text(board):
            modes.append("speech2text")
        if self._size():
            modes.append("full")
        return [self._files(board, mode) for mode in dict.fromkeys(modes)]

    def _size(self) -> str | None:
        # The NPU's encoder is the stock multilingual one, and suits no other model's decoder.
        stock = re.search(r"whisper-(tiny|base)(/|$)", self.whisper_model)
        return stock[1] if stock else None

    def _files(self, board: Board, mode: NpuMode) -> NpuFiles:
        folder = "h10h" if board.is_10h else _FOLDERS_FOR_8.get(board.chip)
        if not folder:
            raise Unavailable(
                f"There is no Whisper for the {board.name}.", "Use a Hailo-8, 8L or 10H."
            )
        if mode == "speech2text":
            if not _has_speech2text(board):
                raise Unavailable(
                    "Speech2Text needs a Hailo-10H and HailoRT 5.1.1 or later; "
                    f"this is a {board.name} with {board.runtime}.",
                    "Set LAMPD_HAILO_MODE=auto.",
                )
            url = _SPEECH2TEXT.format(runtime=board.runtime)
            return NpuFiles(board, mode, "base", self._placed(f"h10h-{board.runtime}", [url]))
        if not (size := self._size()):
            raise Unavailable(
                f"The NPU has no build of {self.whisper_model}.",
                "Set LAMPD_WHISPER_MODEL to openai/whisper-base or -tiny, or LAMPD_SPEECH=cpu.",
            )
        ending = "_h8l.hef" if folder == "h8l" else ".hef"
        hefs = (_HEFS_FOR_10H if board.is_10h else _HEFS_FOR_8)[size]
        urls = [f"{_RESOURCES}/whisper/{folder}/{size}-whisper-{hef}{ending}" for hef in hefs]
        tables = _TABLES.format(size=size)
        urls += [f"{tables}/{t}_{size}.npy" for t in ("token_embedding_weight", "onnx_add_input")]
        needed = urls[:1] if mode == "encoder" else urls
        return NpuFiles(board, mode, size, self._placed(folder, needed))

    def _placed(self, folder: str, urls: list[str]) -> dict[Path, str]:
        if self.mirror:
            urls = [self.mirror.rstrip("/") + urlsplit(url).path for url in urls]
        return {self.cache / "hailo" / folder / url.rpartition("/")[2]: url for url in urls}


def _has_speech2text(board: Board) -> bool:
    version = tuple(int(number) for number in re.findall(r"\d+", board.runtime))
    return board.is_10h and version >= _FIRST_SPEECH2TEXT


if __name__ == "__main__":
    try:
        download(sys.argv[1], Path(sys.argv[2]), cure=_CURE)
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
