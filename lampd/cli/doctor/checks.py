"""Lists every check, and chooses among them by name."""

from collections.abc import Sequence

from lampd.cli.doctor import (
    clock,
    disk,
    microphone,
    models,
    mqtt,
    outputs,
    port,
    speech,
    store,
    sun,
)
from lampd.cli.doctor.https import check_https
from lampd.cli.doctor.runner import Check
from lampd.cli.doctor.sound import check_speaker, check_voice
from lampd.errors import BadInput

# Deadlines leave room for a Pi that reads its models from a slow SD card.
CHECKS = (
    Check("whisper", speech.check_whisper, deadline_s=90),
    Check("npu", speech.check_npu, deadline_s=180),
    Check("wyoming", speech.check_wyoming, deadline_s=120),
    Check("microphone", microphone.check_microphone, deadline_s=45),
    Check("speaker", check_speaker, deadline_s=45),
    Check("voice", check_voice, deadline_s=90),
    Check("wake_word", models.check_wake_word),
    Check("parser", models.check_parser),
    Check("embeddings", models.check_embeddings),
    Check("classifiers", models.check_classifiers),
    Check("pictures", models.check_pictures),
    Check("ollama", models.check_ollama),
    Check("outputs", outputs.check_outputs, deadline_s=60),
    Check("mqtt", mqtt.check_broker),
    Check("port", port.check_port),
    Check("https", check_https),
    Check("token", port.check_token),
    Check("daemon", port.check_daemon),
    Check("clock", clock.check_clock),
    Check("sun", sun.check_sun),
    Check("disk", disk.check_disk),
    Check("store", store.check_store, deadline_s=60),
)

GROUPS = {
    "mic": ("microphone",),
    "speech": ("whisper", "npu", "wyoming"),
    "models": ("wake_word", "whisper", "parser", "embeddings", "classifiers", "pictures", "ollama"),
}


def checks_named(names: Sequence[str]) -> list[Check]:
    """Returns the checks that are named, or all of them if none is."""
    known = {check.name: (check.name,) for check in CHECKS} | GROUPS
    wanted: set[str] = set()
    for name in " ".join(names).replace(",", " ").split():
        # A finding such as "disk.cache" may be asked for again as it was printed.
        meant = name.lower().replace("-", "_").partition(".")[0]
        if meant not in known:
            raise BadInput(f"There is no check named {name!r}. Choose from: {', '.join(known)}.")
        wanted.update(known[meant])
    return [check for check in CHECKS if check.name in wanted or not wanted]
