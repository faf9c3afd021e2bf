"""Detects the wake word with a microWakeWord model: one of the library's, or the owner's own."""

import re
import sys
from pathlib import Path

import numpy as np
from pymicro_wakeword import MicroWakeWord, MicroWakeWordFeatures, Model

from lampd.errors import Unavailable
from lampd.inference.downloads import run_in_subprocess
from lampd.speech.audio.samples import Samples

_BUILT_IN = {model.value.replace("_", ""): model for model in Model}
_CURE = (
    f"Set LAMPD_WAKE_WORD to {', '.join(model.value for model in Model)}, off, "
    "or the .json file of a microWakeWord model."
)
_FEATURES = 40
# The models learnt from sound with a noise floor, and miss words that rise from digital silence.
_DITHER = 3e-4


def _built_in(name: str) -> Model | None:
    return _BUILT_IN.get(re.sub(r"[\s_-]", "", re.sub(r"^ok\b", "okay", name.lower())))


class WakeWord:
    """Detects the wake word in one stream, whose state it holds."""

    def __init__(self, name: str) -> None:
        try:
            model = _built_in(name)
            self._model = (
                MicroWakeWord.from_builtin(model)
                if model
                else MicroWakeWord.from_config(Path(name).expanduser())
            )
            self.phrase = str(self._model.wake_word)
            self.cutoff = float(self._model.probability_cutoff)
        except (OSError, ValueError, LookupError, TypeError) as error:
            reason = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
            raise Unavailable(f"The wake word {name} cannot be loaded: {reason}.", _CURE) from error
        if self._model.lib.TfLiteTensorDim(self._model.input_tensor, 2) != _FEATURES:
            raise Unavailable(f"The wake word {name} is not a microWakeWord model.", _CURE)
        self._features = MicroWakeWordFeatures()
        self._random = np.random.default_rng(0)

    def probability(self, chunk: Samples) -> float:
        """How likely it is that the wake word ends in the stream's next chunk."""
        dithered = chunk + self._random.normal(0, _DITHER, len(chunk))
        pcm = (dithered.clip(-1, 1) * 32767).astype("<i2").tobytes()
        steps = map(self._model.process_streaming_prob, self._features.process_streaming(pcm))
        return max((step or 0.0 for step in steps), default=0.0)


async def check_wake_word(name: str) -> None:
    """Tries the owner's model in another process, since a damaged one crashes TensorFlow Lite."""
    if not _built_in(name):
        await run_in_subprocess(__name__, name, what=f"Loading the wake word {name}", cure=_CURE)


if __name__ == "__main__":
    try:
        WakeWord(sys.argv[1]).probability(np.zeros(16_000, dtype=np.float32))
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
