"""Makes a program follow music, or stop following it."""

from typing import Any, Literal

from lampd.light.program import Program, read_program

MusicZone = Literal["ring", "panel"]


def following_music(program: Program, zone: MusicZone | None = None) -> Program:
    """A music effect already follows the sound, and any other look pulses to it."""
    data = program.to_dict()
    for step in data["steps"]:
        if step["command"].get("name") == "equalizer":  # its made-up beat would fight the real one
            step["command"]["name"] = "music_bars"
    pulse = (data.get("overlay") or {}).get("music") or {}
    unpulsed = _with_music(data, None)
    if unpulsed.has_music_effect and zone is None:
        return unpulsed
    kept = {key: value for key, value in pulse.items() if key != "zone"}
    return _with_music(data, kept | ({"zone": zone} if zone else {}))


def ignoring_music(program: Program) -> Program:
    """A music effect stays, and rests as it does in silence."""
    return _with_music(program.to_dict(), False if program.has_music_effect else None)


def _with_music(data: dict[str, Any], music: object) -> Program:
    overlay = {key: value for key, value in (data.get("overlay") or {}).items() if key != "music"}
    overlay |= {} if music is None else {"music": music}
    others = {key: value for key, value in data.items() if key != "overlay"}
    return read_program(others | ({"overlay": overlay} if overlay else {}))
