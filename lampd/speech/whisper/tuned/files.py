"""Names the files of the tuned model, and its special tokens."""

from pathlib import Path

from lampd.files import MODELS

ADAPTERS = MODELS / "trained" / "whisper.safetensors"

# These are in the folder that the adapters are merged into.
ENCODER, BRIDGE, DECODER = "encoder.onnx", "bridge.onnx", "decoder.onnx"
TAILS, PRIOR = "tails.npy", "prior.safetensors"
VOCABULARY = "vocabulary.txt"

PROMPT = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
END = "<|endoftext|>"


def prior_beside(adapters: Path) -> Path:
    return adapters.with_stem(f"{adapters.stem}-prior")
