"""Makes a look into one that is reached over a time."""

from lampd.light.effects import EFFECTS
from lampd.light.program import Program
from lampd.looks.compact import pattern_of, program_of


def reached_over(program: Program, showing: str, over_ms: float) -> Program | None:
    """Gives "fade to blue over an hour" or "a sunset over twenty minutes".

    `showing` is the colour that a fade starts from. Returns None for a look that has no course to
    run, such as a campfire or a picture.
    """
    name, over_ms = program.name or "", round(over_ms)
    command = program.to_dict()["steps"][0]["command"]
    kind, params = command.get("name"), command.get("params", {})
    if name in ("Sunrise", "Sunset") and not (kind in EFFECTS and EFFECTS[kind].once):
        command = pattern_of("sunrise", speed=over_ms, reverse=name == "Sunset")
    elif len(program.steps) > 1:
        return None
    elif kind == "solid":
        name = f"Fade to {name.lower()}"
        command = pattern_of("fade", [showing, params["color"]], speed=over_ms)
    elif kind in EFFECTS and EFFECTS[kind].once:
        command |= {"params": params | {"speed": over_ms}}
    else:
        return None
    return program_of(name, [(command, None)], layers=program.to_dict().get("layers", ()))
