"""``lampd install`` and ``uninstall``."""

from lampd.cli.arguments.grammar import Commands, command


def add_service_commands(commands: Commands) -> None:
    for name, summary in {
        "install": "Install this lampd as a systemd service, or upgrade the service to it.",
        "uninstall": "Remove the service. Its settings, state and models stay.",
    }.items():
        command(commands, name, "install", summary).add_argument(
            "--dry-run",
            action="store_true",
            help="show each step and change nothing; needs no root",
        )
