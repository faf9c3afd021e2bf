"""``lampd install``."""

from lampd.cli.arguments.grammar import Commands


def add_service_commands(commands: Commands) -> None:
    pass
