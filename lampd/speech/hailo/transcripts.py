"""Tells when words that the NPU decoded may not be what was said.

A doubt costs only time, because the CPU then hears the whole utterance.
"""

import re

import numpy as np
from tokenizers import Tokenizer

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.transcriber import without_loop

# Whisper writes these for noise, alone or strung together.
_FILLER = re.compile(
    r"((thanks?( you)?( (so|very) much)?( for (watching|listening))?|please subscribe|the end"
    r"|you|bye|goodbye|so|the|and|i|oh|ah|uh|um|huh|h?m+|okay|yeah) )*"
)
# It describes other sounds, as in "[Music]" or "(birds)", and may have invented what is around.
_SOUND_MARK = re.compile(r"[\[(*♪]")

# Slower speech than this suggests that words are missing.
_FEWEST_TOKENS_PER_S = 2
_SILENCE_AROUND_S = 1

_FRAME = RATE_HZ // 50
_CLEAR_FROM_DB = 22

# HailoRT 5.1.1 and 5.2 skip the rest of a window after this many tokens, and give no sign.
_SPEECH2TEXT_TOKENS = 32
# The three opening marks, which may count too, the end mark and one more pair of timestamps.
_RESERVED_TOKENS = 6
_TIMESTAMPS_PER_SENTENCE = 2


def trusted(text: str, utterance: Samples, tokenizer: Tokenizer) -> str:
    """Gives the text without its loops, or "" if it is a filler or too short for the speech."""
    text = without_loop(text)
    words = "".join(f"{word} " for word in re.findall(r"\w+", text.casefold()))
    if _FILLER.fullmatch(words) or _SOUND_MARK.search(text):
        return ""
    longest_s = _SILENCE_AROUND_S + _count_tokens(text, tokenizer) / _FEWEST_TOKENS_PER_S
    return text if len(utterance) <= longest_s * RATE_HZ else ""


def is_noisy(utterance: Samples) -> bool:
    """In noise, stock Whisper mishears half of all commands, and Speech2Text gives no scores."""
    powers = np.mean(
        utterance[: len(utterance) // _FRAME * _FRAME].reshape(-1, _FRAME) ** 2, axis=1
    )
    quiet, loud = np.percentile(powers[powers > 0], (10, 90)) if powers.any() else (0, 0)
    return bool(loud < quiet * 10 ** (_CLEAR_FROM_DB / 10))


def nears_speech2text_limit(text: str, tokenizer: Tokenizer) -> bool:
    """Whether Speech2Text may have run out of tokens. Its text does not show the timestamps."""
    timestamps = _TIMESTAMPS_PER_SENTENCE * len(re.split(r"[.!?]\s+", text.strip()))
    return _count_tokens(text, tokenizer) + timestamps + _RESERVED_TOKENS >= _SPEECH2TEXT_TOKENS


def _count_tokens(text: str, tokenizer: Tokenizer) -> int:
    return len(tokenizer.encode(f" {text.strip()}", add_special_tokens=False).ids)
