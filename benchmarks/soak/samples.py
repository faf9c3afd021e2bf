"""Holds the names, colours and programs that several of the soak's runs send."""

from collections.abc import Sequence
from random import Random
from typing import Any

TIMER_NAMES = ("pasta", "tea", "laundry", "bread", "rice")
SCENE_NAMES = ("cabin", "attic", "porch", "pantry", "landing", "hammock")


def random_color(chance: Random) -> str:
    """Picks a colour that is never near black, since black would switch the lamp off."""
    return "#" + "".join(f"{chance.randint(40, 255):02x}" for _ in range(3))


def solid_steps(colors: Sequence[str], step_ms: int) -> dict[str, Any]:
    """Builds a program that loops through the colours for ever."""
    commands = ({"type": "pattern", "name": "solid", "params": {"color": c}} for c in colors)
    return {
        "name": f"Steps from {colors[0]}",
        "steps": [
            {"id": str(place), "command": command, "duration": step_ms}
            for place, command in enumerate(commands)
        ],
        "loop": {"count": 0},
    }
