"""What a command says, before the lamp's state is looked at."""

from dataclasses import dataclass

from lampd.lamp.actions import Brightness, Switch
from lampd.light.edits import Edit
from lampd.light.named_colors import NamedColor
from lampd.understand.rules.vocabulary import PhraseBag

_STEPS = {"small": 0.5, "usual": 1.0, "large": 2.0}


@dataclass(frozen=True)
class Paint:
    colors: tuple[NamedColor, ...]
    of_showing: bool = False
    """ "Make it blue" may mean the scene or picture; "blue light" does not."""


@dataclass(frozen=True)
class DimTo:
    """ "Dim red" is no brighter than this, and never brighter than it was."""

    percent: int


@dataclass(frozen=True)
class Act:
    """One of the `act` phrases of commands.yaml."""

    name: str
    steps: float = 1
    of_light: bool = False
    """ "Pause the animation" means no timer, which a bare "pause" may."""


@dataclass(frozen=True)
class Say:
    remark: str


Order = Switch | Brightness | DimTo | Paint | Edit | Act | Say
Orders = list[Order] | None
"""None where the words are not understood; empty where they ask for nothing."""


def steps_in(bag: PhraseBag) -> float:
    """How much, by words such as "a touch" and "way"."""
    steps = [_STEPS[amount] for amount in bag.values("amount")]
    return min(steps) if 0.5 in steps else max(steps, default=1)
