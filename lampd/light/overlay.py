"""Makes whatever a program shows pulse to the music."""

from lampd.light.frame import AMBIENT, GRID, Frame
from lampd.light.program import MusicPulse, Overlay
from lampd.light.sound import Sound

_ZONES = {"ring": AMBIENT, "panel": GRID, None: slice(None)}
# However deep the pulse, the look stays visible between two beats.
_DEEPEST = 0.88


def overlay_moves(overlay: Overlay | None, sound: Sound) -> bool:
    return bool(overlay and overlay.music and sound.presence)


def overlaid(frame: Frame, overlay: Overlay, sound: Sound) -> Frame:
    return _pulsed(frame, overlay.music, sound) if overlay.music and sound.presence else frame


def _pulsed(frame: Frame, pulse: MusicPulse, sound: Sound) -> Frame:
    """Shows the look as it is at a beat and in silence, and dimmer between beats."""
    drive = sound.drive(max(1, abs(pulse.fall_ms)) / 1000)
    pulsed = frame.copy()
    pulsed[_ZONES[pulse.zone]] *= 1 - sound.presence * min(abs(pulse.depth), _DEEPEST) * (1 - drive)
    return pulsed
