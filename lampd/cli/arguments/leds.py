"""The commands for real LEDs."""

from lampd.cli.arguments.grammar import Commands


def add_led_commands(commands: Commands) -> None:
    pass
