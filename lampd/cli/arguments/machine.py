"""Defines the arguments of the commands that install the lamp, test it and link a phone to it."""

from lampd.cli.arguments.grammar import Subcommands, command, count


def add_doctor_commands(commands: Subcommands) -> None:
    summary = "Check every part, and name each fault and its cure."
    doctor = command(commands, "doctor", "doctor.command", summary, address=True)
    doctor.add_argument(
        "checks",
        nargs="*",
        metavar="CHECK",
        help="only these: whisper, npu, wyoming, microphone, speaker, voice, wake_word, parser, "
        "embeddings, classifiers, pictures, ollama, outputs, mqtt, port, https, token, daemon, "
        "clock, sun, disk, store; or speech, or models",
    )
    summary = "Print a link and a QR code for a phone."
    link = command(commands, "link", "link", summary, address=True)
    target = link.add_mutually_exclusive_group()
    target.add_argument(
        "url", nargs="?", metavar="URL", help="the address of a proxy in front of the lamp"
    )
    target.add_argument(
        "--emulator", action="store_true", help="print what to add to LampAI's emulator's address"
    )


def add_led_commands(commands: Subcommands) -> None:
    summary = "List the real LEDs, hand them back to WLED, or take them again."
    leds = command(commands, "leds", "leds", summary, address=True)
    leds.add_argument("action", nargs="?", choices=["hand-back", "take"])
    summary = "Show a picture on the real LEDs that tells how they are wired."
    test = command(commands, "test-pattern", "leds", summary, address=True)
    test.set_defaults(handler="leds.test_pattern")
    test.add_argument("--seconds", type=count, default=60, help="for how long (60; at most 600)")


def add_service_commands(commands: Subcommands) -> None:
    for name, summary in {
        "install": "Install this lampd as a systemd service, or upgrade the service to it.",
        "uninstall": "Remove the service. Its settings, state and models stay.",
    }.items():
        command(commands, name, "install.command", summary).add_argument(
            "--dry-run",
            action="store_true",
            help="show each step and change nothing; needs no root",
        )
