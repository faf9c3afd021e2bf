"""``lampd doctor`` and ``lampd link``."""

from lampd.cli.arguments.grammar import Commands, command


def add_doctor_commands(commands: Commands) -> None:
    command(commands, "doctor", "doctor", "Test speech, and name each fault and its cure.")
