"""The stand-in NPU's board, and stand-ins for the files that Hailo publishes."""

import contextlib
import fcntl
import json
from pathlib import Path

import numpy as np
from safetensors import safe_open

RUNTIME = Path(__file__).parent / "hailort"
"""With this on PYTHONPATH, `hailo_platform` is the stand-in."""

LONG_SENTENCE = (
    "I want you to make the lamp a bit more red at the top and a bit less blue at the back and "
    "then to let it fade out for me but not until six in the morning."
)
"""It is said in under 10 s, and has more than 32 tokens."""

# Folder, size, encoder, decoder, mel frames, token slots.
_SPLIT = "fixed-sequence-matmul-split"
_PUBLISHED = [
    ("h8", "tiny", "10s_15dB", _SPLIT, 1000, 32),
    ("h8", "base", "5s", _SPLIT, 500, 24),
    ("h8l", "tiny", "10s_15dB_h8l", f"{_SPLIT}_h8l", 1000, 32),
    ("h8l", "base", "5s_h8l", f"{_SPLIT}_h8l", 500, 24),
    ("h10h", "tiny", "10s", "fixed-sequence", 1000, 32),
    ("h10h", "base", "10s", "10s-out-seq-64", 1000, 64),
]
_WIDTHS = {"tiny": 384, "base": 512}
# In the vocabulary's order, which is not the alphabet's.
_LOGITS = {"conv9": 12966, "conv10": 12966, "conv41": 12966, "conv12": 12967}


class Board:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.write("events", "")
        self.write("runtime", "4.23.0")

    def write(self, name, text):
        (self.folder / "new").write_text(text)
        (self.folder / "new").rename(self.folder / name)

    def plug_in(self, chip, runtime=None):
        """HAILO15H is a 10H that HailoRT calls so."""
        self.write("identity", chip)
        chip = chip.replace("15H", "10H")
        self.write("runtime", runtime or ("5.2.0" if chip == "HAILO10H" else "4.23.0"))
        self.write("chip", chip)

    def pull_out(self):
        (self.folder / "chip").unlink()

    @contextlib.contextmanager
    def in_use(self):
        """Holds the NPU as another program would."""
        with (self.folder / "lock").open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            yield

    def fail_next_run(self, fault):
        self.write("fault", fault)

    def make_speech2text_say(self, words):
        self.write("words", words)

    def processes(self, event):
        """The id of the process, for each import and each run of a role."""
        lines = [line.split() for line in (self.folder / "events").read_text().splitlines()]
        return [int(process) for process, what in lines if what == event]

    def take_runs(self):
        """Which roles have run since this was last asked."""
        roles = {role for role in ("encoder", "decoder", "speech2text") if self.processes(role)}
        self.write("events", "")
        return roles


def publish(root, weights):
    """Lays the files out as Hailo's hosts do. `weights` has the hub's folder for each size."""
    for folder, size, encoder, decoder, frames, slots in _PUBLISHED:
        start = root / "resources" / "whisper" / folder
        chip, audio = f"HAILO{folder[1:].upper()}", (1, frames // 2, _WIDTHS[size])
        both = {"chip": chip, "weights": str(weights[size])}
        _write_hef(
            start / f"{size}-whisper-encoder-{encoder}.hef",
            both | {"role": "encoder"},
            {"input_layer1": (1, frames, 80)},
            {"normalization9": audio},
        )
        is_10h = chip == "HAILO10H"
        text = (1, slots, _WIDTHS[size]) if is_10h else (slots, 1, _WIDTHS[size])
        logits = {name: (1, slots, count) for name, count in _LOGITS.items()}
        _write_hef(
            start / f"{size}-whisper-decoder-{decoder}.hef",
            both | {"role": "decoder", "adds_positions": is_10h},
            {"input_layer1": audio, "input_layer2": text},
            logits | ({"attention1": (1, slots, 7)} if is_10h else {}),
        )
    for size, slots in (("tiny", 32), ("base", 24)):
        tables = root / f"resources/npy files/whisper/decoder_assets/{size}/decoder_tokenization"
        tables.mkdir(parents=True)
        with safe_open(f"{weights[size]}/model.safetensors", "np") as file:
            tokens = file.get_tensor("model.decoder.embed_tokens.weight")
            positions = file.get_tensor("model.decoder.embed_positions.weight")
        np.save(tables / f"token_embedding_weight_{size}.npy", tokens)
        np.save(tables / f"onnx_add_input_{size}.npy", positions[:slots])
    for runtime in ("5.1.1", "5.2.0"):  # with tiny's weights, which numpy runs sooner
        _write_json(root / f"v{runtime}/blob/Whisper-Base.hef", {"weights": str(weights["tiny"])})


def _write_hef(path, facts, inputs, outputs):
    network = path.stem.replace("-", "_")
    inputs, outputs = (
        {f"{network}/{name}": shape for name, shape in side.items()} for side in (inputs, outputs)
    )
    order = sorted(outputs, key=lambda name: "conv" in name)
    tensors = {"network": network, "inputs": inputs, "outputs": outputs, "stored_order": order}
    _write_json(path, facts | tensors)


def _write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
