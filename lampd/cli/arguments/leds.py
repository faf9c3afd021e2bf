"""The commands for real LEDs."""

from lampd.cli.arguments.grammar import Commands, command, count


def add_led_commands(commands: Commands) -> None:
    summary = "Show a picture on the real LEDs that tells how they are wired."
    test = command(commands, "test-pattern", "leds", summary, address=True)
    test.set_defaults(handler="leds.test_pattern")
    test.add_argument("--seconds", type=count, default=60, help="for how long (60; at most 600)")
