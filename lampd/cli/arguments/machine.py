"""``lampd doctor`` and ``lampd link``."""

from lampd.cli.arguments.grammar import Commands, command


def add_doctor_commands(commands: Commands) -> None:
    summary = "Check every part, and name each fault and its cure."
    doctor = command(commands, "doctor", "doctor", summary, address=True)
    doctor.add_argument(
        "checks",
        nargs="*",
        metavar="CHECK",
        help="only these: whisper, npu, wyoming, microphone, wake_word, embeddings, classifiers, "
        "pictures, ollama, outputs, mqtt, port, token, daemon, clock, disk, store; "
        "or speech, or models",
    )
    summary = "Print a link and a QR code for a phone."
    link = command(commands, "link", "link", summary, address=True)
    link.add_argument(
        "url", nargs="?", metavar="URL", help="the address of a proxy in front of the lamp"
    )
