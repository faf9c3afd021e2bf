"""Decodes greedily with Hailo's decoder HEF, which has a fixed number of slots and no cache."""

import numpy as np

from lampd.errors import Unavailable
from lampd.speech.hailo import cures
from lampd.speech.hailo.messages import NpuDecoded
from lampd.speech.hailo.worker.faults import loading
from lampd.speech.hailo.worker.network import Network, Tensor

# Ids in multilingual Whisper. The prefix is: start, English, transcribe, no timestamps.
_PREFIX = (50258, 50259, 50359, 50363)
_END = 50257
_NO_SPEECH = 50362
_SPACE, _COMMA, _FULL_STOP = 220, 11, 13
_SENTENCE_ENDS = (_FULL_STOP, 0, 30)  # with "!" and "?"

_REPEAT_MEMORY = 8
_REPEAT_PENALTY = 1.5


class Decoder:
    def __init__(self, network: Network, tokens: str, positions: str, *, is_10h: bool) -> None:
        self._network = network
        self._audio_input = f"{network.name}/input_layer1"
        self._text_input = f"{network.name}/input_layer2"
        height, length, width = network.input_shapes[self._text_input]
        self._slots = height * length
        self._token_table = _table(tokens, _PREFIX[-1] + 1, width)
        # Hailo's decoders for the 10H add the positions themselves, and lay the slots in a row.
        self._positions = np.zeros((self._slots, width), dtype=np.float32)
        if not (is_10h and height == 1):
            self._positions += _table(positions, self._slots, width)[: self._slots]

    def decode(self, features: Tensor) -> NpuDecoded:
        written: list[int] = []
        log_probabilities: list[float] = []
        no_speech, is_whole = 0.0, False
        # The last slot's own row still tells whether the sentence ends there.
        for slot in range(len(_PREFIX) - 1, self._slots):
            pieces = self._run(features, [*_PREFIX, *written])
            if not written:
                no_speech = float(np.exp(_log_softmax(_row(pieces, 0))[_NO_SPEECH]))
            logits = _row(pieces, slot)[: _END + 1]  # timestamps and other marks lie above
            token = _choose(logits, written)
            log_probabilities.append(float(_log_softmax(logits)[token]))
            if is_whole := token == _END:
                break
            written.append(token)
            # In a short window Whisper often starts over when it has said all. Twice is no proof
            # while slots are left, because people repeat themselves too, and then go on.
            if once := looped_part(written, times=2 if slot == self._slots - 1 else 3):
                written, is_whole = once, True
                break
        return NpuDecoded(
            token_ids=written,
            is_whole=is_whole,
            no_speech=no_speech,
            mean_log_probability=float(np.mean(log_probabilities)),
        )

    def _run(self, features: Tensor, token_ids: list[int]) -> list[Tensor]:
        """Returns the logits of every slot, in pieces along the vocabulary."""
        padded = token_ids + [0] * (self._slots - len(token_ids))
        text = self._token_table[padded] + self._positions
        outputs = self._network.run({self._audio_input: features, self._text_input: text})
        return [piece.reshape(self._slots, -1) for name, piece in outputs.items() if "conv" in name]


def _table(file: str, fewest_rows: int, width: int) -> Tensor:
    with loading(file):
        # Mapped, because a sentence reads a few rows of up to 100 MB.
        table: Tensor = np.load(file, mmap_mode="r")
    if table.shape[-1] != width or table.size < fewest_rows * width:
        raise Unavailable(f"{file} does not fit the NPU's decoder.", cures.FETCH_AGAIN)
    return table.reshape(-1, width)


def _row(pieces: list[Tensor], slot: int) -> Tensor:
    return np.concatenate([piece[slot] for piece in pieces])


def _choose(logits: Tensor, written: list[int]) -> int:
    scores = logits.copy()
    if not written:
        scores[[_SPACE, _END]] = -np.inf
    for token in set(written[-_REPEAT_MEMORY:]) - {_COMMA, _FULL_STOP}:
        scores[token] *= _REPEAT_PENALTY if scores[token] < 0 else 1 / _REPEAT_PENALTY
    return int(scores.argmax())


def looped_part(written: list[int], *, times: int) -> list[int]:
    """Returns the whole sentences that `written` repeats at least `times` times, if any."""
    for length in range(1, len(written) // times + 1):
        if written[length - 1] in _SENTENCE_ENDS and written[length:] == written[:-length]:
            return written[:length]
    return []


def _log_softmax(logits: Tensor) -> Tensor:
    shifted = logits - logits.max()
    result: Tensor = shifted - np.log(np.exp(shifted).sum())
    return result
